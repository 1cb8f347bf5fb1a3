package nexus

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
