package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/calls"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// maxReadBytes bounds what the tap holds of one request or reply. It is far past what is kept, since
// a larger body must be read before its largest values can be left out.
const maxReadBytes = 4 * parts.MaxBodyBytes

// attempt is one request that may be worth recording.
type attempt struct {
	faults
	path modelapi.Path
	// call is nil for a retrieval, and for a request that is not recorded after all.
	call *calls.Call
	// release tells the recorder that the call is no longer open.
	release func()

	// mu keeps a recorder that closes apart from a reply that begins.
	mu    sync.Mutex
	relay *relay
}

func (a *attempt) caller(ctx context.Context) calls.Caller {
	return calls.Caller{Session: a.session, Report: a.faults.tell, Left: ctx.Done()}
}

// begin records the request. It reads the body, and puts an equal one in its place.
func (a *attempt) begin(request *http.Request, model string) {
	if _, wasTold := a.tap.told.Load(nexus.CodeCaptureNoSession); wasTold && a.session == nil {
		return
	}
	var body *parts.Body
	var value *jsontree.Object
	// A form may hold a large file, and is never JSON.
	if !strings.HasPrefix(request.Header.Get("Content-Type"), "multipart/") {
		if body = parts.Read(readRequestBody(request)); body != nil {
			value = body.Value
		}
	}
	api := a.path.API
	if !a.path.IsCall(value) {
		api = a.path.Otherwise
	}
	isReadable := body != nil || api != nil && api.IsPlain
	switch {
	case !isReadable && !a.path.IsCommon:
		a.tellOnce(nexus.CodeCaptureUnsupported, fmt.Sprintf("a model call was not recorded, since its request is not a JSON object of at most %d bytes", maxReadBytes))
	case !isReadable || api == nil:
	case a.session == nil:
		a.tellOnce(nexus.CodeCaptureNoSession, "a model call had no session; make it with a context from nexus.ContextWithSession")
	default:
		a.mu.Lock()
		defer a.mu.Unlock()
		a.release = a.session.AtClose(a.abandon)
		a.call = calls.Begin(a.caller(request.Context()), api, request, model, body)
	}
}

// abandon ends the call as if its caller had left.
func (a *attempt) abandon() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.relay != nil {
		a.relay.end(errLeft)
	} else if a.call != nil {
		a.call.End(endingFor(errLeft))
	}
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
	defer a.release()
	if a.call != nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.call.End(calls.Ending{Failure: failure})
	}
}

var (
	streamType = regexp.MustCompile(`^(?:text/event-stream|application/(?:x-ndjson|stream\+json))`)
	mediaType  = regexp.MustCompile(`^(?:audio/|image/|video/|application/octet-stream)`)
)

// isStream allows for servers that give a stream no content type, or a wrong one.
func (a *attempt) isStream(kind string) bool {
	return a.path.IsStream || streamType.MatchString(kind) || strings.HasPrefix(kind, binaryStream) ||
		a.call != nil && a.call.AsksForStream && !strings.Contains(kind, "json")
}

// watch puts in the place of the reply's body one that records what passes.
func (a *attempt) watch(ctx context.Context, response *http.Response) {
	var w watcher
	kind := strings.ToLower(response.Header.Get("Content-Type"))
	isError := response.StatusCode >= http.StatusBadRequest
	switch {
	case a.path.IsRetrieval && response.StatusCode/100 == 2:
		answer, ignore := func(reply *parts.Body) { calls.Retrieved(a.caller(ctx), a.path.API, reply) }, func(calls.Ending) {}
		if w = textWatcher(answer, ignore); a.isStream(kind) {
			w = (&streamWatcher{api: a.path.API, sawOutput: func() {}, began: func(func() *parts.Body) {}, answer: answer, end: ignore}).watch(kind)
		}
	case a.call == nil:
		return
	case isError:
		w = errorWatcher(a.call, response.StatusCode, providers.ErrorCode(response.Header))
	case a.call.API.IsPlain && mediaType.MatchString(kind):
		// Of a sound or an image, only its end is recorded.
		w = watcher{func([]byte) bool { return true }, func(cause error) { a.call.End(endingFor(cause)) }}
	case a.isStream(kind):
		w = (&streamWatcher{api: a.call.API, sawOutput: a.call.SawOutput, began: a.call.Began, answer: a.call.Finish, end: a.call.EndStream}).watch(kind)
	default:
		w = textWatcher(a.call.Answer, a.call.End)
	}
	w = decompressing(response.Header.Get("Content-Encoding"), a.faults, bounded(w, a.faults))
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.call != nil {
		a.call.SawStatus(response.StatusCode)
	}
	relay := newRelay(ctx, a.faults, w, a.release)
	switch a.relay = relay; {
	case response.Body == nil || response.Body == http.NoBody:
		relay.end(io.EOF)
	case isError:
		a.call.SettleBeforeRetry(func() { relay.end(errLeft) })
		response.Body = readAhead(watchBody(response.Body, relay), relay)
	default:
		response.Body = watchBody(response.Body, relay)
	}
}

// faults keeps trouble in recording away from the application's call, and tells its handler.
type faults struct {
	tap *tap
	// session is nil if the request has none.
	session recording.Session
}

func (f faults) tell(fault error) {
	// If the handler panics, there is nobody left to tell.
	defer func() { _ = recover() }()
	var known *nexus.APIError
	switch {
	case f.tap.onError != nil && errors.As(fault, &known):
		f.tap.onError(known)
	case f.session != nil:
		f.session.Report(fault)
	default:
		slog.Warn("nexus capture", "error", fault)
	}
}

func (f faults) tellOnce(code, message string) {
	if _, wasTold := f.tap.told.LoadOrStore(code, true); !wasTold {
		f.tell(&nexus.APIError{Code: code, Message: message})
	}
}

// guard runs a step of recording, which must not take the application down with it.
func (f faults) guard(step func()) {
	defer func() {
		if panicked := recover(); panicked != nil {
			f.tell(&nexus.APIError{Code: nexus.CodeCaptureUnsupported, Message: fmt.Sprint("part of a model call was not recorded: ", panicked)})
		}
	}()
	step()
}
