package nexus

import "encoding/json"

// Page is some rows of a list.
type Page[Row any] struct {
	Data []Row
	// NextCursor is empty on the last page.
	NextCursor string
	// ResumeCursor gives whatever arrives next. Only a session's events in arrival order have one.
	ResumeCursor string
}

// SearchPage is what one request of a search found. Each reads a bounded amount, so a page can be
// empty and not be the last.
type SearchPage struct {
	Page[SearchHit]
	// Scanned is how many bodies were read for this page.
	Scanned int64
	// ScannedTo is the arrival time that the search has got back to. It is empty on the last page.
	ScannedTo string
}

// SearchHit is an event whose body holds the text.
type SearchHit struct {
	SessionID         string
	CustomerAccountID string
	EventID           string
	OperationID       string
	SpanID            string
	// Snippet is the match, with some of the text around it.
	Snippet string
}

// MeteringSpanReply is a stored span, without its body.
type MeteringSpanReply struct {
	ID                string
	OperationID       string
	CustomerAccountID string
	TraceID           string
	SpanID            string
	ParentSpanID      string
	SpanKey           string
	Name              string
	Kind              string
	Status            string
	SequenceNo        int64
	StartedAt         string
	EndedAt           string
	AttributesJSON    string
	// ContentCapture is as stored. The server's policy may have made it stricter than was reported.
	ContentCapture   ContentCapture
	ContentAvailable bool
	OutputDigest     string
	ReceivedAt       string
	// Replay is nil unless the span is a replay event.
	Replay *ReplayMetadata
	// AI is nil unless the span has the attribute. A member of the wrong type is left out.
	AI *AIMetadata
}

// AIMetadata is the nexus.ai attribute: the agent and the model call that an event belongs to. A
// number is nil if it is not known.
type AIMetadata struct {
	Agent string
	// ParentCall is the tool call that started the agent.
	ParentCall string
	// Call is the same on every event of one model call.
	Call         string
	Model        string
	DurationMs   *int64
	FirstTokenMs *int64
	// Finish is stop, tool_calls, length, filtered, abandoned or other.
	Finish string
	// InputTokens includes CachedTokens.
	InputTokens  *int64
	CachedTokens *int64
	// OutputTokens includes ReasoningTokens.
	OutputTokens    *int64
	ReasoningTokens *int64
}

// SessionContent is an event with its body, or with the reason that it has none.
type SessionContent struct {
	MeteringSpanReply
	// Text is the body, exactly as it was reported.
	Text string
	// ContentUnavailable is not_captured, discarded, expired or erased if there is no Text.
	ContentUnavailable string
}

// ReportResult is the acknowledgement of a single report.
type ReportResult struct {
	Span MeteringSpanReply
	// Duplicate tells that the server had the span already.
	Duplicate bool
}

// SpanContent is the body of a span.
type SpanContent struct {
	SpanID         string
	ContentCapture ContentCapture
	// Text is exactly what was reported.
	Text string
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
	OperationID       string
	CustomerAccountID string
	Reporter          string
	OperationKey      string
	OperationType     string
	EntryPoint        string
	Status            string
	Delegates         []string
	CreatedAt         string
	UpdatedAt         string
	// StatusReported is false while Status is only the default, and nil from a 0.1.0 server.
	StatusReported *bool
}

// TraceSummary is a row of [Client.ListTraces].
type TraceSummary struct {
	TraceID           string
	OperationID       string
	CustomerAccountID string
	Name              string
	Status            string
	OperationStatus   string
	OperationType     string
	EntryPoint        string
	SpanCount         int64
	StartedAt         string
	EndedAt           string
	// OperationStatusReported is the operation's StatusReported.
	OperationStatusReported *bool
	// FailedCount counts failed spans, and events whose type ends in ".failed". It is nil from a
	// 0.1.0 server.
	FailedCount *int64
	// SessionID is empty if the trace has no event.
	SessionID string
}

// SessionSummary is a row of [Client.ListSessions].
type SessionSummary struct {
	SessionID         string
	CustomerAccountID string
	EventCount        int64
	// FailedCount is the number of events whose type ends in ".failed".
	FailedCount     int64
	FirstOccurredAt string
	LastOccurredAt  string
	// ModelCalls and the token totals are nil for a session that a 0.1.0 server began to store.
	ModelCalls   *int64
	InputTokens  *int64
	OutputTokens *int64
}
