package testkit

import (
	"context"
	"net/http"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Flaky fails with whatever Fault gives, and otherwise passes the batch on.
type Flaky struct {
	nexus.BatchSender
	Fault func(nexus.Batch) error
}

// SendBatch makes Flaky a sender.
func (f Flaky) SendBatch(ctx context.Context, batch nexus.Batch) (*nexus.EvidenceBatchResult, error) {
	if err := f.Fault(batch); err != nil {
		return nil, err
	}
	return f.BatchSender.SendBatch(ctx, batch)
}

// Unavailable is a 503 that asks for a wait.
func Unavailable(wait time.Duration) error {
	return &nexus.APIError{Code: "UNAVAILABLE", StatusCode: http.StatusServiceUnavailable, Retryable: true, RetryAfter: wait}
}

// Paused sends to a server that asks for a minute's rest.
var Paused = nexus.WithSender(Flaky{Fault: func(nexus.Batch) error { return Unavailable(time.Minute) }})
