package nexus

import (
	"bytes"
	"sync"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

const chatSchema, toolSchema = "ai.chat.v1", "ai.tool.v1"

// Session is one trace of a session, and is safe for concurrent use. When one of its methods returns
// no error, the event is frozen and in the spool. They fail for a refused event, a full or broken
// spool, or a closed recorder, and never for trouble with delivery. They take no context, so that
// the events of a cancelled request are still recorded.
type Session struct {
	recorder    *Recorder
	id, traceID string
	lane        Lane
	invalid     error

	// mu is held until an event is stored, so that a refused one leaves no gap in the sequence.
	mu       sync.Mutex
	sequence int64
}

// Session gives a handle for one trace of a session. Its sequence counts from 1. If an ID is not
// valid, every method of the handle returns that error.
func (r *Recorder) Session(sessionID string, options ...SessionOption) *Session {
	var settings sessionSettings
	for _, option := range options {
		option.applyToSession(&settings)
	}
	s := &Session{recorder: r, id: sessionID, lane: Lane{CustomerAccountID: settings.customer}}
	if settings.operationID != nil {
		s.lane.OperationID = *settings.operationID
		s.traceID = protocol.DeriveTraceID(s.lane.OperationID, sessionID)
	} else {
		// Hashed, so that the recorder need not remember its customers.
		s.lane.OperationID = "rec-" + protocol.HashParts(r.nonce, settings.customer)[:32]
		s.traceID = randomHex(16)
	}
	override(&s.traceID, settings.traceID)
	s.invalid = checkScope(s.lane.OperationID, settings.customer)
	return s
}

func override[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// Message records message.completed.
func (s *Session) Message(message Message, options ...EventOption) (RecordedEvent, error) {
	return s.chat("message.completed", &message, options)
}

// Delta records message.delta, a piece of a streamed message. Give the pieces and the whole the
// same MessageID.
func (s *Session) Delta(piece Message, options ...EventOption) (RecordedEvent, error) {
	return s.chat("message.delta", &piece, options)
}

func (s *Session) chat(eventType string, m *Message, options []EventOption) (RecordedEvent, error) {
	body := s.newBody()
	body.text("role", m.Role)
	body.value("content", m.Content)
	body.optionalText("message_id", m.MessageID)
	body.optionalText("model", m.Model)
	if m.Usage != nil {
		body.value("usage", m.Usage)
	}
	return s.record(Event{Type: eventType, Schema: chatSchema}, body.end(), options)
}

// ModelFailed records model.failed.
func (s *Session) ModelFailed(failure ModelFailure, options ...EventOption) (RecordedEvent, error) {
	body := s.newBody()
	body.value("error", failure.Error)
	body.optionalText("model", failure.Model)
	return s.record(Event{Type: "model.failed", Schema: chatSchema}, body.end(), options)
}

// ToolCall records tool.called.
func (s *Session) ToolCall(call ToolCall, options ...EventOption) (RecordedEvent, error) {
	body := s.newBody()
	body.text("call_id", call.CallID)
	body.text("name", call.Name)
	body.value("arguments", call.Arguments)
	return s.record(Event{Type: "tool.called", Schema: toolSchema}, body.end(), options)
}

// ToolResult records tool.completed, or tool.failed if there is an Error.
func (s *Session) ToolResult(outcome ToolResult, options ...EventOption) (RecordedEvent, error) {
	event, body := Event{Type: "tool.completed", Schema: toolSchema}, s.newBody()
	body.text("call_id", outcome.CallID)
	body.optionalText("name", outcome.Name)
	if outcome.Result != nil || outcome.Error == nil {
		body.value("result", outcome.Result)
	}
	if outcome.Error != nil {
		event.Type = "tool.failed"
		body.value("error", outcome.Error)
	}
	return s.record(event, body.end(), options)
}

// Record records an event of your own type and schema.
func (s *Session) Record(event Event, options ...EventOption) (RecordedEvent, error) {
	body := s.newBody()
	body.whole(event.Payload)
	return s.record(event, body, options)
}

func (s *Session) record(event Event, body *bodyWriter, options []EventOption) (recorded RecordedEvent, err error) {
	defer func() {
		body.release()
		if err != nil {
			s.recorder.refused.Add(1)
		}
	}()
	if s.invalid != nil {
		return recorded, s.invalid
	}
	// The hook runs before the lock is taken, so it and onError may record too.
	capture, text, bodyErr := s.recorder.applyCapture(body, RedactInfo{s.id, event.Type, event.Schema})
	replay := ReplayEvent{
		SessionID: s.id, TraceID: s.traceID, Type: event.Type, Schema: event.Schema,
		ContentCapture: capture, OutputDigest: event.OutputDigest,
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.identify(&replay, options)
	span, _, err := spanWithoutBody(&replay)
	if err != nil {
		return recorded, err
	}
	if bodyErr != nil {
		return recorded, bodyErr
	}
	span.OutputPreview = text
	body.scratch = appendItem(body.scratch[:0], span.SpanID, &span)
	if err := s.recorder.store(s.lane, SpoolRow{EventKey: span.SpanID, Item: bytes.Clone(body.scratch)}); err != nil {
		return recorded, err
	}
	s.sequence = max(s.sequence, replay.Sequence)
	return RecordedEvent{s.lane.OperationID, s.id, replay.EventID, s.traceID, replay.SpanID, replay.Sequence, replay.OccurredAt}, nil
}

func (s *Session) identify(event *ReplayEvent, options []EventOption) {
	event.EventID, event.SpanID = newEventIDs()
	event.Sequence, event.OccurredAt = s.sequence+1, s.recorder.clock.timestamp()
	if len(options) == 0 {
		return
	}
	var given eventSettings
	for _, option := range options {
		option(&given)
	}
	if given.eventID != nil {
		event.EventID, event.SpanID = *given.eventID, protocol.DeriveSpanID(s.lane.OperationID, s.id, *given.eventID)
	}
	override(&event.SpanID, given.spanID)
	override(&event.Sequence, given.sequence)
	override(&event.OccurredAt, given.occurredAt)
}
