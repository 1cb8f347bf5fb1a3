package main

import (
	"encoding/json"
	"log"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

const (
	builderRounds = 15
	// bytesPerSample makes a sample last some tens of milliseconds, whatever the payload's size.
	bytesPerSample = 10 << 20
)

type samples struct {
	Builder []float64 `json:"builder_ns"`
	Plain   []float64 `json:"plain_ns"`
}

func compareBuilder() map[string]samples {
	var messages [][]byte
	for _, message := range chats(100, "nxb") {
		messages = append(messages, must(json.Marshal(message)))
	}
	return map[string]samples{"chat": interleave(messages), "objects": interleave([][]byte{must(json.Marshal(smallObjects()))})}
}

func interleave(payloads [][]byte) (taken samples) {
	calls := bytesPerSample / len(payloads[0])
	nanosEach := func(work func([]byte)) float64 {
		start := time.Now()
		for i := range calls {
			work(payloads[i%len(payloads)])
		}
		return float64(time.Since(start)) / float64(calls)
	}
	for range builderRounds {
		taken.Builder = append(taken.Builder, nanosEach(build))
		taken.Plain = append(taken.Plain, nanosEach(validate))
	}
	return taken
}

func build(payload []byte) {
	must(nexus.ReplayEventSpan(nexus.ReplayEvent{
		SessionID: "support-session-42", EventID: "message-1", Sequence: 1,
		TraceID: "4bf92f3577b34da6a3ce929d0e0e4736", SpanID: "00f067aa0ba902b7",
		OccurredAt: "2026-09-13T12:00:00.123456Z", Type: "message.completed", Schema: "ai.chat.v1",
		ContentCapture: nexus.CaptureFull, Payload: payload,
	}))
}

func validate(payload []byte) {
	if !json.Valid(payload) {
		log.Fatal("the workload is not JSON")
	}
}
