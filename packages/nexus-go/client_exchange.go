package nexus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

const (
	// maxErrorBytes is generous: our errors are a line long, and anything bigger is a proxy's page.
	maxErrorBytes = 64 << 10
	// errorBodyTimeout keeps a stalled error body from using up the time left for retries.
	errorBodyTimeout = time.Second
)

type call struct {
	method string
	// target is the path and query, already escaped, to go after the base URL.
	target string
	header http.Header
	// body is sent piece after piece, so that a batch is never copied into one.
	body [][]byte
	// once leaves retries to the caller.
	once bool
	// An unusable 2xx reply to a report proves nothing either way, so it is tried again.
	isReport bool
	// parse takes the result from a 2xx body. Its error completes a sentence about the reply.
	parse func(text string) error
}

func sizeOf(pieces [][]byte) (size int) {
	for _, piece := range pieces {
		size += len(piece)
	}
	return size
}

// exchange makes a call: the same bytes on every attempt, and one deadline over all of them.
func (c *Client) exchange(ctx context.Context, call call) error {
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {"nexus-go/" + Version}}
	c.Authorize(header)
	if sizeOf(call.body) > 0 {
		header.Set("Content-Type", "application/json")
		if c.gzip {
			header.Set("Content-Encoding", "gzip")
			call.body = [][]byte{transport.Gzip(call.body)}
		}
	}
	maps.Copy(header, call.header)
	call.header = header

	policy := c.policy
	if call.once {
		policy.MaxAttempts = 1
	}
	var failure *APIError
	policy.Run(ctx, func(ctx context.Context) (bool, time.Duration) {
		if failure = c.attempt(ctx, &call); failure == nil {
			return false, 0
		}
		return failure.Retryable, failure.RetryAfter
	})
	switch {
	case failure == nil:
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return &APIError{Code: CodeCancelled, Message: "the caller cancelled the request", Err: ctx.Err()}
	}
	return failure
}

func (c *Client) attempt(ctx context.Context, call *call) *APIError {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	request, err := http.NewRequestWithContext(ctx, call.method, c.baseURL+call.target, nil)
	if err != nil {
		return &APIError{Code: CodeRequestInvalid, Message: "the method or the path is malformed"}
	}
	request.Header = call.header.Clone()
	if size := sizeOf(call.body); size > 0 {
		// GetBody stays unset, or net/http would resend a batch outside the budget of attempts.
		pieces := net.Buffers(slices.Clone(call.body))
		request.Body, request.ContentLength = io.NopCloser(&pieces), int64(size)
	}
	reply, err := c.http.Do(request)
	if err != nil {
		return c.noReply(ctx, err)
	}
	defer reply.Body.Close()
	if reply.StatusCode < 200 || reply.StatusCode > 299 {
		defer time.AfterFunc(errorBodyTimeout, abandon).Stop()
		return c.readErrorReply(reply)
	}
	text, problem := transport.ReadBoundedText(reply.Body, protocol.MaxReplyBytes)
	if problem == nil {
		if problem = call.parse(text); problem == nil {
			return nil
		}
	}
	failure := &APIError{Code: CodeResponseInvalid, Message: "the reply " + problem.Error(), Retryable: errors.Is(problem, transport.ErrCut)}
	if call.isReport {
		failure = invalidAck(problem)
	}
	failure.StatusCode, failure.Err = reply.StatusCode, ctx.Err()
	return failure
}

func (c *Client) noReply(ctx context.Context, err error) *APIError {
	if ctx.Err() != nil {
		return &APIError{Code: CodeTimeout, Message: "no reply came before the deadline", Retryable: true, Err: ctx.Err()}
	}
	// The outer error quotes the URL, and with it a session ID.
	if outer := (*url.Error)(nil); errors.As(err, &outer) {
		err = outer.Err
	}
	message := "the server could not be reached: " + transport.Scrub(err.Error(), c.apiKey())
	return &APIError{Code: CodeNetworkError, Message: message, Retryable: true, Err: err}
}

// readErrorReply never quotes a body that is not ours.
func (c *Client) readErrorReply(reply *http.Response) *APIError {
	// A body that cannot be read or parsed has no fields, and the status says enough.
	text, _ := transport.ReadBoundedText(reply.Body, maxErrorBytes)
	body, _ := jsontree.ParseStrictObject(text)
	field := func(name string) string { return transport.Scrub(body.Text(name), c.apiKey()) }
	failure := &APIError{
		Code:       CodeHTTPError,
		Message:    fmt.Sprintf("the server answered %d", reply.StatusCode),
		StatusCode: reply.StatusCode,
		Retryable:  transport.IsRetryableStatus(reply.StatusCode),
		Reason:     field("reason"),
		RequestID:  field("request_id"),
		RetryAfter: transport.RetryAfter(reply.Header.Get("Retry-After")),
	}
	if code := field("code"); code != "" {
		failure.Code, failure.Message = code, cmp.Or(field("message"), failure.Message)
	}
	return failure
}

// fetch makes a call whose reply is one strict JSON object, which is read by the wire tags of Reply.
// finish then checks or completes it. Its error completes a sentence about the reply.
func fetch[Reply any](ctx context.Context, c *Client, call call, finish func(*Reply) error) (reply *Reply, err error) {
	call.parse = func(text string) error {
		reply = new(Reply)
		if problem := jsontree.DecodeText(text, reply); problem != nil {
			return problem
		}
		return finish(reply)
	}
	if err := c.exchange(ctx, call); err != nil {
		return nil, err
	}
	return reply, nil
}

func asDecoded[Reply any](*Reply) error { return nil }
