package capture_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

const (
	question = `{"model":"m","messages":[{"role":"user","content":"When is the ferry?"}]}`
	reply    = `{"choices":[{"message":{"role":"assistant","content":"At 9:40."},"finish_reason":"stop"}]}`
	frame    = `data: {"choices":[{"delta":{"content":"At 9:40."}}]}` + "\n\n"
	answered = "message.completed model.requested message.completed model.completed:stop"
)

// provider answers in the same process.
type provider func(*http.Request) (*http.Response, error)

func (p provider) RoundTrip(request *http.Request) (*http.Response, error) { return p(request) }

// replying gives one reply. The headers are names and values, in turn.
func replying(status int, body io.Reader, headers ...string) provider {
	return func(*http.Request) (*http.Response, error) {
		closer, isCloser := body.(io.ReadCloser)
		if !isCloser {
			closer = io.NopCloser(body)
		}
		response := &http.Response{StatusCode: status, Header: http.Header{}, Body: closer}
		for pair := range slices.Chunk(headers, 2) {
			response.Header.Set(pair[0], pair[1])
		}
		return response, nil
	}
}

var answering provider = func(request *http.Request) (*http.Response, error) {
	return replying(http.StatusOK, strings.NewReader(reply))(request)
}

func streaming(body io.Reader, headers ...string) provider {
	return replying(http.StatusOK, body, append(headers, "Content-Type", "text/event-stream")...)
}

func chatRequest(ctx context.Context, session *nexus.Session, body io.Reader) *http.Request {
	return nt.Must(http.NewRequestWithContext(nexus.ContextWithSession(ctx, session), http.MethodPost, "https://provider.test/v1/chat/completions", body))
}

func send(ctx context.Context, tap http.RoundTripper, session *nexus.Session) *http.Response {
	return nt.Must(tap.RoundTrip(chatRequest(ctx, session, strings.NewReader(question))))
}

func readAll(response *http.Response) string {
	defer response.Body.Close()
	return string(nt.Must(io.ReadAll(response.Body)))
}

var finish = regexp.MustCompile(`"finish":"(\w+)"`)

// outline names each event, and how a call finished.
func outline(recorder *nexustest.Recorder) string {
	var names []string
	for _, event := range recorder.Events() {
		if match := finish.FindStringSubmatch(event.Span.AttributesJSON); match != nil {
			event.Type += ":" + match[1]
		}
		names = append(names, event.Type)
	}
	return strings.Join(names, " ")
}

// repeating is a reader with no end.
type repeating byte

func (r repeating) Read(into []byte) (int, error) {
	return copy(into, bytes.Repeat([]byte{byte(r)}, len(into))), nil
}
