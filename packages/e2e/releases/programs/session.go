// Does what session.mjs does.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/spool"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func at(eventID string) []nexus.EventOption {
	return []nexus.EventOption{nexus.WithEventID(eventID), nexus.WithOccurredAt("2026-03-01T08:00:00.5Z")}
}

func record(client *nexus.Client, sessionID, path, closeMs string) map[string]any {
	recorder := must(nexus.NewRecorder(client, must(spool.Open(path)), nexus.WithContentCapture(nexus.CaptureFull), nexus.WithAdopt()))
	session := recorder.Session(sessionID, nexus.WithOperationID(sessionID), nexus.WithCustomerAccountID("ada"))
	must(session.Message(nexus.Message{Role: "user", Content: "Når går <ferja> & ⛴?"}, at("asked")...))
	must(session.ToolCall(nexus.ToolCall{CallID: "c1", Name: "ferries", Arguments: []int{7}}, at("called")...))
	must(session.ToolResult(nexus.ToolResult{CallID: "c1", Error: "no timetable"}, at("failed")...))
	ctx, cancel := context.WithTimeout(context.Background(), must(time.ParseDuration(closeMs+"ms")))
	defer cancel()
	totals := must(recorder.Close(ctx))
	return map[string]any{
		"accepted": totals.Accepted, "duplicate": totals.Duplicate, "rejected": totals.Rejected, "pending": totals.Pending,
	}
}

func read(client *nexus.Client, sessionID string) map[string]any {
	ctx, page := context.Background(), nexus.PageOptions{}
	var bodies []string
	for row, err := range client.IterateSessionEvents(ctx, sessionID) {
		event := must(row, err)
		bodies = append(bodies, must(client.GetSpanContent(ctx, event.OperationID, event.SpanID)).Text)
	}
	traces := must(client.ListTraces(ctx, nexus.TraceFilter{OperationID: sessionID}, page))
	return map[string]any{
		"bodies":     bodies,
		"sessions":   len(must(client.ListSessions(ctx, nexus.SessionFilter{Query: sessionID}, page)).Data),
		"operations": len(must(client.ListOperations(ctx, nexus.OperationFilter{OperationID: sessionID}, page)).Data),
		"spans":      len(must(client.ListTraceSpans(ctx, traces.Data[0].TraceID, page)).Data),
	}
}

func main() {
	client, out := must(nexus.NewClient("", "")), json.NewEncoder(os.Stdout)
	if os.Args[1] == "record" {
		must(0, out.Encode(record(client, os.Args[2], os.Args[3], os.Args[4])))
	} else {
		must(0, out.Encode(read(client, os.Args[2])))
	}
}
