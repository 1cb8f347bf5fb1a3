// Package capture records calls to a model at the HTTP boundary: OpenAI chat completions, OpenAI
// responses and Anthropic messages, streamed or not. Give a provider's client an http.Client with
// [Transport], and make each call with a context from [nexus.ContextWithSession].
package capture

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/apis"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/calls"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
)

// redirectWait is far more than a client takes to follow a redirect.
const redirectWait = time.Second

// An Option configures [Transport].
type Option func(*tap)

// WithOnError hears of anything that could not be recorded. It may be called from several goroutines
// at once, and a panic in it is dropped. Without it, faults go to the session's recorder, and a call
// with no session is logged through log/slog.
func WithOnError(onError func(*nexus.APIError)) Option { return func(t *tap) { t.onError = onError } }

// Transport gives a RoundTripper that sends through base, or http.DefaultTransport if that is nil.
// It records each model call into the session of the request's context, and passes all else untouched.
// The caller gets the same reply and errors as from base: a fault in recording never fails a call.
func Transport(base http.RoundTripper, options ...Option) http.RoundTripper {
	t := &tap{base: base}
	for _, option := range options {
		option(t)
	}
	return t
}

type tap struct {
	base    http.RoundTripper
	onError func(*nexus.APIError)
	// told has the codes of faults that would be the same at every call.
	told sync.Map
	// redirected has, by the reply that redirects it, each attempt that the client may go on with.
	redirected sync.Map
}

// tappedKey marks the context of a request that a tap records, for any other tap under it.
type tappedKey struct{}

func (t *tap) sender() http.RoundTripper {
	if t.base == nil {
		return http.DefaultTransport
	}
	return t.base
}

// CloseIdleConnections lets http.Client's method of that name reach the base.
func (t *tap) CloseIdleConnections() { (&http.Client{Transport: t.sender()}).CloseIdleConnections() }

func (t *tap) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL == nil || request.Context().Value(tappedKey{}) != nil {
		return t.sender().RoundTrip(request)
	}
	sent := request.WithContext(context.WithValue(request.Context(), tappedKey{}, true))
	if earlier, isFollowed := t.redirected.LoadAndDelete(request.Response); isFollowed {
		return t.send(earlier.(*attempt), request, sent)
	}
	a := &attempt{faults: faults{t, ambient.From(request.Context())}}
	switch route := apis.FindRoute(cmp.Or(request.Method, http.MethodGet), request.URL.EscapedPath()); {
	case route.API != nil:
		a.guard(func() { a.begin(route, sent) })
	case route.IsLook && a.session != nil:
		a.isLook = true
	case route.IsUnreadable:
		a.tellOnce(nexus.CodeCaptureUnsupported, "a model call was not recorded; the tap reads OpenAI's chat completions and responses, and Anthropic's messages")
		fallthrough
	default:
		return t.sender().RoundTrip(request)
	}
	return t.send(a, request, sent)
}

func (t *tap) send(a *attempt, request, sent *http.Request) (*http.Response, error) {
	response, err := t.sender().RoundTrip(sent)
	if response != nil && response.Request == sent {
		response.Request = request
	}
	a.guard(func() {
		switch {
		case err != nil:
			a.fail(calls.ConnectionFailure(err))
		case response == nil:
			// http.Client tells of a base that gives neither.
		case response.StatusCode/100 == 3 && response.Header.Get("Location") != "":
			t.awaitRedirect(a, response)
		default:
			a.watch(request.Context(), response)
		}
	})
	return response, err
}

// awaitRedirect keeps a redirected request one call, as it is in the other SDKs.
func (t *tap) awaitRedirect(a *attempt, response *http.Response) {
	t.redirected.Store(response, a)
	failure := calls.ProviderFailure("", response.StatusCode)
	time.AfterFunc(redirectWait, func() {
		if t.redirected.CompareAndDelete(response, a) {
			a.guard(func() { a.fail(failure) })
		}
	})
}
