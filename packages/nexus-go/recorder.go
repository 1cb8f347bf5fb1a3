package nexus

import (
	"cmp"
	"container/list"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/backlog"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

const (
	// defaultFlushTimeout applies when the caller's context has no deadline.
	defaultFlushTimeout = 30 * time.Second
	// usualRequestTimeout is taken for a sender whose own is not known.
	usualRequestTimeout = 30 * time.Second
	// lockGrace lets a Close with no time left still release its leases in a file that is merely busy.
	lockGrace = 250 * time.Millisecond
)

// Recorder records events into a spool, and delivers them in the background. It is safe for
// concurrent use. Call Close before the program ends.
type Recorder struct {
	capture    ContentCapture
	redact     redactHook
	redactCall redactHook
	onError    func(*APIError)
	transport  BatchSender
	adoptsAll  bool
	// A function, so that no way of printing a recorder can show the key.
	adoptFrom func() (baseURL, apiKey string)
	// openSpool and tapWatch are for NewRecorderFromEnv.
	openSpool func() (Spool, error)
	tapWatch  tapWatch
	tape      recording.Tape

	spool       Spool
	destination string
	sender      *sender
	// nonce makes this recorder's default operations its own.
	nonce     string
	clock     protocol.Clock
	refused   atomic.Int64
	dropped   atomic.Int64
	lastError atomic.Pointer[APIError]

	conversations conversations.Cache
	secrets       conversations.ExposedSecrets
	labels        recorderLabels
	isFromEnv     bool
	badLabels     sync.Once
	// backlog holds the events of model calls and tools that the spool has yet to take.
	backlog          *backlog.Backlog
	open             openWork
	toldOfRedactCall atomic.Bool

	// intake is held for reading during an append, so that Close covers every one that succeeds.
	intake sync.RWMutex
	closed bool

	closing sync.Mutex
	// final is what a closed recorder goes on reporting.
	final    atomic.Pointer[count]
	closeErr error
}

// NewRecorder makes a recorder, which at once starts to deliver what an earlier run left in the spool.
// The client may be nil if [WithSender] is given.
func NewRecorder(client *Client, spool Spool, options ...RecorderOption) (*Recorder, error) {
	r := &Recorder{destination: protocol.DeriveDestination("custom", ""), nonce: protocol.RandomHex(16), backlog: backlog.New()}
	for _, option := range options {
		option(r)
	}
	if r.onError == nil {
		r.onError = newErrorLog()
	}
	requestTimeout := usualRequestTimeout
	if client != nil {
		requestTimeout = client.policy.TotalTimeout
		r.destination = protocol.DeriveDestination(client.baseURL, client.apiKey())
		if r.transport == nil {
			r.transport = client
		}
	}
	if r.transport == nil || spool == nil {
		return nil, invalidConfig("a recorder needs a client or WithSender, and a spool from spool.Open or NewMemorySpool")
	}
	r.capture = cmp.Or(r.capture, CaptureDisabled)
	if err := checkCapture(r.capture, r.redact); err != nil {
		return nil, err
	}
	var err error
	if r.labels.shared, err = checkLabels(r.labels.shared); err != nil {
		return nil, err
	}
	r.spool = spool
	if err := r.attach(client); err != nil {
		return nil, spoolError(err)
	}
	r.sender = startSender(r.destination, r.spool, r.transport, requestTimeout, r.report)
	return r, nil
}

func checkCapture(capture ContentCapture, redact redactHook) error {
	if _, known := bodyLimits[capture]; !known {
		return invalidConfig("the content capture " + captureRule)
	}
	if capture == CaptureRedacted && redact == nil {
		return invalidConfig("the content capture REDACTED needs WithRedact")
	}
	return nil
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return asAPIError(err, CodeSpoolUnavailable)
}

func notTaking(code string) error {
	return &APIError{Code: code, Message: "the spool is not taking events, and earlier ones wait in memory"}
}

func (r *Recorder) report(err *APIError) {
	// A fault in the application's callback must not stop delivery.
	defer func() { _ = recover() }()
	if err.EventKey != "" && !err.Retryable {
		r.conversations.Rejected(err.EventKey)
		r.labels.forget()
	}
	r.lastError.Store(err)
	r.onError(err)
}

// Enqueue spools an item that was built by hand, as it is: the capture mode and the redact hook do
// not apply. The same key and bytes again change nothing; other bytes are IDEMPOTENCY_CONFLICT.
func (r *Recorder) Enqueue(operationID string, item EvidenceItem, options ...CallOption) error {
	lane, row, err := handBuiltRow(operationID, item, options)
	if err == nil {
		err = r.store(lane, row)
	}
	if err != nil {
		r.refused.Add(1)
	}
	return err
}

func (r *Recorder) store(lane Lane, row SpoolRow) error {
	r.intake.RLock()
	defer r.intake.RUnlock()
	if r.closed {
		return &APIError{Code: CodeRecorderClosed, Message: "the recorder is closed"}
	}
	lane.Destination = r.destination
	if err := r.spool.Append(lane, row); err != nil {
		return spoolError(err)
	}
	r.sender.notify()
	return nil
}

// Flush waits until everything recorded so far is acknowledged or set aside, or ctx ends. A ctx with
// no deadline gets 30 seconds. Only a broken spool is an error: what could not be delivered in time
// shows as Pending, and stays in the spool.
func (r *Recorder) Flush(ctx context.Context) (FlushResult, error) {
	ctx, cancel := withFlushDeadline(ctx)
	defer cancel()
	if !r.backlog.AwaitAll(soonAfter(ctx)) {
		return FlushResult{}, notTaking(CodeSpoolUnavailable)
	}
	if err := r.sender.drain(ctx, false); err != nil {
		return FlushResult{}, spoolError(err)
	}
	counted, err := r.count()
	return counted.FlushResult, err
}

func withFlushDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, defaultFlushTimeout)
}

// Close ends open model calls and tools as abandoned, flushes, stops the sender and closes the spool.
// A second call gives the first one's result. If ctx has no deadline, it leaves events in a spool
// file once sending has stalled.
func (r *Recorder) Close(ctx context.Context) (FlushResult, error) {
	r.closing.Lock()
	defer r.closing.Unlock()
	if r.final.Load() == nil {
		_, hasDeadline := ctx.Deadline()
		ctx, cancel := withFlushDeadline(ctx)
		defer cancel()
		awaitDropped := r.endOpenWork(ctx)
		waiting, stopWaiting := context.WithCancel(context.Background())
		stopWaitingSoon := func() { time.AfterFunc(lockGrace, stopWaiting) }
		r.spool.WaitOnlyUntil(waiting.Done())
		defer context.AfterFunc(ctx, stopWaitingSoon)()
		r.intake.Lock()
		r.closed = true
		r.intake.Unlock()
		awaitDropped()
		drainErr := r.sender.drain(ctx, !hasDeadline && r.spool.Durable())
		stopWaitingSoon()
		r.sender.stop()
		counted, countErr := r.count()
		r.final.Store(&counted)
		r.closeErr = spoolError(cmp.Or(drainErr, countErr, r.spool.Close()))
	}
	return r.final.Load().FlushResult, r.closeErr
}

// Stats counts without waiting for delivery. Only a broken spool is an error.
func (r *Recorder) Stats() (RecorderStats, error) {
	counted, err := r.count()
	stats := RecorderStats{FlushResult: counted.FlushResult, Foreign: counted.foreign}
	if !counted.oldest.IsZero() {
		stats.OldestPendingAge = max(0, time.Since(counted.oldest))
	}
	stats.Dropped, stats.Refused, stats.LastError = int(r.dropped.Load()), int(r.refused.Load()), r.lastError.Load()
	return stats, err
}

func (r *Recorder) count() (count, error) {
	if final := r.final.Load(); final != nil {
		return *final, nil
	}
	counted, err := r.sender.count()
	counted.Dropped = int(r.dropped.Load())
	return counted, spoolError(err)
}

// writeGrace lets a healthy spool take what waits, even if the caller has no time left.
const writeGrace = 250 * time.Millisecond

// openWork has the function that abandons each model call and tool that has not ended, newest first.
type openWork struct {
	mu   sync.Mutex
	ends list.List
}

func (w *openWork) add(end func()) (release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	element := w.ends.PushFront(end)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.ends.Remove(element)
	}
}

func (w *openWork) all() (ends []func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for element := w.ends.Front(); element != nil; element = element.Next() {
		ends = append(ends, element.Value.(func()))
	}
	return ends
}

// endOpenWork abandons what is open, and waits for the spool to take all that waits. What it has not
// taken in time is dropped once the recorder is closed, and awaitDropped waits for that to be counted.
func (r *Recorder) endOpenWork(ctx context.Context) (awaitDropped func()) {
	written := make(chan struct{})
	go func() {
		defer close(written)
		for _, end := range r.open.all() {
			if err := guard("ending a call", func() error { end(); return nil }); err != nil {
				r.report(asAPIError(err, CodeCaptureUnsupported))
			}
		}
		r.backlog.AwaitAll(nil)
	}()
	select {
	case <-written:
	case <-soonAfter(ctx):
	}
	return func() {
		select {
		case <-written:
		case <-time.After(stopGrace):
		}
	}
}

// soonAfter gives a channel that is closed a little after ctx ends.
func soonAfter(ctx context.Context) <-chan struct{} {
	late := make(chan struct{})
	context.AfterFunc(ctx, func() { time.AfterFunc(writeGrace, func() { close(late) }) })
	return late
}
