package nexus

import (
	"encoding/json"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
)

// Page is some rows of a list.
type Page[Row any] struct {
	Data []Row `wire:"data,required"`
	// NextCursor is empty on the last page.
	NextCursor string `wire:"next_cursor"`
	// ResumeCursor gives whatever arrives next. Only a session's events in arrival order have one.
	ResumeCursor string `wire:"resume_cursor"`
}

// SearchPage is what one request of a search found. Each reads a bounded amount, so a page can be
// empty and not be the last.
type SearchPage struct {
	Page[SearchHit]
	// Scanned is how many bodies were read for this page.
	Scanned int64 `wire:"scanned"`
	// ScannedTo is the arrival time that the search has got back to. It is empty on the last page.
	ScannedTo string `wire:"scanned_to"`
}

// SearchHit is an event whose body holds the text.
type SearchHit struct {
	SessionID         string `wire:"session_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	EventID           string `wire:"event_id,required"`
	OperationID       string `wire:"operation_id,required"`
	SpanID            string `wire:"span_id,required"`
	// Snippet is the match, with some of the text around it.
	Snippet string `wire:"snippet"`
}

// MeteringSpanReply is a stored span, without its body.
type MeteringSpanReply struct {
	ID                string `wire:"id"`
	OperationID       string `wire:"operation_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	TraceID           string `wire:"trace_id,required"`
	SpanID            string `wire:"span_id,required"`
	ParentSpanID      string `wire:"parent_span_id"`
	SpanKey           string `wire:"span_key"`
	Name              string `wire:"name"`
	Kind              string `wire:"kind"`
	Status            string `wire:"status"`
	SequenceNo        int64  `wire:"sequence_no"`
	StartedAt         string `wire:"started_at"`
	EndedAt           string `wire:"ended_at"`
	AttributesJSON    string `wire:"attributes_json"`
	// ContentCapture is as stored. The server's policy may have made it stricter than was reported.
	ContentCapture   ContentCapture `wire:"content_capture"`
	ContentAvailable bool           `wire:"content_available"`
	OutputDigest     string         `wire:"output_digest"`
	ReceivedAt       string         `wire:"received_at"`
	// Replay is nil unless the span is a replay event.
	Replay *ReplayMetadata
	// AI is nil unless the span has the attribute. A member of the wrong type is left out.
	AI *AIMetadata
}

// AIMetadata is the nexus.ai attribute: the agent, the model call and the tool call that an event belongs to, with
// the call's model, times, finish and tokens. A number is nil if it is not known.
type AIMetadata = aievent.Attribute

// SessionContent is an event with its body, or with the reason that it has none.
type SessionContent struct {
	MeteringSpanReply
	// Text is the body, exactly as it was reported.
	Text string `wire:"output_preview"`
	// ContentUnavailable is not_captured, discarded, expired or erased if there is no Text.
	ContentUnavailable string `wire:"content_unavailable"`
}

// ReportResult is the acknowledgement of a single report.
type ReportResult struct {
	Span MeteringSpanReply `wire:"span,required"`
	// Duplicate tells that the server had the span already.
	Duplicate bool `wire:"duplicate"`
}

// SpanContent is the body of a span.
type SpanContent struct {
	SpanID         string         `wire:"span_id"`
	ContentCapture ContentCapture `wire:"content_capture"`
	// Text is exactly what was reported.
	Text string `wire:"output_preview,required"`
}

// JSON parses Text into v, as json.Unmarshal does.
func (c *SpanContent) JSON(v any) error { return json.Unmarshal([]byte(c.Text), v) }

// OperationFields are the changes for [Client.PutOperation]. Empty fields stay as they are.
type OperationFields struct {
	OperationKey  string `json:"operation_key,omitempty"`
	OperationType string `json:"operation_type,omitempty"`
	EntryPoint    string `json:"entry_point,omitempty"`
	Status        string `json:"status,omitempty"`
	// Delegates are other reporters that may write to the operation. A slice that is empty but not
	// nil removes them all.
	Delegates []string `json:"delegates,omitzero"`
}

// Operation is a unit of work, which belongs to one reporter and at most one customer.
type Operation struct {
	OperationID       string   `wire:"operation_id,required"`
	CustomerAccountID string   `wire:"customer_account_id"`
	Reporter          string   `wire:"reporter"`
	OperationKey      string   `wire:"operation_key"`
	OperationType     string   `wire:"operation_type"`
	EntryPoint        string   `wire:"entry_point"`
	Status            string   `wire:"status"`
	Delegates         []string `wire:"delegates"`
	CreatedAt         string   `wire:"created_at"`
	UpdatedAt         string   `wire:"updated_at"`
	// StatusReported is false while Status is only the default.
	StatusReported bool `wire:"status_reported"`
}

// TraceSummary is a row of [Client.ListTraces].
type TraceSummary struct {
	TraceID           string `wire:"trace_id,required"`
	OperationID       string `wire:"operation_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	Name              string `wire:"name"`
	Status            string `wire:"status"`
	OperationStatus   string `wire:"operation_status"`
	OperationType     string `wire:"operation_type"`
	EntryPoint        string `wire:"entry_point"`
	SpanCount         int64  `wire:"span_count"`
	StartedAt         string `wire:"started_at"`
	EndedAt           string `wire:"ended_at"`
	// OperationStatusReported is the operation's StatusReported.
	OperationStatusReported bool `wire:"operation_status_reported"`
	// FailedCount counts failed spans, and events whose type ends in ".failed".
	FailedCount int64 `wire:"failed_count"`
	// SessionID is empty if the trace has no event.
	SessionID string `wire:"session_id"`
}

// SessionSummary is a row of [Client.ListSessions].
type SessionSummary struct {
	SessionID         string `wire:"session_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	EventCount        int64  `wire:"event_count"`
	// FailedCount is the number of events whose type ends in ".failed".
	FailedCount     int64  `wire:"failed_count"`
	FirstOccurredAt string `wire:"first_occurred_at"`
	LastOccurredAt  string `wire:"last_occurred_at"`
	// ModelCalls and the token totals are nil unless the server has counted them from the session's start.
	ModelCalls   *int64 `wire:"model_calls"`
	InputTokens  *int64 `wire:"input_tokens"`
	OutputTokens *int64 `wire:"output_tokens"`
}
