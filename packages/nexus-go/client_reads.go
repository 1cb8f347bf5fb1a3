package nexus

import (
	"context"
	"iter"
	"net/http"
	"net/url"
	"strconv"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ListSessionEvents gives one page of a session's events, in the order they occurred, without
// their bodies. Each has its Replay metadata.
func (c *Client) ListSessionEvents(ctx context.Context, sessionID string, page PageOptions) (*Page[MeteringSpanReply], error) {
	if !protocol.IsIdentifier(sessionID) {
		return nil, invalidRequest("the session ID " + protocol.TextRule(protocol.MaxIdentifierBytes))
	}
	return listRows(ctx, c, "/session-events", url.Values{"session_id": {sessionID}}, page, readSessionEvent)
}

// IterateSessionEvents yields every event of a session, fetching pages as they are needed. An error
// is the last thing that it yields.
func (c *Client) IterateSessionEvents(ctx context.Context, sessionID string, options ...CallOption) iter.Seq2[MeteringSpanReply, error] {
	return func(yield func(MeteringSpanReply, error) bool) {
		next := PageOptions{Limit: protocol.MaxPageRows, CustomerAccountID: customerOf(options)}
		for {
			page, err := c.ListSessionEvents(ctx, sessionID, next)
			if err == nil && next.Cursor != "" && page.NextCursor == next.Cursor {
				err = &APIError{Code: CodeResponseInvalid, Message: "the cursor did not advance", StatusCode: http.StatusOK}
			}
			if err != nil {
				yield(MeteringSpanReply{}, err)
				return
			}
			for _, event := range page.Data {
				if !yield(event, nil) {
					return
				}
			}
			if next.Cursor = page.NextCursor; next.Cursor == "" {
				return
			}
		}
	}
}

// ListSessions gives one page of sessions, the one with the latest arrival first.
func (c *Client) ListSessions(ctx context.Context, filter SessionFilter, page PageOptions) (*Page[SessionSummary], error) {
	return listRows(ctx, c, "/sessions", url.Values{"q": {filter.Query}, "type": {filter.Type}}, page, readSession)
}

// ListOperations gives one page of operations.
func (c *Client) ListOperations(ctx context.Context, filter OperationFilter, page PageOptions) (*Page[Operation], error) {
	query := url.Values{"operation_id": {filter.OperationID}, "status": {filter.Status}, "operation_key": {filter.OperationKey}}
	return listRows(ctx, c, "/operations", query, page, readOperation)
}

// ListTraces gives one page of traces.
func (c *Client) ListTraces(ctx context.Context, filter TraceFilter, page PageOptions) (*Page[TraceSummary], error) {
	query := url.Values{
		"operation_id":     {filter.OperationID},
		"status":           {filter.Status},
		"operation_status": filter.OperationStatuses,
		"entry_point":      {filter.EntryPoint},
		"operation_type":   {filter.OperationType},
		"q":                {filter.Query},
	}
	return listRows(ctx, c, "/traces", query, page, readTrace)
}

// ListTraceSpans gives one page of a trace's spans, without their bodies.
func (c *Client) ListTraceSpans(ctx context.Context, traceID string, page PageOptions) (*Page[MeteringSpanReply], error) {
	if !protocol.IsTraceID(traceID) {
		return nil, invalidRequest("the trace ID " + protocol.HexRule(32))
	}
	return listRows(ctx, c, "/traces/"+traceID+"/spans", url.Values{}, page, readSpan)
}

// GetSpanContent gives one body. If the span has none it fails with CONTENT_UNAVAILABLE, and the
// error's Reason says why.
func (c *Client) GetSpanContent(ctx context.Context, operationID, spanID string, options ...CallOption) (*SpanContent, error) {
	if !protocol.IsSpanID(spanID) {
		return nil, invalidRequest("the span ID " + protocol.HexRule(16))
	}
	target, err := operationTarget(operationID, "/spans/"+spanID+"/content", customerOf(options))
	if err != nil {
		return nil, err
	}
	return fetch(ctx, c, call{method: http.MethodGet, target: target}, func(reply protocol.Value) (SpanContent, error) {
		return readContent(reply, spanID)
	})
}

func listRows[Row any](ctx context.Context, c *Client, path string, query url.Values, page PageOptions, readRow func(protocol.Value) (Row, error)) (*Page[Row], error) {
	if err := protocol.CheckCustomer(page.CustomerAccountID); err != nil {
		return nil, coded(CodeRequestInvalid, err)
	}
	query.Set("customer_account_id", page.CustomerAccountID)
	query.Set("cursor", page.Cursor)
	if page.Limit != 0 {
		query.Set("limit", strconv.Itoa(page.Limit))
	}
	get := call{method: http.MethodGet, target: withQuery(apiPrefix+path, query)}
	return fetch(ctx, c, get, func(reply protocol.Value) (Page[Row], error) { return readPage(reply, readRow) })
}
