package nexus_test

import (
	"fmt"
	"strings"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestWithTheRealServer(t *testing.T) {
	t.Parallel()
	server := nt.StartServer(t)
	client, ctx := server.Client(), t.Context()

	t.Run("awkward IDs and bodies come back exactly", func(t *testing.T) {
		const body = "{ \"n\": [9007199254740993, 1.10, 1e400], \"t\": \"<&\u2028\\u0000\\ud83d\\ude42会话\" }\n"
		for i, id := range []string{"team/a b", "50%", "a%2Fb", "x#1?y&z+", "..", "会话🙂", "a/../b"} {
			event := nt.Event(i + 1)
			event.SessionID, event.Payload = id, []byte(body)
			for _, duplicate := range []bool{false, true} {
				nt.Equal(t, nt.Must(client.ReportReplayEvent(ctx, "op/"+id, event)).Duplicate, duplicate)
			}
			nt.Equal(t, server.Bodies(t, id), []string{body})
		}
	})

	t.Run("a body of a full mebibyte of angle brackets fits", func(t *testing.T) {
		event := nt.Event(1)
		event.SessionID, event.Payload = "large", []byte(`"`+strings.Repeat("<", 1<<20-2)+`"`)
		nt.Must(nt.Must(nexus.NewClient(server.URL, server.Key, nexus.WithGzip())).ReportReplayEvent(ctx, "large", event))
		nt.Equal(t, server.Bodies(t, "large"), []string{string(event.Payload)})
	})

	t.Run("every list gives what was reported", func(t *testing.T) {
		acme, first := nexus.WithCustomerAccountID("acme"), nexus.PageOptions{CustomerAccountID: "acme"}
		put := nt.Must(client.PutOperation(ctx, "lists", nexus.OperationFields{OperationKey: "key", EntryPoint: "cli", Delegates: []string{"other"}}, acme))
		nt.Equal(t, fmt.Sprint(put.OperationKey, put.EntryPoint, put.CustomerAccountID, put.Delegates), "keycliacme[other]")
		items := nt.Items("a", "b ")
		nt.Equal(t, nt.Must(client.BatchReportMeteringEvidence(ctx, "lists", items, acme)).AcceptedCount, 2)

		nt.Equal(t, nt.Must(client.ListOperations(ctx, nexus.OperationFilter{OperationKey: "key"}, first)).Data[0].OperationID, "lists")
		nt.Equal(t, nt.Must(client.ListSessions(ctx, nexus.SessionFilter{Query: "sess", Type: "note"}, first)).Data[0].EventCount, 2)
		trace := nt.Must(client.ListTraces(ctx, nexus.TraceFilter{EntryPoint: "cli"}, first)).Data[0]
		nt.Equal(t, trace.SpanCount, 2)
		nt.Equal(t, len(nt.Must(client.ListTraceSpans(ctx, trace.TraceID, first)).Data), 2)
		first.Limit = 1
		first.Cursor = nt.Must(client.ListSessionEvents(ctx, "session", first)).NextCursor
		second := nt.Must(client.ListSessionEvents(ctx, "session", first)).Data[0]
		nt.Equal(t, *second.Replay, nexus.ReplayMetadata{SessionID: "session", EventID: "event-2", Sequence: 2, Type: "note", Schema: "test.note.v1"})
		var body struct{ N int }
		nt.Check(nt.Must(client.GetSpanContent(ctx, "lists", second.SpanID)).JSON(&body))
		nt.Equal(t, body.N, 2)
	})

	t.Run("an event without a body says why", func(t *testing.T) {
		event := nt.Event(1)
		event.SessionID, event.ContentCapture, event.Payload = "bare", "", nil
		nt.Must(client.ReportReplayEvent(ctx, "bare", event))
		_, err := client.GetSpanContent(ctx, "bare", event.SpanID)
		nt.Equal(t, nt.WantCode(t, err, nexus.CodeContentUnavailable).Reason, "not_captured")
	})

	t.Run("a recorded session is read back in order over several pages", func(t *testing.T) {
		recorder := nt.NewRecorder(t, client, nexus.NewMemorySpool())
		var want, got []string
		for _, ids := range nt.Say(recorder.Session("long"), 230, "hi") {
			want = append(want, ids.EventID)
		}
		nt.Must(recorder.Close(ctx))
		for event, err := range client.IterateSessionEvents(ctx, "long") {
			nt.Check(err)
			got = append(got, event.Replay.EventID)
		}
		nt.Equal(t, got, want)
	})

	t.Run("work that runs twice is all duplicates, unless it changed", func(t *testing.T) {
		run := func(content string) nexus.FlushResult {
			recorder := nt.NewRecorder(t, client, nexus.NewMemorySpool())
			session := recorder.Session("task", nexus.WithOperationID("task-1"))
			nt.Must(session.Message(nexus.Message{Content: content}, nexus.WithEventID("e1"), nexus.WithOccurredAt("2026-01-31T09:30:00+08:00")))
			return nt.Must(recorder.Close(ctx))
		}
		nt.Equal(t, []nexus.FlushResult{run("a"), run("a"), run("b")}, []nexus.FlushResult{{Accepted: 1}, {Duplicate: 1}, {Rejected: 1}})
	})

	t.Run("a commit whose reply is lost is a duplicate", func(t *testing.T) {
		proxy := nt.Forward(server.URL, `{"forward":true,"drop":"reset"},{"forward":true}`)
		recorder := nt.NewRecorder(t, nt.Must(nexus.NewClient(proxy.URL, server.Key)), nexus.NewMemorySpool())
		nt.Say(recorder.Session("lost"), 1, "hi")
		nt.Equal(t, nt.Must(recorder.Close(ctx)), nexus.FlushResult{Duplicate: 1})
		nt.Equal(t, len(server.Bodies(t, "lost")), 1)
	})
}
