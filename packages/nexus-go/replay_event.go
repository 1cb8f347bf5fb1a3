package nexus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ReplayEvent is one thing that happened in a session. Keep all of it for a retry: the server takes
// anything different under the same IDs as a conflict.
type ReplayEvent struct {
	// SessionID, EventID, Type and Schema are 1 to 128 bytes each, and are stored in the clear.
	SessionID string
	EventID   string
	// SpanID is 16 lowercase hex digits, used by no other span of the operation.
	SpanID string
	// TraceID is 32 lowercase hex digits.
	TraceID string
	// Sequence is the event's place in its trace, from 1.
	Sequence int64
	// OccurredAt is kept as written. time.RFC3339Nano gives a valid one.
	OccurredAt string
	Type       string
	Schema     string
	// ContentCapture must be CaptureFull or CaptureRedacted for there to be a payload.
	ContentCapture ContentCapture
	// Payload is kept byte for byte. Empty means no body; the text null records JSON null.
	Payload json.RawMessage
	// OutputDigest is "sha256:" and 64 hex digits. It is optional, and never computed for you.
	OutputDigest string
}

// ReplayEventSpan checks an event and gives the span to send. The same event always gives the same
// bytes. A refusal has the code REPLAY_EVENT_INVALID, a Reason and the Path of the value.
func ReplayEventSpan(event ReplayEvent) (Span, error) {
	span, err := spanWithoutBody(&event)
	if err == nil {
		// The copy is checked, so what passed is what is sent.
		span.OutputPreview = string(event.Payload)
		err = checkBody(span.OutputPreview, bodyLimits[span.ContentCapture])
	}
	if err != nil {
		return Span{}, err
	}
	return span, nil
}

// checkBody takes the empty string as no body.
func checkBody(text string, maxBytes int) error {
	switch {
	case text == "":
		return nil
	case maxBytes == 0:
		return refuseEvent(ReasonCapture, "/payload", "needs ContentCapture FULL or REDACTED")
	case len(text) > maxBytes:
		return payloadTooLarge(maxBytes)
	}
	if err := protocol.CheckStrictJSON(text); err != nil {
		return refuseEvent(err.Reason(), "/payload"+err.Pointer, err.Error())
	}
	return nil
}

func payloadTooLarge(maxBytes int) *APIError {
	return refuseEvent(ReasonPayloadSize, "/payload", fmt.Sprintf("is over %d bytes of JSON; shorten it, or record a reference to it", maxBytes))
}

func checkMetadata(event *ReplayEvent, capture ContentCapture) error {
	_, isKnownCapture := bodyLimits[capture]
	identifier := func(path string) error {
		return refuseEvent(ReasonIdentifier, path, protocol.TextRule(protocol.MaxIdentifierBytes))
	}
	switch {
	case !protocol.IsIdentifier(event.SessionID):
		return identifier("/session_id")
	case !protocol.IsIdentifier(event.EventID):
		return identifier("/event_id")
	case !protocol.IsIdentifier(event.Type):
		return identifier("/type")
	case !protocol.IsIdentifier(event.Schema):
		return identifier("/schema")
	case !protocol.IsTraceID(event.TraceID):
		return refuseEvent(ReasonTraceID, "/trace_id", protocol.HexRule(32))
	case !protocol.IsSpanID(event.SpanID):
		return refuseEvent(ReasonSpanID, "/span_id", protocol.HexRule(16))
	case event.Sequence < 1 || event.Sequence > protocol.MaxSequence:
		return refuseEvent(ReasonSequence, "/sequence", "must be from 1 to 2^53-1")
	case !protocol.IsTimestamp(event.OccurredAt):
		return refuseEvent(ReasonTimestamp, "/occurred_at", protocol.TimestampRule)
	case !isKnownCapture:
		return refuseEvent(ReasonCapture, "/content_capture", captureRule)
	case event.OutputDigest != "" && !protocol.IsOutputDigest(event.OutputDigest):
		return refuseEvent(ReasonCapture, "/output_digest", `must be "sha256:" and 64 lowercase hex digits`)
	}
	return nil
}

// spanWithoutBody checks all but the payload.
func spanWithoutBody(event *ReplayEvent) (Span, error) {
	capture := cmp.Or(event.ContentCapture, CaptureDisabled)
	if err := checkMetadata(event, capture); err != nil {
		return Span{}, err
	}
	return Span{
		TraceID:        event.TraceID,
		SpanID:         event.SpanID,
		SpanKey:        "replay:" + event.EventID,
		Name:           event.Type,
		Kind:           "CUSTOM",
		Status:         "SUCCEEDED",
		SequenceNo:     1,
		StartedAt:      event.OccurredAt,
		EndedAt:        event.OccurredAt,
		AttributesJSON: replayAttributes(event),
		ContentCapture: capture,
		OutputDigest:   event.OutputDigest,
	}, nil
}

func replayAttributes(event *ReplayEvent) string {
	text := append(make([]byte, 0, 256), `{"`+replayAttribute+`":{"session_id":`...)
	text = protocol.AppendString(text, event.SessionID)
	text = protocol.AppendString(append(text, `,"event_id":`...), event.EventID)
	text = strconv.AppendInt(append(text, `,"sequence":`...), event.Sequence, 10)
	text = protocol.AppendString(append(text, `,"type":`...), event.Type)
	text = protocol.AppendString(append(text, `,"schema":`...), event.Schema)
	return string(append(text, "}}"...))
}

// ContentCapture is how much of an event's body is kept. The zero value means CaptureDisabled.
type ContentCapture string

// The capture modes. Only CaptureRedacted (8 KiB) and CaptureFull (1 MiB) allow a body.
const (
	CaptureDisabled   ContentCapture = "DISABLED"
	CaptureDigestOnly ContentCapture = "DIGEST_ONLY"
	CaptureRedacted   ContentCapture = "REDACTED"
	CaptureFull       ContentCapture = "FULL"
)

const captureRule = "must be DISABLED, DIGEST_ONLY, REDACTED or FULL"

// bodyLimits has the most bytes of a body under each capture mode.
var bodyLimits = map[ContentCapture]int{
	CaptureDisabled: 0, CaptureDigestOnly: 0, CaptureRedacted: protocol.MaxRedactedBodyBytes, CaptureFull: protocol.MaxFullBodyBytes,
}

// Span is a span as it travels, in the field order of the wire. An empty string is not sent.
type Span struct {
	TraceID        string         `json:"trace_id"`
	SpanID         string         `json:"span_id"`
	ParentSpanID   string         `json:"parent_span_id,omitempty"`
	SpanKey        string         `json:"span_key"`
	Name           string         `json:"name"`
	Kind           string         `json:"kind"`
	Status         string         `json:"status"`
	SequenceNo     int64          `json:"sequence_no"`
	StartedAt      string         `json:"started_at"`
	EndedAt        string         `json:"ended_at,omitempty"`
	AttributesJSON string         `json:"attributes_json,omitempty"`
	ContentCapture ContentCapture `json:"content_capture,omitempty"`
	// OutputPreview is the body, as JSON text.
	OutputPreview string `json:"output_preview,omitempty"`
	OutputDigest  string `json:"output_digest,omitempty"`
}

// ReplayMetadata is what makes a span a replay event.
type ReplayMetadata struct {
	SessionID string `wire:"session_id,required"`
	EventID   string `wire:"event_id,required"`
	// Sequence is the event's place in its trace, from 1.
	Sequence int64  `wire:"sequence"`
	Type     string `wire:"type,required"`
	Schema   string `wire:"schema,required"`
}

// replayAttribute holds the replay metadata in a span's attributes.
const replayAttribute = "nexus.replay"

// addAttribute takes the value as JSON, and adds it after those that the span has.
func (s *Span) addAttribute(name, value string) {
	s.AttributesJSON = strings.TrimSuffix(s.AttributesJSON, "}") + `,"` + name + `":` + value + "}"
}

// appendSpan writes the bytes that the other SDKs write. They are valid UTF-8 if the fields are.
func appendSpan(dst []byte, s *Span) []byte {
	member := func(opening, value string) {
		if value != "" {
			dst = protocol.AppendString(append(dst, opening...), value)
		}
	}
	dst = protocol.AppendString(append(dst, `{"trace_id":`...), s.TraceID)
	member(`,"span_id":`, s.SpanID)
	member(`,"parent_span_id":`, s.ParentSpanID)
	member(`,"span_key":`, s.SpanKey)
	member(`,"name":`, s.Name)
	member(`,"kind":`, s.Kind)
	member(`,"status":`, s.Status)
	dst = strconv.AppendInt(append(dst, `,"sequence_no":`...), s.SequenceNo, 10)
	member(`,"started_at":`, s.StartedAt)
	member(`,"ended_at":`, s.EndedAt)
	member(`,"attributes_json":`, s.AttributesJSON)
	member(`,"content_capture":`, string(s.ContentCapture))
	member(`,"output_preview":`, s.OutputPreview)
	member(`,"output_digest":`, s.OutputDigest)
	return append(dst, '}')
}

// checkEncoding catches a span that was built by hand from bad text, which the server would refuse
// together with its whole batch.
func checkEncoding(code string, encoded []byte) error {
	if utf8.Valid(encoded) {
		return nil
	}
	return &APIError{Code: code, Message: "every field of a span must be valid UTF-8"}
}
