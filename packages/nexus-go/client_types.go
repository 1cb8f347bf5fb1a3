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
	// SystemPromptsLeftOut tells that this page passed a system prompt that holds the text.
	SystemPromptsLeftOut bool        `wire:"system_prompts_left_out"`
	NotSearched          NotSearched `wire:"not_searched"`
}

// NotSearched counts the events that have no body to search, by the reason. Add them up over the pages.
type NotSearched struct {
	NotCaptured int64 `wire:"not_captured"`
	Discarded   int64 `wire:"discarded"`
	Expired     int64 `wire:"expired"`
	Erased      int64 `wire:"erased"`
}

// SearchHit is an event whose body holds the text.
type SearchHit struct {
	SessionID         string `wire:"session_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	EventID           string `wire:"event_id,required"`
	OperationID       string `wire:"operation_id,required"`
	SpanID            string `wire:"span_id,required"`
	Type              string `wire:"type"`
	// Role is user, assistant, system or tool. It is empty for an event of your own.
	Role          string `wire:"role"`
	Tool          string `wire:"tool"`
	OccurredAt    string `wire:"occurred_at"`
	SessionFailed bool   `wire:"session_failed"`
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
	// CostUSD is an estimate that leaves out UnpricedCalls. It is nil if no call has a price.
	CostUSD       *float64 `wire:"cost_usd"`
	UnpricedCalls *int64   `wire:"unpriced_calls"`
	// Labels and Scores have the latest value of each name.
	Labels map[string]string  `wire:"labels"`
	Scores map[string]float64 `wire:"scores"`
	// SlowestCall is nil unless the list is sorted by it.
	SlowestCall *SlowestCall `wire:"slowest_call"`
}

// SlowestCall is the model call of a session that took longest.
type SlowestCall struct {
	DurationMs  int64  `wire:"duration_ms"`
	Model       string `wire:"model"`
	EventID     string `wire:"event_id,required"`
	OperationID string `wire:"operation_id,required"`
}

// Stats is the reply of [Client.Stats].
type Stats struct {
	Data []StatsRow `wire:"data,required"`
	// RowCount is how many rows there are before the limit.
	RowCount int64 `wire:"row_count"`
	// Total has all of those as one row, with no Key and no Filter.
	Total StatsRow `wire:"total,required"`
	// LabelNames are those that most of these sessions have.
	LabelNames []string `wire:"label_names"`
	TimeZone   string   `wire:"time_zone"`
}

// StatsRow has the totals of one group. A figure that is nil is not known, and 0 means none.
type StatsRow struct {
	// Key is the value, or a date such as 2026-03-01. It is empty for the calls or sessions that have none.
	Key string `wire:"key"`
	// Filter has the query parameters that list the row's sessions, under the protocol's names.
	Filter   map[string]string `wire:"filter"`
	Sessions int64             `wire:"sessions,required"`
	// UnrecordedSessions have calls that the row lacks, because they were stored without details.
	UnrecordedSessions int64 `wire:"unrecorded_sessions"`
	// Calls are model calls, or by tool the runs that ended.
	Calls    *int64 `wire:"calls"`
	Failures *int64 `wire:"failures"`
	// Retried counts the calls that failed but were retried, which are no failures.
	Retried *int64 `wire:"retried"`
	// Unknown counts, by tool, the runs whose outcome nobody saw.
	Unknown      *int64 `wire:"unknown"`
	InputTokens  *int64 `wire:"input_tokens"`
	CachedTokens *int64 `wire:"cached_tokens"`
	OutputTokens *int64 `wire:"output_tokens"`
	// CostUSD is an estimate that leaves out UnpricedCalls.
	CostUSD       *float64              `wire:"cost_usd"`
	UnpricedCalls *int64                `wire:"unpriced_calls"`
	P50Ms         *int64                `wire:"p50_ms"`
	P95Ms         *int64                `wire:"p95_ms"`
	Scores        map[string]ScoreStats `wire:"scores"`
}

// ScoreStats sums up one score over a row's sessions.
type ScoreStats struct {
	Count int64   `wire:"count"`
	Mean  float64 `wire:"mean,required"`
}

// Erasure is what was erased. Each list has at most 100 rows, and its count gives the full number.
type Erasure struct {
	// Sessions and Events count what the erasure covers.
	Sessions int64 `wire:"sessions,required"`
	Events   int64 `wire:"events"`
	// Bodies is how many bodies this request removed.
	Bodies         int64           `wire:"bodies"`
	Held           []HeldSession   `wire:"held"`
	HeldCount      int64           `wire:"held_count"`
	Remaining      []RemainingPart `wire:"remaining"`
	RemainingCount int64           `wire:"remaining_count"`
}

// HeldSession is a session that a legal hold kept from an erasure.
type HeldSession struct {
	SessionID string `wire:"session_id,required"`
}

// RemainingPart is a part of an erased session that stays, because it is under another customer or
// none.
type RemainingPart struct {
	SessionID         string `wire:"session_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	Events            int64  `wire:"events"`
}
