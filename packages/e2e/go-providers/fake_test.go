package providers

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const (
	apiKey = "sk-test-0123456789"
	answer = "The ferry leaves at 9:40."
)

// A reply of each API, by the last segment of its path.
var wholeReplies = map[string]string{
	"completions": `{"id":"c1","object":"chat.completion","model":"m","choices":[{"index":0,"message":{"role":"assistant","content":"` + answer + `"},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":4}}`,
	"responses":   `{"id":"r1","object":"response","model":"m","status":"completed","output":[{"type":"message","id":"m1","role":"assistant","content":[{"type":"output_text","text":"` + answer + `"}]}],"usage":{"input_tokens":9,"output_tokens":4}}`,
	"messages":    `{"id":"m1","type":"message","role":"assistant","model":"m","content":[{"type":"text","text":"` + answer + `"}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":4}}`,
}

// The same replies as frames. The third frame of each has the first output at the latest.
var streamedReplies = map[string][]string{
	"completions": {
		`{"id":"c1","model":"m","choices":[{"index":0,"delta":{"role":"assistant"}}]}`,
		`{"id":"c1","model":"m","choices":[{"index":0,"delta":{"content":""}}]}`,
		`{"id":"c1","model":"m","choices":[{"index":0,"delta":{"content":"` + answer + `"}}]}`,
		`{"id":"c1","model":"m","choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":4}}`,
		`[DONE]`,
	},
	"responses": {
		`{"type":"response.created","response":{"id":"r1","model":"m","status":"in_progress","output":[]}}`,
		`{"type":"response.output_item.added","output_index":0,"item":{"type":"message","id":"m1","role":"assistant","content":[]}}`,
		`{"type":"response.output_text.delta","output_index":0,"delta":"` + answer + `"}`,
		`{"type":"response.completed","response":` + wholeReplies["responses"] + `}`,
	},
	"messages": {
		`{"type":"message_start","message":{"id":"m1","type":"message","role":"assistant","model":"m","content":[],"usage":{"input_tokens":9}}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"` + answer + `"}}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":4}}`,
		`{"type":"message_stop"}`,
	},
}

// framesToFirstOutput is how much of a stream is sent before it misbehaves.
const framesToFirstOutput = 3

// exchange is one request to the fake provider.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	body    string
	// attempt counts from 1.
	attempt int
}

func (e exchange) api() string {
	return e.request.URL.Path[strings.LastIndex(e.request.URL.Path, "/")+1:]
}
func (e exchange) isStreamed() bool { return strings.Contains(e.body, `"stream":true`) }

func (e exchange) json(status int, body string) {
	e.Header().Set("Content-Type", "application/json")
	e.Header().Set("Retry-After-Ms", "1")
	e.WriteHeader(status)
	io.WriteString(e, body)
}

func (e exchange) frames(frames ...string) {
	e.Header().Set("Content-Type", "text/event-stream")
	for _, frame := range frames {
		var named struct{ Type string }
		if json.Unmarshal([]byte(frame), &named) == nil && named.Type != "" {
			fmt.Fprintf(e, "event: %s\n", named.Type)
		}
		fmt.Fprintf(e, "data: %s\n\n", frame)
		e.ResponseWriter.(http.Flusher).Flush()
	}
}

func (e exchange) beginStream() { e.frames(streamedReplies[e.api()][:framesToFirstOutput]...) }

func (e exchange) answer() {
	if e.isStreamed() {
		e.frames(streamedReplies[e.api()]...)
	} else {
		e.json(http.StatusOK, wholeReplies[e.api()])
	}
}

// fakeProvider answers on loopback, and keeps what it is sent.
type fakeProvider struct {
	url      string
	mu       sync.Mutex
	requests []receivedRequest
}

type receivedRequest struct {
	target, body string
	header       http.Header
}

func startProvider(t *testing.T, play func(exchange)) *fakeProvider {
	p := &fakeProvider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		p.mu.Lock()
		p.requests = append(p.requests, receivedRequest{r.RequestURI, string(body), r.Header})
		attempt := len(p.requests)
		p.mu.Unlock()
		play(exchange{w, r, string(body), attempt})
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// take gives the requests so far, and starts counting again.
func (p *fakeProvider) take() (requests []receivedRequest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	requests, p.requests = p.requests, nil
	return requests
}
