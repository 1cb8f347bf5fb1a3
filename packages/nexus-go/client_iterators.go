package nexus

import (
	"context"
	"iter"
	"net/http"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
