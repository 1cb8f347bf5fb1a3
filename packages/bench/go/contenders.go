package main

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/spool"
)

const (
	// busySessions is the conversations that a busy server has going at once.
	busySessions = 100
	batchSize    = 100
	// otelQueue holds a whole run, so that OpenTelemetry neither drops nor blocks.
	otelQueue = 1 << 18
)

// A contender records the events, and returns when it has flushed them.
type contender func(events []chat)

var contenders = map[string]func(sinkURL string) contender{
	"nexus-memory":            func(url string) contender { return recorderOver(nexus.NewMemorySpool(), url, 1) },
	"nexus-spool":             func(url string) contender { return recorderOver(must(spool.Open("spool.db")), url, busySessions) },
	"nexus-spool-one-session": func(url string) contender { return recorderOver(must(spool.Open("spool.db")), url, 1) },
	"otel":                    openTelemetry,
}

func recorderOver(store nexus.Spool, sinkURL string, sessions int) contender {
	recorder := must(nexus.NewRecorder(must(nexus.NewClient(sinkURL, "bench")), store, nexus.WithContentCapture(nexus.CaptureFull)))
	return func(events []chat) {
		var talks sync.WaitGroup
		for first := range sessions {
			talks.Go(func() {
				session := recorder.Session(fmt.Sprint("session-", first))
				for i := first; i < len(events); i += sessions {
					must(session.Message(nexus.Message{Role: events[i].Role, Content: events[i].Content}))
				}
			})
		}
		talks.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
		defer cancel()
		must(recorder.Flush(ctx))
	}
}

func openTelemetry(sinkURL string) contender {
	ctx := context.Background()
	exporter := must(otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(sinkURL+"/v1/traces")))
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter,
		sdktrace.WithMaxQueueSize(otelQueue), sdktrace.WithMaxExportBatchSize(batchSize), sdktrace.WithBlocking()))
	tracer := provider.Tracer("bench")
	return func(events []chat) {
		for _, event := range events {
			message := attribute.String("gen_ai.message", string(must(json.Marshal(event))))
			_, span := tracer.Start(ctx, "message.completed", trace.WithAttributes(attribute.String("session.id", "session-0"), message))
			span.End()
		}
		check(provider.ForceFlush(ctx))
	}
}
