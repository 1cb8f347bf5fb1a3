package nexus

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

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
