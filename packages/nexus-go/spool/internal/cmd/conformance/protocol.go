package main

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing/iotest"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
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

func runBuilder(in eventInput) object {
	// The span is read back from a request body, so that it is judged as it is sent.
	body := must(nexus.EncodeEvidenceBatch(itemsOf([]text{"key"}, must(nexus.ReplayEventSpan(in.event())))))
	sent := jsontree.AsObject(jsontree.ParseObject(string(body)).List("items")[0]).Object("span")
	var fields []string
	for name := range sent.All() {
		fields = append(fields, name)
	}
	return object{"span": json.RawMessage(jsontree.Encode(sent)), "fields": fields}
}

func runAck(in struct {
	Keys    []text
	Body    text
	Compact bool
}) object {
	var options []nexus.AckOption
	if in.Compact {
		options = append(options, nexus.AllowCompactAck())
	}
	return asObject(must(nexus.ValidateEvidenceAck(plain(in.Keys), []byte(in.Body), options...)))
}

func asObject(value any) (members object) {
	check(json.Unmarshal(must(json.Marshal(value)), &members))
	return members
}

// spanInput lets a recipe stand for the fields that vectors make long.
type spanInput struct {
	nexus.Span
	Name           text `json:"name"`
	AttributesJSON text `json:"attributes_json"`
	OutputPreview  text `json:"output_preview"`
}

func runBatchGuard(in struct {
	Keys []text
	Span spanInput
}) object {
	span := in.Span.Span
	span.Name, span.AttributesJSON, span.OutputPreview = string(in.Span.Name), string(in.Span.AttributesJSON), string(in.Span.OutputPreview)
	body := must(nexus.EncodeEvidenceBatch(itemsOf(in.Keys, span)))
	return object{"body": string(body), "size": len(body)}
}

func runBatchKey(in struct {
	OperationID text `json:"operation_id"`
	Keys        []text
}) object {
	return object{"key": must(nexus.EvidenceBatchKey(string(in.OperationID), plain(in.Keys)))}
}

func runStrictJSON(in struct{ Body text }) object {
	if err := protocol.CheckStrictJSON(string(in.Body)); err != nil {
		return object{"verdict": err.Fault}
	}
	return object{"verdict": "ok"}
}

func runDerivedID(input map[string]text) object {
	in := func(name string) string { return string(input[name]) }
	switch in("name") {
	case "destination":
		return object{"value": protocol.DeriveDestination(in("base_url"), in("api_key"))}
	case "trace_id":
		return object{"value": protocol.DeriveTraceID(in("operation_id"), in("session_id"))}
	case "span_id":
		return object{"value": protocol.DeriveSpanID(in("operation_id"), in("session_id"), in("event_id"))}
	}
	panic("unknown ID " + in("name"))
}

func runClock(in struct {
	ReadingsMs []int64 `json:"readings_ms"`
}) object {
	var clock protocol.Clock
	var timestamps []string
	for _, reading := range in.ReadingsMs {
		timestamps = append(timestamps, clock.TimestampAt(time.UnixMilli(reading)))
	}
	return object{"timestamps": timestamps}
}

type endless struct{ chunk, rest string }

func (e *endless) Read(into []byte) (int, error) {
	if e.rest == "" {
		e.rest = e.chunk
	}
	n := copy(into, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

func runReader(in struct {
	Chunks []text
	End    string
}) object {
	var parts []io.Reader
	for _, chunk := range in.Chunks {
		parts = append(parts, strings.NewReader(string(chunk)))
	}
	switch in.End {
	case "fail":
		parts = append(parts, iotest.ErrReader(errors.New("the stream broke")))
	case "endless":
		parts = append(parts, &endless{chunk: string(in.Chunks[len(in.Chunks)-1])})
	}
	read, err := transport.ReadBoundedText(io.MultiReader(parts...), protocol.MaxReplyBytes)
	if err != nil {
		return object{"refused": true}
	}
	return object{"text": read}
}
