package nexus_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func through(transport roundTripper) nexus.Option {
	return nexus.WithHTTPClient(&http.Client{Transport: transport})
}

const emptyPage = `{"json":{"data":[],"next_cursor":""}}`

func TestBadSettingsAreRefusedWithoutQuotingThem(t *testing.T) {
	t.Setenv("NEXUS_BASE_URL", "")
	t.Setenv("NEXUS_API_KEY", "")
	const good = "https://nexus.example"
	refused := func(baseURL, key string, options ...nexus.Option) {
		t.Helper()
		_, err := nexus.NewClient(baseURL, key, options...)
		nt.Equal(t, strings.Contains(nt.WantCode(t, err, nexus.CodeConfigInvalid).Error(), "secret"), false)
	}
	for _, baseURL := range []string{"", "nexus.example", "ftp://nexus.example", "https://", "https://me:secret@nexus.example", good + "?secret", good + "#secret"} {
		refused(baseURL, "key")
	}
	for _, key := range []string{"", "secret\n", " secret", "sécret"} {
		refused(good, key)
	}
	for _, option := range []nexus.Option{nexus.WithEnvironment("a\r\nb"), nexus.WithMaxAttempts(0), nexus.WithTotalTimeout(0), nexus.WithRetryBase(-1)} {
		refused(good, "key", option)
	}
}

func TestSettingsFallBackToTheEnvironment(t *testing.T) {
	script := nt.Play(emptyPage)
	t.Setenv("NEXUS_BASE_URL", script.URL+"/team/replay/")
	t.Setenv("NEXUS_API_KEY", "from-env")
	t.Setenv("NEXUS_ENVIRONMENT", "staging")
	nt.Must(nt.Must(nexus.NewClient("", "")).ListSessions(t.Context(), nexus.SessionFilter{}, nexus.PageOptions{}))
	request := script.Seen().Requests[0]
	nt.Equal(t, request.Target, "/team/replay/v1/metering/sessions")
	nt.Equal(t, request.Headers["authorization"], "Bearer from-env")
	nt.Equal(t, request.Headers["x-nexus-environment"], "staging")
}

func TestTheKeyIsNeverPrinted(t *testing.T) {
	client := nt.Play(`{"status":401,"json":{"code":"UNAUTHENTICATED","message":"bad \u001b[2J ` + nt.Key + `","request_id":"r1"}}`).Client()
	_, err := client.Do(t.Context(), http.MethodGet, "/healthz", nexus.Request{})
	failure := nt.WantCode(t, err, "UNAUTHENTICATED")
	nt.Equal(t, *failure, nexus.APIError{Code: "UNAUTHENTICATED", Message: "bad  [2J [key]", StatusCode: 401, RequestID: "r1"})
	for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
		nt.Equal(t, strings.Contains(fmt.Sprintf(verb+verb, client, *client), nt.Key), false)
	}
}

func TestANetworkErrorDoesNotNameTheSession(t *testing.T) {
	_, err := nt.Play(`{"drop":"reset"}`).Client(nexus.WithMaxAttempts(1)).ListSessionEvents(t.Context(), "private-id", nexus.PageOptions{})
	failure := nt.WantCode(t, err, nexus.CodeNetworkError)
	nt.Equal(t, strings.Contains(fmt.Sprint(failure, failure.Err), "private-id"), false)
}

func TestCancellingEndsARequestAReadAndAWait(t *testing.T) {
	for _, step := range []string{`{"drop":"stall"}`, `{"ack":true,"end":"stall"}`, `{"status":503,"headers":{"retry-after":"3000"}}`} {
		script := nt.Play(step)
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error)
		go func() {
			_, err := script.Client(nexus.WithTotalTimeout(time.Hour)).ReportReplayEvent(ctx, "op", nt.Event(1))
			done <- err
		}()
		nt.Eventually(t, "the request", func() bool { return script.Seen().Attempts == 1 })
		cancel()
		nt.Equal(t, errors.Is(nt.WantCode(t, <-done, nexus.CodeCancelled), context.Canceled), true)
		nt.Eventually(t, "the connection to be released", func() bool { return script.Seen().Open == 0 })
	}
}

func TestTheCallersDeadlineIsATimeout(t *testing.T) {
	_, err := nt.Play(`{"drop":"stall"}`).Client().ReportReplayEvent(nt.Within(t, 50*time.Millisecond), "op", nt.Event(1))
	nt.Equal(t, errors.Is(nt.WantCode(t, err, nexus.CodeTimeout), context.DeadlineExceeded), true)
}

func TestAnEgressProxyCanBeInjected(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "%q", r.URL) }))
	defer proxy.Close()
	own := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(nt.Must(url.Parse(proxy.URL)))}}
	script := nt.Play(`{"status":404}`)
	reply := nt.Must(script.Client(nexus.WithHTTPClient(own)).Do(t.Context(), http.MethodGet, "/healthz", nexus.Request{Query: url.Values{"a": {"b c"}}}))
	nt.Equal(t, string(reply), `"`+script.URL+`/healthz?a=b%20c"`)
	nt.Equal(t, own.CheckRedirect == nil, true)
}

func TestBadArgumentsAreRefusedBeforeAnyRequest(t *testing.T) {
	script, ctx := nt.Play(emptyPage), t.Context()
	client := script.Client()
	refused := func(_ any, err error) {
		t.Helper()
		nt.WantCode(t, err, nexus.CodeRequestInvalid)
	}
	refused(client.ReportReplayEvent(ctx, "..", nt.Event(1)))
	refused(client.ReportReplayEvent(ctx, "op", nt.Event(1), nexus.WithCustomerAccountID(" acme")))
	refused(client.ReportSpan(ctx, "op", nexus.Span{Name: "\xff"}))
	refused(client.PutOperation(ctx, "op", nexus.OperationFields{Status: "\xff"}))
	refused(client.ListSessionEvents(ctx, "", nexus.PageOptions{}))
	refused(client.ListTraceSpans(ctx, "../x", nexus.PageOptions{}))
	refused(client.GetSpanContent(ctx, "op", "../x"))
	refused(client.Do(ctx, http.MethodGet, "healthz", nexus.Request{}))
	refused(client.Do(ctx, http.MethodGet, "/", nexus.Request{Header: http.Header{"A": {"b\nc"}}}))
	nt.Equal(t, script.Seen().Attempts, 0)
}

func TestIteratingStopsAtACursorThatDoesNotAdvance(t *testing.T) {
	script := nt.Play(`{"json":{"data":[],"next_cursor":"same"}}`)
	var last error
	for _, last = range script.Client().IterateSessionEvents(t.Context(), "s") {
	}
	nt.WantCode(t, last, nexus.CodeResponseInvalid)
	nt.Equal(t, script.Seen().Attempts, 2)
}
