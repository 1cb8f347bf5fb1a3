package nexus

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/backlog"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// defaultFlushTimeout applies when the caller's context has no deadline.
const defaultFlushTimeout = 30 * time.Second

// Recorder records events into a spool, and delivers them in the background. It is safe for
// concurrent use. Call Close before the program ends.
type Recorder struct {
	capture    ContentCapture
	redact     redactHook
	redactCall redactHook
	onError    func(*APIError)
	adopt      bool
	transport  BatchSender

	spool       Spool
	destination string
	sender      *sender
	// nonce makes this recorder's default operations its own.
	nonce   string
	clock   clock
	refused atomic.Int64

	conversations conversations.Memory
	// backlog holds the events of model calls and tools that the spool has yet to take.
	backlog          backlog.Backlog
	toldOfRedactCall atomic.Bool

	// intake is held for reading during an append, so that Close covers every one that succeeds.
	intake sync.RWMutex
	closed bool

	closing  sync.Mutex
	final    atomic.Pointer[RecorderStats]
	closeErr error
}

// FlushResult counts events. All but Pending are totals since the recorder was made.
type FlushResult struct {
	Accepted  int `json:"accepted"`
	Duplicate int `json:"duplicate"`
	// Rejected events are set aside in the spool, and never sent again by themselves.
	Rejected int `json:"rejected"`
	// Pending events are in the spool, and not yet acknowledged.
	Pending int `json:"pending"`
}

// RecorderStats adds what never got on its way.
type RecorderStats struct {
	FlushResult
	// Refused counts the calls that returned an error and recorded nothing.
	Refused int `json:"refused"`
	// Foreign events wait in the spool for another key or base URL. See [WithAdopt].
	Foreign int `json:"foreign"`
}

// NewRecorder makes a recorder, which at once starts to deliver what an earlier run left in the spool.
// The client may be nil if [WithSender] is given.
func NewRecorder(client *Client, spool Spool, options ...RecorderOption) (*Recorder, error) {
	r := &Recorder{spool: spool, destination: protocol.DeriveDestination("custom", ""), nonce: protocol.RandomHex(16)}
	for _, option := range options {
		option(r)
	}
	if r.onError == nil {
		r.onError = newErrorLog()
	}
	if client != nil {
		r.destination = protocol.DeriveDestination(client.baseURL, client.apiKey())
		if r.transport == nil {
			r.transport = client
		}
	}
	if r.transport == nil || spool == nil {
		return nil, invalidConfig("a recorder needs a client or WithSender, and a spool from spool.Open or NewMemorySpool")
	}
	r.capture = cmp.Or(r.capture, CaptureDisabled)
	if _, known := r.capture.maxBodyBytes(); !known {
		return nil, invalidConfig("the content capture " + captureRule)
	}
	if r.capture == CaptureRedacted && r.redact == nil {
		return nil, invalidConfig("the content capture REDACTED needs WithRedact")
	}
	if err := spool.Attach(r.destination, r.adopt); err != nil {
		return nil, spoolError(err)
	}
	_, foreign, err := spool.Counts(r.destination)
	if err != nil {
		return nil, spoolError(err)
	}
	if foreign > 0 {
		r.report(&APIError{Code: CodeSpoolForeignRows, Message: fmt.Sprintf("%d spooled events are meant for another key or base URL; WithAdopt sends them", foreign)})
	}
	r.sender = startSender(r.destination, spool, r.transport, r.report)
	return r, nil
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return asAPIError(err, CodeSpoolUnavailable)
}

func (r *Recorder) report(err *APIError) {
	// A fault in the application's callback must not stop delivery.
	defer func() { _ = recover() }()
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
	if err := cmp.Or(r.backlog.Wait(ctx), r.sender.drain(ctx)); err != nil {
		return FlushResult{}, spoolError(err)
	}
	stats, err := r.Stats()
	return stats.FlushResult, err
}

func withFlushDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, defaultFlushTimeout)
}

// Close flushes, stops the sender and closes the spool. A second call gives the first one's result.
func (r *Recorder) Close(ctx context.Context) (FlushResult, error) {
	r.closing.Lock()
	defer r.closing.Unlock()
	if r.final.Load() == nil {
		ctx, cancel := withFlushDeadline(ctx)
		defer cancel()
		backlogErr := r.backlog.Wait(ctx)
		r.intake.Lock()
		r.closed = true
		r.intake.Unlock()
		drainErr := r.sender.drain(ctx)
		r.sender.stop()
		stats, countErr := r.Stats()
		r.final.Store(&stats)
		r.closeErr = spoolError(cmp.Or(backlogErr, drainErr, countErr, r.spool.Close()))
	}
	return r.final.Load().FlushResult, r.closeErr
}

// Stats counts without waiting for delivery. Only a broken spool is an error.
func (r *Recorder) Stats() (stats RecorderStats, err error) {
	if final := r.final.Load(); final != nil {
		stats = *final
	} else {
		stats, err = r.sender.count()
	}
	stats.Refused = int(r.refused.Load())
	return stats, spoolError(err)
}
