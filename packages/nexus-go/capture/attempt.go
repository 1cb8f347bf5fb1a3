package capture

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/apis"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/calls"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
)

// maxReadBytes bounds what the tap holds of one request or reply. It is far past what is kept, since
// a larger body must be read before its largest values can be left out.
const maxReadBytes = 4 * parts.MaxBodyBytes

// attempt is one request that may be worth recording.
type attempt struct {
	faults
	// call is nil for a look, and for a request that is not recorded after all.
	call        *calls.Call
	isLook      bool
	asksAStream bool
}

// begin records the request. It reads the body, and puts an equal one in its place.
func (a *attempt) begin(route apis.Route, request *http.Request) {
	if _, wasTold := a.tap.told.Load(nexus.CodeCaptureNoSession); wasTold && a.session == nil {
		return
	}
	if route.IsAmbiguous && strings.HasPrefix(request.Header.Get("Content-Type"), "multipart/") {
		return
	}
	body := parts.Read(readRequestBody(request))
	switch {
	case route.IsAmbiguous && (body == nil || !body.Value.Has("model") || body.Value.List("messages") == nil):
	case body == nil:
		a.tellOnce(nexus.CodeCaptureUnsupported, fmt.Sprintf("a model call was not recorded, since its request is not a JSON object of at most %d bytes", maxReadBytes))
	case a.session == nil:
		a.tellOnce(nexus.CodeCaptureNoSession, "a model call had no session; make it with a context from nexus.ContextWithSession")
	default:
		a.call, a.asksAStream = calls.Begin(a.session, a.tell, route, body, secretsOf(request)), body.Value.Get("stream") == true
	}
}

// secretsOf gives what an error might quote, and must not.
func secretsOf(request *http.Request) []string {
	secrets := []string{request.URL.RawQuery}
	for name, values := range request.Header {
		if slices.Contains([]string{"authorization", "x-api-key", "api-key"}, strings.ToLower(name)) {
			secrets = append(secrets, values...)
		}
	}
	return secrets
}

// readRequestBody gives the empty string if the body fails or is too large. It does not use GetBody,
// which may rewind the very reader that is about to be sent.
func readRequestBody(request *http.Request) string {
	original := request.Body
	if original == nil || original == http.NoBody || request.ContentLength > maxReadBytes {
		return ""
	}
	closeOriginal := sync.OnceValue(original.Close)
	// A cancelled call must not stay blocked on a pipe.
	defer context.AfterFunc(request.Context(), func() { _ = closeOriginal() })()
	var text strings.Builder
	text.Grow(int(max(0, request.ContentLength)))
	_, err := io.Copy(&text, io.LimitReader(original, maxReadBytes+1))
	read := strings.NewReader(text.String())
	switch {
	case err != nil:
		request.Body = readCloser{io.MultiReader(read, failingReader{err}), closeOriginal}
	case text.Len() > maxReadBytes:
		request.Body = readCloser{io.MultiReader(read, original), closeOriginal}
	default:
		// net/http sends a body that it knows to be in memory together with the headers.
		_, request.Body = closeOriginal(), io.NopCloser(read)
		return text.String()
	}
	return ""
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

func (a *attempt) fail(failure *calls.Failure) {
	if a.call != nil {
		a.call.End(calls.Ending{Failure: failure})
	}
}

// isStream allows for servers that give a stream no content type, or a wrong one.
func (a *attempt) isStream(response *http.Response) bool {
	kind := strings.ToLower(response.Header.Get("Content-Type"))
	return strings.HasPrefix(kind, "text/event-stream") || a.asksAStream && !strings.Contains(kind, "json")
}

// watch puts in the place of the reply's body one that records what passes.
func (a *attempt) watch(ctx context.Context, response *http.Response) {
	var w watcher
	isError := response.StatusCode >= http.StatusBadRequest
	switch {
	case a.isLook && response.StatusCode/100 == 2 && !a.isStream(response):
		w = &textWatcher{answer: func(reply *parts.Body) { calls.Look(a.session, a.tell, reply) }, end: func(calls.Ending) {}}
	case a.call == nil:
		return
	case isError:
		w = &errorWatcher{call: a.call, status: response.StatusCode}
	case a.isStream(response):
		w = newStreamWatcher(a.call)
	default:
		w = &textWatcher{answer: a.call.Answer, end: a.call.End}
	}
	relay := newRelay(ctx, a.faults, decompressing(response.Header.Get("Content-Encoding"), a.faults, &boundedWatcher{watcher: w, faults: a.faults}))
	switch {
	case response.Body == nil || response.Body == http.NoBody:
		relay.end(io.EOF)
	case isError:
		a.call.SettleBeforeRetry(func() { relay.end(errLeft) })
		response.Body = readAhead(watchBody(response.Body, relay), relay)
	default:
		response.Body = watchBody(response.Body, relay)
	}
}
