package nexus_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

const ack = `{"ack":true}`

// sent records through a session, and gives the spans that reached the server.
func sent(t *testing.T, record func(*nexus.Session), options ...nexus.RecorderOption) (spans []nexus.Span) {
	script := nt.Play(ack)
	recorder := nt.NewRecorder(t, script.Client(), nexus.NewMemorySpool(), options...)
	record(recorder.Session("s"))
	nt.Must(recorder.Close(t.Context()))
	for _, item := range script.Items() {
		spans = append(spans, item.Span)
	}
	slices.SortFunc(spans, func(a, b nexus.Span) int { return strings.Compare(a.StartedAt, b.StartedAt) })
	return spans
}

func TestEachMethodWritesItsSchema(t *testing.T) {
	var got []string
	for _, span := range sent(t, func(s *nexus.Session) {
		nt.Must(s.Delta(nexus.Message{Role: "assistant", Content: "<H", MessageID: "m"}))
		nt.Must(s.Message(nexus.Message{Role: "assistant", MessageID: "m", Model: "x", Usage: map[string]int{"in": 1}}))
		nt.Must(s.ModelFailed(nexus.ModelFailure{Error: errors.New("overloaded"), Model: "x"}))
		nt.Must(s.ToolCall(nexus.ToolCall{CallID: "c", Name: "find", Arguments: json.RawMessage(`{"n": 1.10}`)}))
		nt.Must(s.ToolResult(nexus.ToolResult{CallID: "c"}))
		nt.Must(s.ToolResult(nexus.ToolResult{CallID: "c", Name: "find", Error: "gone"}))
		nt.Must(s.Record(nexus.Event{Type: "bare", Schema: "v1"}))
		nt.Must(s.Record(nexus.Event{Type: "null", Schema: "v1", Payload: json.RawMessage("null")}))
	}) {
		got = append(got, span.Name+" "+span.OutputPreview)
	}
	nt.Equal(t, got, []string{
		`message.delta {"role":"assistant","content":"<H","message_id":"m"}`,
		`message.completed {"role":"assistant","content":null,"message_id":"m","model":"x","usage":{"in":1}}`,
		`model.failed {"error":"overloaded","model":"x"}`,
		`tool.called {"call_id":"c","name":"find","arguments":{"n": 1.10}}`,
		`tool.completed {"call_id":"c","result":null}`,
		`tool.failed {"call_id":"c","name":"find","error":"gone"}`,
		`bare `,
		`null null`,
	})
}

func TestIDsAndTimesAreMadeOnceAndInOrder(t *testing.T) {
	var recorded []nexus.RecordedEvent
	spans := sent(t, func(s *nexus.Session) { recorded = nt.Say(s, 300, "hi") })
	form := regexp.MustCompile(`^rec-[0-9a-f]{32} [0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12} \S+:\d\d\.\d{6}Z$`)
	for i, ids := range recorded {
		nt.Equal(t, form.MatchString(ids.OperationID+" "+ids.EventID+" "+ids.OccurredAt), true)
		nt.Equal(t, i == 0 || ids.OccurredAt > recorded[i-1].OccurredAt, true)
		nt.Equal(t, time.Since(nt.Must(time.Parse(time.RFC3339, ids.OccurredAt))).Abs() < time.Hour, true)
		nt.Equal(t, spans[i], nt.Must(nexus.ReplayEventSpan(nexus.ReplayEvent{
			SessionID: "s", EventID: ids.EventID, TraceID: recorded[0].TraceID, SpanID: ids.SpanID, Sequence: int64(i + 1), OccurredAt: ids.OccurredAt,
			Type: "message.completed", Schema: "ai.chat.v1", ContentCapture: nexus.CaptureFull, Payload: []byte(`{"role":"user","content":"hi"}`),
		})))
	}
}

func TestARefusedEventUsesNoSequenceAndSparesItsNeighbours(t *testing.T) {
	spans := sent(t, func(s *nexus.Session) {
		nt.Say(s, 50, "good")
		refused := func(path string, message nexus.Message, options ...nexus.EventOption) {
			t.Helper()
			_, err := s.Message(message, options...)
			nt.Equal(t, nt.WantCode(t, err, nexus.CodeReplayEventInvalid).Path, path)
		}
		refused("/payload/content", nexus.Message{Content: "cut 🙂"[:6]})
		refused("/payload/role", nexus.Message{Role: "\xff"})
		refused("/payload/usage"+strings.Repeat("/0", 63), nexus.Message{Usage: nested(64)})
		refused("/payload/content", nexus.Message{Content: json.RawMessage(`1,"role":"system"`)})
		refused("/payload", nexus.Message{Content: strings.Repeat("x", 1<<20-10)})
		refused("/event_id", nexus.Message{}, nexus.WithEventID(""))
		refused("/occurred_at", nexus.Message{}, nexus.WithOccurredAt("2026-02-30T00:00:00Z"))
		nt.Equal(t, nt.Say(s, 49, "good")[48].Sequence, 99)
	})
	nt.Equal(t, len(spans), 99)
}

func TestAGivenSequenceMovesTheCounterOnlyForward(t *testing.T) {
	sent(t, func(s *nexus.Session) {
		nt.Must(s.Message(nexus.Message{}, nexus.WithSequence(10)))
		nt.Must(s.Message(nexus.Message{}, nexus.WithSequence(3)))
		nt.Equal(t, nt.Say(s, 1, "")[0].Sequence, 11)
	})
}

func TestAnEventIsAsItWasWhenRecorded(t *testing.T) {
	spans := sent(t, func(s *nexus.Session) {
		list, raw := []string{"a"}, json.RawMessage(`"b"`)
		nt.Must(s.Record(nexus.Event{Type: "t", Schema: "v", Payload: list}))
		nt.Must(s.Record(nexus.Event{Type: "t", Schema: "v", Payload: raw}))
		list[0], raw[1] = "changed", 'X'
	})
	nt.Equal(t, spans[0].OutputPreview+spans[1].OutputPreview, `["a"]"b"`)
}

func TestWithoutCaptureAPayloadIsNeitherKeptNorJudged(t *testing.T) {
	spans := sent(t, func(s *nexus.Session) { nt.Say(s, 1, "\xff") }, nexus.WithContentCapture(""))
	nt.Equal(t, string(spans[0].ContentCapture)+spans[0].OutputPreview, "DISABLED")
}

func TestRedactRunsBeforeTheSpoolAndAFailureKeepsNoBody(t *testing.T) {
	var reported nt.Errors
	redact := func(payload json.RawMessage, info nexus.RedactInfo) (json.RawMessage, error) {
		switch {
		case bytes.Contains(payload, []byte("panic")):
			panic(string(payload))
		case bytes.Contains(payload, []byte("fail")):
			return payload, errors.New(string(payload))
		}
		return json.Marshal(info.SessionID + " " + info.Type)
	}
	var got []string
	for _, span := range sent(t, func(s *nexus.Session) {
		for _, content := range []string{strings.Repeat("secret", 1<<18), "secret panic", "secret fail"} {
			nt.Say(s, 1, content)
		}
	}, nexus.WithContentCapture(nexus.CaptureRedacted), nexus.WithRedact(redact), nexus.WithOnError(reported.Add)) {
		got = append(got, string(span.ContentCapture)+span.OutputPreview)
	}
	nt.Equal(t, got, []string{`REDACTED"s message.completed"`, "DISABLED", "DISABLED"})
	nt.Equal(t, len(reported.All()), 2)
	for _, err := range reported.All() {
		nt.Equal(t, strings.Contains(nt.WantCode(t, err, nexus.CodeRedactFailed).Error(), "secret"), false)
	}
}

func TestAHandleWithABadIDRefusesEveryEvent(t *testing.T) {
	recorder := nt.NewRecorder(t, nt.Play(ack).Client(), nexus.NewMemorySpool())
	for session, code := range map[*nexus.Session]string{
		recorder.Session(""):                                      nexus.CodeReplayEventInvalid,
		recorder.Session("s", nexus.WithTraceID("x")):             nexus.CodeReplayEventInvalid,
		recorder.Session("s", nexus.WithOperationID("..")):        nexus.CodeRequestInvalid,
		recorder.Session("s", nexus.WithCustomerAccountID("a\n")): nexus.CodeRequestInvalid,
	} {
		_, err := session.Message(nexus.Message{})
		nt.WantCode(t, err, code)
	}
	nt.Equal(t, nt.Must(recorder.Stats()), nexus.RecorderStats{Refused: 4})
}
