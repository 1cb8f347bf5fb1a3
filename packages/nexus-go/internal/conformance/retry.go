package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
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

func (d Driver) runRetry(in retryInput) (any, error) {
	script, err := d.install(in.Steps)
	if err != nil {
		return nil, err
	}
	value, err := in.call(script.URL)
	result := object{"value": value}
	if err != nil {
		if result, err = refusal(err); err != nil {
			return nil, err
		}
	}
	var seen json.RawMessage
	err = control(http.MethodGet, script.SeenURL, nil, &seen)
	result["seen"] = seen
	return result, err
}

type installedScript struct {
	URL     string
	SeenURL string `json:"seen_url"`
}

func (d Driver) install(steps any) (script installedScript, err error) {
	err = control(http.MethodPost, d.FaultServer+"/scripts", must(json.Marshal(object{"steps": steps})), &script)
	return script, err
}

func control(method, url string, body []byte, into any) error {
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the fault server answered %s", reply.Status)
	}
	return json.NewDecoder(reply.Body).Decode(into)
}

func (in retryInput) call(url string) (any, error) {
	options := []nexus.Option{
		nexus.WithMaxAttempts(in.MaxAttempts),
		nexus.WithTotalTimeout(time.Duration(in.TotalTimeoutMs) * time.Millisecond),
		nexus.WithRetryBase(time.Duration(in.RetryBaseMs) * time.Millisecond),
	}
	if in.Gzip {
		options = append(options, nexus.WithGzip())
	}
	client, err := nexus.NewClient(url+in.BasePath, string(in.APIKey), options...)
	if err != nil {
		return nil, err
	}
	ctx, operationID := context.Background(), string(in.OperationID)
	switch in.Call {
	case "batch":
		span, err := nexus.ReplayEventSpan(in.Event.event())
		if err != nil {
			return nil, err
		}
		return client.BatchReportMeteringEvidence(ctx, operationID, itemsOf(in.Keys, span))
	case "report":
		result, err := client.ReportReplayEvent(ctx, operationID, in.Event.event())
		return object{"duplicate": err == nil && result.Duplicate}, err
	case "list":
		page, err := client.ListSessionEvents(ctx, string(in.SessionID), nexus.PageOptions{})
		if err != nil {
			return nil, err
		}
		return object{"count": len(page.Data), "next_cursor": page.NextCursor}, nil
	case "content":
		content, err := client.GetSpanContent(ctx, operationID, string(in.SpanID))
		if err != nil {
			return nil, err
		}
		return object{"text": content.Text}, nil
	}
	return nil, fmt.Errorf("unknown call %s", in.Call)
}
