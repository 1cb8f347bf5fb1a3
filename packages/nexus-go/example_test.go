package nexus_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

func ExampleReplayEventSpan() {
	span, err := nexus.ReplayEventSpan(nexus.ReplayEvent{
		SessionID: "refund-7", EventID: "issued", Sequence: 1,
		TraceID: "4bf92f3577b34da6a3ce929d0e0e4736", SpanID: "00f067aa0ba902b7",
		OccurredAt: "2026-01-31T09:30:00Z", Type: "refund.issued", Schema: "acme.refund.v1",
		ContentCapture: nexus.CaptureFull, Payload: json.RawMessage(`{"amount": 42.10}`),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(span.SpanKey, span.OutputPreview)
	// Output: replay:issued {"amount": 42.10}
}

func ExampleAPIError() {
	_, err := nexus.ToJSONValue(map[string][]string{"replies": {"fine", "cut \xf0\x9f"}})
	var refusal *nexus.APIError
	if errors.As(err, &refusal) {
		fmt.Println(refusal.Code, refusal.Reason, refusal.Path)
	}
	// Output: REPLAY_EVENT_INVALID payload_unicode /payload/replies/1
}

func ExampleValidateEvidenceAck() {
	reply := []byte(`{"acknowledgements":[{"event_key":"a","accepted":true}],"accepted_count":1}`)
	_, err := nexus.ValidateEvidenceAck([]string{"a", "b"}, reply)
	fmt.Println(err)
	// Output: EVIDENCE_ACK_INVALID: the acknowledgement leaves out an event key
}

func ExampleRecorder() {
	client, err := nexus.NewClient("", "") // From NEXUS_BASE_URL and NEXUS_API_KEY.
	if err != nil {
		log.Fatal(err)
	}
	recorder, err := nexus.NewRecorder(client, nexus.NewMemorySpool(), nexus.WithContentCapture(nexus.CaptureFull))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := recorder.Session("support-42").Message(nexus.Message{Role: "user", Content: "Where is my bag?"}); err != nil {
		log.Fatal(err)
	}
	result, err := recorder.Close(context.Background())
	fmt.Println(result.Accepted, result.Pending, err)
}
