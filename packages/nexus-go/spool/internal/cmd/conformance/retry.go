package main

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

type retryInput struct {
	Steps          json.RawMessage
	Call           string
	Gzip           bool
	Keys           []text
	Event          eventInput
	BasePath       string `json:"base_path"`
	APIKey         text   `json:"api_key"`
	MaxAttempts    int    `json:"max_attempts"`
	TotalTimeoutMs int    `json:"total_timeout_ms"`
	RetryBaseMs    int    `json:"retry_base_ms"`
	OperationID    text   `json:"operation_id"`
	SessionID      text   `json:"session_id"`
	SpanID         text   `json:"span_id"`
}

func runRetry(in retryInput) object {
	script := install(in.Steps)
	result := orRefusal(func() object { return object{"value": in.call(script.URL)} })
	var seen json.RawMessage
	testkit.Control(http.MethodGet, script.SeenURL, "", &seen)
	result["seen"] = seen
	return result
}

func install(steps any) (script testkit.Script) {
	testkit.Control(http.MethodPost, os.Getenv("NEXUS_FAULT_SERVER")+"/scripts", string(must(json.Marshal(object{"steps": steps}))), &script)
	return script
}

func (in retryInput) call(url string) object {
	options := []nexus.Option{
		nexus.WithMaxAttempts(in.MaxAttempts),
		nexus.WithTotalTimeout(time.Duration(in.TotalTimeoutMs) * time.Millisecond),
		nexus.WithRetryBase(time.Duration(in.RetryBaseMs) * time.Millisecond),
	}
	if in.Gzip {
		options = append(options, nexus.WithGzip())
	}
	client := must(nexus.NewClient(url+in.BasePath, string(in.APIKey), options...))
	ctx, operationID := context.Background(), string(in.OperationID)
	switch in.Call {
	case "batch":
		return asObject(must(client.BatchReportMeteringEvidence(ctx, operationID, itemsOf(in.Keys, must(nexus.ReplayEventSpan(in.Event.event()))))))
	case "report":
		return object{"duplicate": must(client.ReportReplayEvent(ctx, operationID, in.Event.event())).Duplicate}
	case "list":
		page := must(client.ListSessionEvents(ctx, string(in.SessionID), nexus.PageOptions{}))
		return object{"count": len(page.Data), "next_cursor": page.NextCursor}
	case "content":
		return object{"text": must(client.GetSpanContent(ctx, operationID, string(in.SpanID))).Text}
	}
	panic("unknown call " + in.Call)
}
