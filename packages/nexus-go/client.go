package nexus

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

// Client has one method for each route. Each retries what is safe to retry, and fails with an
// [*APIError]. It is safe for concurrent use.
type Client struct {
	baseURL string
	// A function, so that no way of printing a client can show the key.
	apiKey      func() string
	environment string
	policy      transport.Policy
	gzip        bool
	http        *http.Client
}

// Authorize sets the headers that name the client's key and environment, for another transport.
func (c *Client) Authorize(header http.Header) {
	header.Set("Authorization", "Bearer "+c.apiKey())
	if c.environment != "" {
		header.Set("X-Nexus-Environment", c.environment)
	}
}

// Request is the optional part of a call to [Client.Do].
type Request struct {
	Query  url.Values
	Header http.Header
	Body   json.RawMessage
}

// Do calls any path under the base URL, such as /healthz, and gives its JSON, or nil for an empty
// reply. The path must be escaped already. Do checks no acknowledgement, so report through the
// typed methods.
func (c *Client) Do(ctx context.Context, method, path string, request Request) (json.RawMessage, error) {
	if !strings.HasPrefix(path, "/") {
		return nil, invalidRequest(`the path must start with "/"`)
	}
	header := http.Header{}
	for name, values := range request.Header {
		for _, value := range values {
			if !isHeaderValue(value) {
				return nil, invalidRequest("a header " + headerRule)
			}
			header.Add(name, value)
		}
	}
	var reply json.RawMessage
	err := c.exchange(ctx, call{
		method: method,
		target: withQuery(path, request.Query),
		header: header,
		// net/http may still be reading the body after a cancelled call has returned.
		body: [][]byte{bytes.Clone(request.Body)},
		parse: func(text string) error {
			if text == "" {
				return nil
			}
			if reply = json.RawMessage(text); !json.Valid(reply) {
				return errors.New("is not valid JSON")
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	return reply, nil
}

// withQuery leaves out empty values.
func withQuery(path string, query url.Values) string {
	given := url.Values{}
	for name, values := range query {
		for _, value := range values {
			if value != "" {
				given.Add(name, value)
			}
		}
	}
	if len(given) == 0 {
		return path
	}
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	return path + separator + strings.ReplaceAll(given.Encode(), "+", "%20")
}

const apiPrefix = "/v1/metering"

func checkScope(operationID, customer string) error {
	if err := protocol.CheckOperationID(operationID); err != nil {
		return coded(CodeRequestInvalid, err)
	}
	return coded(CodeRequestInvalid, protocol.CheckCustomer(customer))
}

// operationTarget escapes the ID as one segment. url.JoinPath would resolve an ID such as a/../b.
func operationTarget(operationID, suffix, customer string) (string, error) {
	if err := checkScope(operationID, customer); err != nil {
		return "", err
	}
	segment := strings.ReplaceAll(url.QueryEscape(operationID), "+", "%20")
	return withQuery(apiPrefix+"/operations/"+segment+suffix, url.Values{"customer_account_id": {customer}}), nil
}

// An Option configures [NewClient].
type Option func(*Client)

// WithEnvironment makes the server refuse a key of any other environment. It falls back to
// NEXUS_ENVIRONMENT.
func WithEnvironment(name string) Option { return func(c *Client) { c.environment = name } }

// WithTotalTimeout sets the one deadline for a call's attempts, its waits and the last byte of its
// reply. The default is 30 seconds.
func WithTotalTimeout(timeout time.Duration) Option {
	return func(c *Client) { c.policy.TotalTimeout = timeout }
}

// WithMaxAttempts sets how often a call is tried. The default is 4.
func WithMaxAttempts(attempts int) Option { return func(c *Client) { c.policy.MaxAttempts = attempts } }

// WithRetryBase sets the first wait between attempts, which then doubles. The default is 200 ms.
func WithRetryBase(wait time.Duration) Option { return func(c *Client) { c.policy.RetryBase = wait } }

// WithGzip compresses request bodies.
func WithGzip() Option { return func(c *Client) { c.gzip = true } }

// WithHTTPClient sends through a client of your own, for a proxy, private certificates or a test.
// It is not changed, and redirects are still not followed.
func WithHTTPClient(client *http.Client) Option { return func(c *Client) { c.http = client } }

// NewClient makes a client. An empty baseURL or apiKey falls back to NEXUS_BASE_URL or
// NEXUS_API_KEY. A path prefix in baseURL is kept. It fails with CONFIG_INVALID.
func NewClient(baseURL, apiKey string, options ...Option) (*Client, error) {
	baseURL = cmp.Or(baseURL, os.Getenv("NEXUS_BASE_URL"))
	apiKey = cmp.Or(apiKey, os.Getenv("NEXUS_API_KEY"))
	c := &Client{
		baseURL: strings.TrimRight(baseURL, "/"),
		apiKey:  func() string { return apiKey },
		policy:  transport.DefaultPolicy,
	}
	for _, option := range options {
		option(c)
	}
	c.environment = cmp.Or(c.environment, os.Getenv("NEXUS_ENVIRONMENT"))
	switch {
	case baseURL == "":
		return nil, invalidConfig("the base URL is missing: pass it, or set NEXUS_BASE_URL")
	case !isBaseURL(baseURL):
		return nil, invalidConfig("the base URL must be an http or https URL with no credentials or query")
	case apiKey == "":
		return nil, invalidConfig("the API key is missing: pass it, or set NEXUS_API_KEY")
	case !isHeaderValue(apiKey):
		return nil, invalidConfig("the API key " + headerRule)
	case !isHeaderValue(c.environment):
		return nil, invalidConfig("the environment " + headerRule)
	}
	if err := c.policy.Check(); err != nil {
		return nil, coded(CodeConfigInvalid, err)
	}
	own := *cmp.Or(c.http, &http.Client{Transport: defaultTransport()})
	own.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c.http = &own
	return c, nil
}

// idleConnections covers the requests that several recorders have in flight. With net/http's two,
// the others would each pay for a new connection.
const idleConnections = 2 * transport.MaxRequests

// defaultTransport keeps what the program has set on http.DefaultTransport, proxy variables included.
func defaultTransport() http.RoundTripper {
	standard, ok := http.DefaultTransport.(*http.Transport)
	if !ok {
		return http.DefaultTransport
	}
	own := standard.Clone()
	own.MaxIdleConnsPerHost = idleConnections
	return own
}

// isBaseURL allows no credentials, query or fragment, since routes are appended to it.
func isBaseURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") &&
		parsed.Hostname() != "" && parsed.User == nil && !strings.ContainsAny(text, "?# ")
}

const headerRule = "must be printable ASCII, with no space or line break around it"

func isHeaderValue(value string) bool {
	return value == strings.TrimSpace(value) && !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' })
}

// A CallOption scopes a call, or a [Session].
type CallOption func(*callSettings)

type callSettings struct{ customer string }

// WithCustomerAccountID names the customer: on a write, the one that a new operation is bound to
// for good; on a read, a filter.
func WithCustomerAccountID(id string) CallOption { return func(s *callSettings) { s.customer = id } }

func customerOf(options []CallOption) string {
	var settings callSettings
	for _, option := range options {
		option(&settings)
	}
	return settings.customer
}
