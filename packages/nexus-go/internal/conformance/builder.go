package conformance

import (
	"encoding/json"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

type eventInput struct {
	SessionID      text `json:"session_id"`
	EventID        text `json:"event_id"`
	TraceID        text `json:"trace_id"`
	SpanID         text `json:"span_id"`
	OccurredAt     text `json:"occurred_at"`
	ContentCapture text `json:"content_capture"`
	OutputDigest   text `json:"output_digest"`
	Sequence       int64
	Type, Schema   text
	Payload        text
}

func (in eventInput) event() nexus.ReplayEvent {
	return nexus.ReplayEvent{
		SessionID: string(in.SessionID), EventID: string(in.EventID), TraceID: string(in.TraceID), SpanID: string(in.SpanID),
		Sequence: in.Sequence, OccurredAt: string(in.OccurredAt), Type: string(in.Type), Schema: string(in.Schema),
		ContentCapture: nexus.ContentCapture(in.ContentCapture), Payload: json.RawMessage(in.Payload), OutputDigest: string(in.OutputDigest),
	}
}

func itemsOf(keys []text, span nexus.Span) []nexus.EvidenceItem {
	items := make([]nexus.EvidenceItem, len(keys))
	for i, key := range keys {
		items[i] = nexus.EvidenceItem{EventKey: string(key), Span: span}
	}
	return items
}

func runBuilder(in eventInput) (any, error) {
	span, err := nexus.ReplayEventSpan(in.event())
	if err != nil {
		return nil, err
	}
	// The span is read back from a request body, so that it is judged as it is sent.
	body, err := nexus.EncodeEvidenceBatch(itemsOf([]text{"key"}, span))
	if err != nil {
		return nil, err
	}
	var sent struct {
		Items []struct{ Span json.RawMessage }
	}
	if err := json.Unmarshal(body, &sent); err != nil {
		return nil, err
	}
	var fields []string
	for name := range protocol.Value(sent.Items[0].Span).Members() {
		fields = append(fields, name)
	}
	return object{"span": sent.Items[0].Span, "fields": fields}, nil
}
