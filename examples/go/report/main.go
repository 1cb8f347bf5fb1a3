// Reports one event without a recorder, and reads its session back. A second run is a duplicate.
// Set NEXUS_BASE_URL and NEXUS_API_KEY.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

func main() {
	ctx := context.Background()
	client, err := nexus.NewClient("", "")
	if err != nil {
		log.Fatal(err)
	}
	report, err := client.ReportReplayEvent(ctx, "refund-run-7", nexus.ReplayEvent{
		SessionID: "refund-7", EventID: "issued", Sequence: 1,
		TraceID: "4bf92f3577b34da6a3ce929d0e0e4736", SpanID: "00f067aa0ba902b7",
		OccurredAt: "2026-01-31T09:30:00Z", Type: "refund.issued", Schema: "acme.refund.v1",
		ContentCapture: nexus.CaptureFull, Payload: json.RawMessage(`{"amount": 42.10}`),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("duplicate:", report.Duplicate)

	for event, err := range client.IterateSessionEvents(ctx, "refund-7") {
		if err != nil {
			log.Fatal(err)
		}
		content, err := client.GetSpanContent(ctx, event.OperationID, event.SpanID)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(event.Replay.Type, content.Text)
	}
}
