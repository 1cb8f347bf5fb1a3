package nexus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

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
