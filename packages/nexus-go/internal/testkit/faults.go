package testkit

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Key is the API key of a client from Script.Client.
const Key = "test-secret-key"

// FaultServerURL starts the server of conformance/faults, once for each test program.
var FaultServerURL = sync.OnceValue(func() string {
	faultServer = startNode(RepoPath("conformance"), "faults/main.ts")
	return faultServer.readLine()
})

// faultServer is kept so that its input is not closed by the garbage collector.
var faultServer *node

// Script is a fault script that is playing.
type Script struct {
	URL     string
	SeenURL string `json:"seen_url"`
}

// Seen is what arrived at a script.
type Seen struct {
	Attempts, Open int
	Requests       []struct {
		Method, Target, Body string
		Segments             []string
		Query                map[string]any
		Headers              map[string]string
		GapMs                float64 `json:"gap_ms"`
	}
}

// Control makes a request to the fault server, and reads its reply unless into is nil.
func Control(method, url, script string, into any) {
	reply := Must(http.DefaultClient.Do(Must(http.NewRequest(method, url, strings.NewReader(script)))))
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		panic("the fault server refused " + script)
	}
	if into != nil {
		Check(json.NewDecoder(reply.Body).Decode(into))
	}
}

// Play installs steps, which are JSON objects with commas between them.
func Play(steps string) Script { return Forward("", steps) }

// Forward is Play with an upstream for the forward steps.
func Forward(upstream, steps string) (script Script) {
	if upstream != "" {
		upstream = `"upstream":"` + upstream + `",`
	}
	Control(http.MethodPost, FaultServerURL()+"/scripts", `{`+upstream+`"steps":[`+steps+`]}`, &script)
	return script
}

// Replace plays other steps at the same URL from now on.
func (s Script) Replace(steps string) {
	Control(http.MethodPut, s.SeenURL, `{"steps":[`+steps+`]}`, nil)
}

// Client makes a client for the script.
func (s Script) Client(options ...nexus.Option) *nexus.Client {
	return Must(nexus.NewClient(s.URL, Key, options...))
}

// Seen gives the requests so far.
func (s Script) Seen() (seen Seen) {
	Control(http.MethodGet, s.SeenURL, "", &seen)
	return seen
}

// Items gives the items of every batch so far, repeats included.
func (s Script) Items() (items []nexus.EvidenceItem) {
	for _, request := range s.Seen().Requests {
		var batch struct{ Items []nexus.EvidenceItem }
		Check(json.Unmarshal([]byte(request.Body), &batch))
		items = append(items, batch.Items...)
	}
	return items
}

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
