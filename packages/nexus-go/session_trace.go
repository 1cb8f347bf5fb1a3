package nexus

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/backlog"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// retryPause keeps a spool that refuses at once from being asked without rest.
const retryPause = 50 * time.Millisecond

// trace numbers, builds and stores events. A session and its agents share one.
type trace struct {
	recorder      *Recorder
	sessionID, id string
	lane          Lane
	line          backlog.Line

	// mu is held until an event is stored, so that a refused one leaves no gap in the sequence.
	mu       sync.Mutex
	sequence int64
	// The labels that the handle has yet to record.
	ownLabels, sharedLabels Labels
}

// draft is an event that has yet to be numbered.
type draft struct {
	recording.Event
	outputDigest string
	about        *about
	// bodyErr is kept for later, because a fault in the event's names is told first.
	bodyErr error
}

func (t *trace) store(event *draft, options []EventOption) (recorded RecordedEvent, err error) {
	replay := ReplayEvent{
		SessionID: t.sessionID, TraceID: t.id, Type: event.Type, Schema: event.Schema,
		ContentCapture: t.recorder.capture, OutputDigest: event.outputDigest,
	}
	if event.Withheld {
		replay.ContentCapture = CaptureDisabled
	}
	if event.Kind == aievent.ToolFailed {
		t.recorder.secrets.AddPassedOn(t.sessionID, event.Text)
	}
	// A request or a reply is masked earlier, before its digests are taken.
	if kind := event.Kind; kind != aievent.ModelRequested && kind != aievent.ModelCompleted && kind != aievent.ModelPiece {
		event.Text = t.recorder.secrets.Mask(t.sessionID, event.Text)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.identify(&replay, &event.AI, options)
	span, err := spanWithoutBody(&replay)
	if err = cmp.Or(err, event.bodyErr); err != nil {
		return recorded, err
	}
	span.OutputPreview = event.Text
	if ai := aievent.Encode(&event.AI); ai != "" {
		span.addAttribute(aievent.AttributeName, ai)
	}
	if len(t.ownLabels)+len(t.sharedLabels) > 0 {
		if err := t.labelBefore(replay, event.about); err != nil {
			return recorded, err
		}
	}
	if event.about != nil {
		span.addAttribute(event.about.attribute, event.about.value)
	}
	if err := t.spool(&span); err != nil {
		return recorded, err
	}
	if event.about != nil {
		t.recorder.labels.remember(t.labelKey(), event.about.labels, settingsOf(options).occurredAt == nil)
	}
	t.sequence = max(t.sequence, replay.Sequence)
	return RecordedEvent{t.lane.OperationID, t.sessionID, replay.EventID, t.id, replay.SpanID, replay.Sequence, replay.OccurredAt}, nil
}

// spool freezes a span as the bytes that are sent, with no room to spare.
func (t *trace) spool(span *Span) error {
	buffer := takeBuffer()
	defer releaseBuffer(buffer)
	*buffer = appendItem(*buffer, span.SpanID, span)
	return t.recorder.store(t.lane, SpoolRow{EventKey: span.SpanID, Item: bytes.Clone(*buffer)})
}

func (t *trace) identify(event *ReplayEvent, ai *aievent.Attribute, options []EventOption) {
	event.EventID, event.SpanID = protocol.NewEventIDs()
	event.Sequence, event.OccurredAt = t.sequence+1, t.recorder.clock.TimestampAt(time.Now())
	if len(options) == 0 {
		return
	}
	given := settingsOf(options)
	if given.eventID != nil {
		event.EventID, event.SpanID = *given.eventID, protocol.DeriveSpanID(t.lane.OperationID, t.sessionID, *given.eventID)
		// It may be recorded twice, and must be the same both times, whatever is remembered.
		*ai = aievent.Attribute{Agent: ai.Agent, ParentCall: ai.ParentCall}
	}
	override(&event.SpanID, given.spanID)
	override(&event.Sequence, given.sequence)
	override(&event.OccurredAt, given.occurredAt)
}

// storeSoon is [recording.Session.Write]. The events get their times now, however late they are stored.
func (t *trace) storeSoon(left <-chan struct{}, events []recording.Event, done func(faults []error)) {
	r, size := t.recorder, 0
	options := make([][]EventOption, len(events))
	for at, event := range events {
		size += len(event.Text)
		options[at] = []EventOption{WithSpanID(event.SpanID), WithOccurredAt(r.clock.TimestampAt(time.Now()))}
	}
	var faults []error
	store := func() {
		for at, event := range events {
			if err := t.storePatiently(&draft{Event: event}, options[at]); err != nil {
				faults = append(faults, err)
			}
			r.backlog.Moved()
		}
		r.dropped.Add(int64(len(faults)))
	}
	if !r.backlog.Run(left, &t.line, size, store, func() { done(faults) }) {
		r.dropped.Add(int64(len(events)))
		done(slices.Repeat([]error{notTaking(CodeSpoolFull)}, len(events)))
	}
}

// storePatiently outlasts a lock on the spool. A closed recorder refuses the event, which ends it.
func (t *trace) storePatiently(event *draft, options []EventOption) error {
	for ; ; time.Sleep(retryPause) {
		err := guard("the spool", func() error {
			_, err := t.store(event, options)
			return err
		})
		if err == nil || !asAPIError(err, CodeSpoolUnavailable).Retryable {
			return spoolError(err)
		}
	}
}
