package nexus

import (
	"log/slog"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Session is one trace of a session, and is safe for concurrent use. When one of its methods returns
// no error, the event is frozen and in the spool. They fail for a refused event, a full or broken
// spool, or a closed recorder, and never for trouble with delivery. They take no context, so that
// the events of a cancelled request are still recorded.
//
// A nil *Session stands for no session. It records nothing, and says so with CAPTURE_NO_SESSION.
type Session struct {
	trace             *trace
	agent, parentCall string
	run, parent       string
	invalid           error
}

// Session gives a handle for one trace of a session. Its sequence counts from 1. If an ID or a label
// is not valid, every method of the handle returns that error. With [NewRecorderFromEnv], a label
// that is not valid costs only the labels.
func (r *Recorder) Session(sessionID string, options ...SessionOption) *Session {
	var settings sessionSettings
	for _, option := range options {
		option.applyToSession(&settings)
	}
	t := &trace{recorder: r, sessionID: sessionID, lane: Lane{CustomerAccountID: settings.customer}}
	if settings.operationID != nil {
		t.lane.OperationID = *settings.operationID
		t.id = protocol.DeriveTraceID(t.lane.OperationID, sessionID)
	} else {
		// Hashed, so that the recorder need not remember its customers.
		t.lane.OperationID = "rec-" + protocol.HashParts(r.nonce, settings.customer)[:32]
		t.id = protocol.RandomHex(16)
	}
	override(&t.id, settings.traceID)
	invalid := checkScope(t.lane.OperationID, settings.customer)
	if t.sharedLabels = r.labels.shared; invalid == nil && len(settings.labels) > 0 {
		t.ownLabels, _ = checkLabels(settings.labels)
		_, invalid = checkLabels(t.sharedLabels, settings.labels)
		if invalid != nil && r.isFromEnv {
			r.badLabels.Do(func() { slog.Warn("nexus: a session's labels are left out", "cause", invalid) })
			t.ownLabels, invalid = nil, nil
		}
	}
	return &Session{trace: t, invalid: invalid}
}

func override[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// TraceID gives the trace that the handle's events belong to.
func (s *Session) TraceID() string {
	if s == nil {
		return ""
	}
	return s.trace.id
}

// Message records message.completed.
func (s *Session) Message(message Message, options ...EventOption) (RecordedEvent, error) {
	return s.chat(aievent.MessageCompleted, &message, options)
}

// Delta records message.delta, a piece of a streamed message. Give the pieces and the whole the
// same MessageID.
func (s *Session) Delta(piece Message, options ...EventOption) (RecordedEvent, error) {
	return s.chat(aievent.MessageDelta, &piece, options)
}

func (s *Session) chat(kind aievent.Kind, m *Message, options []EventOption) (RecordedEvent, error) {
	payload := aievent.WithDetails(aievent.Message(m.Role, m.Content), aievent.UnlessEmpty(m.MessageID), aievent.UnlessEmpty(m.Model), m.Usage)
	return s.record(s.draft(kind, payload), options)
}

// ModelFailed records model.failed.
func (s *Session) ModelFailed(failure ModelFailure, options ...EventOption) (RecordedEvent, error) {
	return s.record(s.draft(aievent.ModelFailed, aievent.Failure(failure.Error, failure.Model)), options)
}

// Record records an event of your own type and schema.
func (s *Session) Record(event Event, options ...EventOption) (RecordedEvent, error) {
	own := s.draft(aievent.Kind{Type: event.Type, Schema: event.Schema}, event.Payload)
	own.outputDigest = event.OutputDigest
	return s.record(own, options)
}

// draft holds no lock, so the redact hook and onError may record too.
func (s *Session) draft(kind aievent.Kind, payload any) (event draft) {
	if s != nil && s.invalid == nil {
		event.Kind = kind
		s.nameAgent(&event.AI)
		event.Body, event.bodyErr = s.trace.recorder.applyCapture(payload, s.redactInfo(kind))
	}
	return event
}

func (s *Session) nameAgent(ai *aievent.Attribute) {
	ai.Agent, ai.ParentCall, ai.Run, ai.Parent = s.agent, s.parentCall, s.run, s.parent
}

func (s *Session) redactInfo(kind aievent.Kind) RedactInfo {
	return RedactInfo{s.trace.sessionID, kind.Type, kind.Schema}
}

func (s *Session) record(event draft, options []EventOption) (recorded RecordedEvent, err error) {
	if s == nil {
		return recorded, &APIError{Code: CodeCaptureNoSession, Message: "there is no session to record into"}
	}
	switch {
	case s.invalid != nil:
		err = s.invalid
	case !s.trace.recorder.backlog.AwaitLine(&s.trace.line):
		err = notTaking(CodeSpoolUnavailable)
	default:
		recorded, err = s.trace.store(&event, options)
	}
	if err != nil {
		s.trace.recorder.refused.Add(1)
	}
	return recorded, err
}

// remember does nothing for a handle that cannot record.
func (s *Session) remember(change func(*conversations.Conversation)) {
	if s != nil && s.invalid == nil {
		key := conversations.Key{SessionID: s.trace.sessionID, Customer: s.trace.lane.CustomerAccountID, Agent: s.agent}
		s.trace.recorder.conversations.Use(key, change)
	}
}

// Fields of type any take whatever [ToJSONValue] takes: a string, a struct, a map, or a
// json.RawMessage, whose text is kept. A []byte becomes base64, so convert JSON text first.

// Message is a chat message, or a piece of one.
type Message struct {
	Role    string
	Content any
	// MessageID joins deltas to their message. It is optional, like Model and Usage.
	MessageID string
	Model     string
	Usage     any
}

// ModelFailure is a model call that gave no message.
type ModelFailure struct {
	// Error may be an error, which is recorded as its message.
	Error any
	Model string
}

// Event is an event of your own type and schema.
type Event struct {
	Type   string
	Schema string
	// Payload is nil for no body. json.RawMessage("null") records JSON null.
	Payload any
	// OutputDigest is "sha256:" and 64 hex digits. It is optional, and never computed for you.
	OutputDigest string
}

// RecordedEvent names an event that is in the spool.
type RecordedEvent struct {
	OperationID string
	SessionID   string
	EventID     string
	TraceID     string
	SpanID      string
	Sequence    int64
	OccurredAt  string
}

// An EventOption gives a value that the session would otherwise make.
type EventOption func(*eventSettings)

// A field is nil unless given, so that a given empty value is refused and not replaced.
type eventSettings struct {
	eventID, spanID, occurredAt *string
	sequence                    *int64
	comment                     string
}

func settingsOf(options []EventOption) (given eventSettings) {
	for _, option := range options {
		option(&given)
	}
	return given
}

// WithEventID names the event, and derives its span ID. Together with [WithOccurredAt] and
// [WithOperationID], it makes a second run of the same work all duplicates. Such an event has no
// links, since those rest on what one process remembers.
func WithEventID(id string) EventOption { return func(s *eventSettings) { s.eventID = &id } }

// WithOccurredAt sets the time, in the form of time.RFC3339Nano.
func WithOccurredAt(timestamp string) EventOption {
	return func(s *eventSettings) { s.occurredAt = &timestamp }
}

// WithSpanID sets the span ID: 16 lowercase hex digits.
func WithSpanID(id string) EventOption { return func(s *eventSettings) { s.spanID = &id } }

// WithSequence sets the event's place in its trace. Later events count on from the highest so far.
func WithSequence(sequence int64) EventOption {
	return func(s *eventSettings) { s.sequence = &sequence }
}

// A SessionOption configures [Recorder.Session]. [WithCustomerAccountID] is one too.
type SessionOption interface{ applyToSession(*sessionSettings) }

type sessionSettings struct {
	callSettings
	operationID, traceID *string
	labels               Labels
}

type sessionOption func(*sessionSettings)

func (o sessionOption) applyToSession(s *sessionSettings) { o(s) }
func (o CallOption) applyToSession(s *sessionSettings)    { o(&s.callSettings) }

// WithOperationID records into an operation of your own, and derives the trace ID. By default a
// recorder has one operation for each customer, so that many sessions share a batch.
func WithOperationID(id string) SessionOption {
	return sessionOption(func(s *sessionSettings) { s.operationID = &id })
}

// WithTraceID sets the trace ID: 32 lowercase hex digits.
func WithTraceID(id string) SessionOption {
	return sessionOption(func(s *sessionSettings) { s.traceID = &id })
}
