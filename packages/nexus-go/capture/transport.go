// Package capture records calls to a model at the HTTP boundary, streamed or not. Give a provider's
// client an http.Client with [Transport], and make each call with a context from [nexus.ContextWithSession].
package capture

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/calls"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// redirectWait is far more than a client takes to follow a redirect.
const redirectWait = time.Second

var errNoReply = errors.New("the transport gave no reply")

// An Option configures [Transport].
type Option func(*tap)

// WithOnError hears of anything that could not be recorded. It may be called from several goroutines
// at once, and a panic in it is dropped. Without it, faults go to the session's recorder, and a call
// with no session is logged through log/slog.
func WithOnError(onError func(*nexus.APIError)) Option { return func(t *tap) { t.onError = onError } }

// Transport gives a RoundTripper that sends through base, or if that is nil through what
// http.DefaultTransport is now, so the result may itself become http.DefaultTransport.
// It records each model call into the session of the request's context, and passes all else untouched.
// The caller gets the same reply and errors as from base: a fault in recording never fails a call.
func Transport(base http.RoundTripper, options ...Option) http.RoundTripper {
	if base == nil {
		base = http.DefaultTransport
	}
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

// CloseIdleConnections lets http.Client's method of that name reach the base.
func (t *tap) CloseIdleConnections() { (&http.Client{Transport: t.base}).CloseIdleConnections() }

func (t *tap) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL == nil || request.Context().Value(tappedKey{}) != nil {
		return t.base.RoundTrip(request)
	}
	sent := request.WithContext(context.WithValue(request.Context(), tappedKey{}, true))
	if earlier, isFollowed := t.redirected.LoadAndDelete(request.Response); isFollowed {
		return t.send(earlier.(*attempt), request, sent)
	}
	path, model := providers.Find(request)
	if tape := recording.TapeFrom(request.Context()); tape != nil {
		return t.play(tape, path, request)
	}
	a := &attempt{faults: faults{t, recording.From(request.Context())}, path: path, release: func() {}}
	switch {
	case path.IsCall != nil:
		a.guard(func() { a.begin(sent, model) })
	case path.IsRetrieval && a.session != nil:
	case path.IsUnreadable:
		a.tellOnce(nexus.CodeCaptureUnsupported, "a model call over a WebSocket was not recorded; record its messages with the session's own methods")
		fallthrough
	default:
		return t.base.RoundTrip(request)
	}
	return t.send(a, request, sent)
}

func (t *tap) send(a *attempt, request, sent *http.Request) (*http.Response, error) {
	hasReturned := false
	defer func() {
		// The base is panicking, and the recorder must not keep the call open for ever.
		if !hasReturned {
			a.guard(func() { a.fail(calls.ConnectionFailure(errNoReply)) })
		}
	}()
	response, err := t.base.RoundTrip(sent)
	hasReturned = true
	if response != nil && response.Request == sent {
		response.Request = request
	}
	a.guard(func() {
		switch {
		case err != nil:
			a.fail(calls.ConnectionFailure(err))
		case response == nil:
			a.fail(calls.ConnectionFailure(errNoReply))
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

// play hands a tape each request that is about a model, also one that cannot be read, and sends on the rest.
func (t *tap) play(tape recording.Tape, path modelapi.Path, request *http.Request) (*http.Response, error) {
	isAboutModel := path.IsCall != nil || path.IsRetrieval || path.IsUnreadable
	if path.IsCall != nil && path.IsCommon {
		request = request.WithContext(request.Context())
		body := jsontree.ParseObject(readRequestBody(request))
		isAboutModel = body != nil && path.IsCall(body)
	}
	if isAboutModel {
		return tape.RoundTrip(request)
	}
	return t.base.RoundTrip(request)
}

// HTTPClient is what AWS's clients send through. An *http.Client is one too.
type HTTPClient interface {
	Do(*http.Request) (*http.Response, error)
}

// WrapHTTPClient puts a tap, as [Transport] makes, in front of base, whose timeouts and pool stay in use.
// For Bedrock, wrap the client that the AWS SDK has made:
//
//	bedrockruntime.NewFromConfig(config, func(o *bedrockruntime.Options) {
//		o.HTTPClient = capture.WrapHTTPClient(o.HTTPClient)
//	})
//
// A nil base is http.DefaultClient.
func WrapHTTPClient(base HTTPClient, options ...Option) HTTPClient {
	if base == nil {
		base = http.DefaultClient
	}
	return sendFunc(Transport(sendFunc(base.Do), options...).RoundTrip)
}

// sendFunc is both an HTTPClient and an http.RoundTripper.
type sendFunc func(*http.Request) (*http.Response, error)

func (send sendFunc) Do(request *http.Request) (*http.Response, error) { return send(request) }

func (send sendFunc) RoundTrip(request *http.Request) (*http.Response, error) { return send(request) }
