package nexus

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ListSessionEvents gives one page of a session's events, in the order they occurred, without
// their bodies. Each has its Replay metadata.
func (c *Client) ListSessionEvents(ctx context.Context, sessionID string, page PageOptions) (*Page[MeteringSpanReply], error) {
	if err := checkSessionID(sessionID); err != nil {
		return nil, err
	}
	return listRows(ctx, c, "/session-events", page.eventArguments(sessionID), (*MeteringSpanReply).readEvent)
}

// ListSessionContents is [Client.ListSessionEvents] with the bodies. The key needs
// trace.content.view.
func (c *Client) ListSessionContents(ctx context.Context, sessionID string, page PageOptions) (*Page[SessionContent], error) {
	if err := checkSessionID(sessionID); err != nil {
		return nil, err
	}
	return listRows(ctx, c, "/session-contents", page.eventArguments(sessionID), (*SessionContent).readEvent)
}

// ListSessions gives one page of sessions, the one with the latest arrival first unless the filter has a Sort.
func (c *Client) ListSessions(ctx context.Context, filter SessionFilter, page PageOptions) (*Page[SessionSummary], error) {
	return listRows(ctx, c, "/sessions", filter.arguments(page).set("sort", filter.Sort), asDecoded[SessionSummary])
}

// SearchSessions gives one page of the events that hold the text, newest first. The key needs
// trace.content.view.
func (c *Client) SearchSessions(ctx context.Context, text string, filter SessionFilter, page PageOptions) (*SearchPage, error) {
	return post[SearchPage](ctx, c, "/sessions:search", filter.arguments(page).set("role", filter.Role).set("text", text))
}

// Stats adds up the calls of the sessions that pass the filter, in one row for each group. by is
// "model", "tool", "agent", "customer", "day" or "label:NAME".
func (c *Client) Stats(ctx context.Context, by string, filter SessionFilter, options StatsOptions) (*Stats, error) {
	page := PageOptions{Limit: options.Limit, CustomerAccountID: options.CustomerAccountID, WithoutCustomer: options.WithoutCustomer}
	given := filter.arguments(page).set("by", by).set("time_zone", options.TimeZone).set("sort", options.Sort)
	return get(ctx, c, "/stats", given, asDecoded[Stats])
}

// ListOperations gives one page of operations.
func (c *Client) ListOperations(ctx context.Context, filter OperationFilter, page PageOptions) (*Page[Operation], error) {
	return listRows(ctx, c, "/operations", filter.arguments(page), asDecoded[Operation])
}

// ListTraces gives one page of traces.
func (c *Client) ListTraces(ctx context.Context, filter TraceFilter, page PageOptions) (*Page[TraceSummary], error) {
	return listRows(ctx, c, "/traces", filter.arguments(page), asDecoded[TraceSummary])
}

// ListTraceSpans gives one page of a trace's spans, without their bodies.
func (c *Client) ListTraceSpans(ctx context.Context, traceID string, page PageOptions) (*Page[MeteringSpanReply], error) {
	if !protocol.IsTraceID(traceID) {
		return nil, invalidRequest("the trace ID " + protocol.HexRule(32))
	}
	return listRows(ctx, c, "/traces/"+traceID+"/spans", page.arguments().set("operation_id", page.OperationID), (*MeteringSpanReply).readAttributes)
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
	return fetch(ctx, c, call{method: http.MethodGet, target: target}, func(content *SpanContent) error {
		if content.SpanID != spanID {
			return errors.New("is about another span")
		}
		return nil
	})
}

func checkSessionID(sessionID string) error {
	if !protocol.IsIdentifier(sessionID) {
		return invalidRequest("the session ID " + protocol.TextRule(protocol.MaxIdentifierBytes))
	}
	return nil
}

func (a arguments) check() error {
	for name, value := range a {
		// encoding/json would replace the bad bytes, and ask for something else.
		if !utf8.ValidString(fmt.Sprint(value)) {
			return invalidRequest(name + " must be valid UTF-8")
		}
	}
	customer, _ := a["customer_account_id"].(string)
	return coded(CodeRequestInvalid, protocol.CheckCustomer(customer))
}

func get[Reply any](ctx context.Context, c *Client, path string, given arguments, finish func(*Reply) error) (*Reply, error) {
	if err := given.check(); err != nil {
		return nil, err
	}
	query := url.Values{}
	for name, value := range given {
		if values, repeats := value.([]string); repeats {
			query[name] = values
		} else {
			query.Set(name, fmt.Sprint(value))
		}
	}
	return fetch(ctx, c, call{method: http.MethodGet, target: withQuery(apiPrefix+path, query)}, finish)
}

func listRows[Row any](ctx context.Context, c *Client, path string, given arguments, finishRow func(*Row) error) (*Page[Row], error) {
	return get(ctx, c, path, given, func(page *Page[Row]) error {
		for at := range page.Data {
			if problem := finishRow(&page.Data[at]); problem != nil {
				return problem
			}
		}
		return nil
	})
}

// post makes a call whose arguments travel in its body.
func post[Reply any](ctx context.Context, c *Client, path string, given arguments) (*Reply, error) {
	if err := given.check(); err != nil {
		return nil, err
	}
	body, err := json.Marshal(given)
	if err != nil {
		return nil, coded(CodeRequestInvalid, err)
	}
	return fetch(ctx, c, call{method: http.MethodPost, target: apiPrefix + path, body: [][]byte{body}}, asDecoded[Reply])
}

func (span *MeteringSpanReply) readAttributes() error {
	attributes, problem := jsontree.ParseStrictObject(cmp.Or(span.AttributesJSON, "{}"))
	if problem != nil {
		return errors.New("has a wrong attributes_json")
	}
	if metadata := attributes.Object(aievent.AttributeName); metadata != nil {
		// No server checks this attribute, so one writer's mistake must not hide a whole page.
		span.AI = &AIMetadata{}
		_ = jsontree.Decode(metadata, span.AI)
	}
	if metadata := attributes.Get(replayAttribute); metadata != nil {
		span.Replay = &ReplayMetadata{}
		if problem = jsontree.Decode(jsontree.AsObject(metadata), span.Replay); span.Replay.Sequence == 0 {
			return errors.New("has a missing or wrong sequence")
		}
	}
	return problem
}

// readEvent is readAttributes for a span that must be an event.
func (span *MeteringSpanReply) readEvent() error {
	if problem := span.readAttributes(); problem != nil || span.Replay != nil {
		return problem
	}
	return errors.New("has a span that is no event")
}

// IterateSessionEvents yields every event of a session. Like each iterator, it fetches pages as
// they are needed, and an error is the last thing that it yields.
func (c *Client) IterateSessionEvents(ctx context.Context, sessionID string, options ...CallOption) iter.Seq2[MeteringSpanReply, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[MeteringSpanReply], error) {
		return c.ListSessionEvents(ctx, sessionID, page)
	})
}

// IterateSessionContents yields every event of a session with its body.
func (c *Client) IterateSessionContents(ctx context.Context, sessionID string, options ...CallOption) iter.Seq2[SessionContent, error] {
	return iterate(protocol.MaxContentPageRows, options, func(page PageOptions) (*Page[SessionContent], error) {
		return c.ListSessionContents(ctx, sessionID, page)
	})
}

// IterateSessions yields every session that passes the filter.
func (c *Client) IterateSessions(ctx context.Context, filter SessionFilter, options ...CallOption) iter.Seq2[SessionSummary, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[SessionSummary], error) {
		return c.ListSessions(ctx, filter, page)
	})
}

// IterateSearchHits yields every event that [Client.SearchSessions] finds.
func (c *Client) IterateSearchHits(ctx context.Context, text string, filter SessionFilter, options ...CallOption) iter.Seq2[SearchHit, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[SearchHit], error) {
		found, err := c.SearchSessions(ctx, text, filter, page)
		if err != nil {
			return nil, err
		}
		return &found.Page, nil
	})
}

// IterateOperations yields every operation that passes the filter.
func (c *Client) IterateOperations(ctx context.Context, filter OperationFilter, options ...CallOption) iter.Seq2[Operation, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[Operation], error) {
		return c.ListOperations(ctx, filter, page)
	})
}

// IterateTraces yields every trace that passes the filter.
func (c *Client) IterateTraces(ctx context.Context, filter TraceFilter, options ...CallOption) iter.Seq2[TraceSummary, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[TraceSummary], error) {
		return c.ListTraces(ctx, filter, page)
	})
}

// IterateTraceSpans yields every span of a trace.
func (c *Client) IterateTraceSpans(ctx context.Context, traceID string, options ...CallOption) iter.Seq2[MeteringSpanReply, error] {
	return iterate(protocol.MaxPageRows, options, func(page PageOptions) (*Page[MeteringSpanReply], error) {
		return c.ListTraceSpans(ctx, traceID, page)
	})
}

func iterate[Row any](largestPage int, options []CallOption, list func(PageOptions) (*Page[Row], error)) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		next := PageOptions{Limit: largestPage, CustomerAccountID: customerOf(options)}
		used := map[string]bool{}
		for {
			page, err := list(next)
			// A cache that ignores the query would serve the same page for ever.
			if err == nil && used[page.NextCursor] {
				err = &APIError{Code: CodeResponseInvalid, Message: "the reply repeats a cursor", StatusCode: http.StatusOK}
			}
			if err != nil {
				var none Row
				yield(none, err)
				return
			}
			for _, row := range page.Data {
				if !yield(row, nil) {
					return
				}
			}
			if next.Cursor = page.NextCursor; next.Cursor == "" {
				return
			}
			used[next.Cursor] = true
		}
	}
}
