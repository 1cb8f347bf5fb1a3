package nexus

import "encoding/json"

// PageOptions picks a page. The zero value is the first, of 50 rows.
type PageOptions struct {
	// Limit is 1 to 100.
	Limit int
	// Cursor is the previous page's NextCursor. Keep the filters as they were.
	Cursor            string
	CustomerAccountID string
}

// Page is some rows of a list.
type Page[Row any] struct {
	Data []Row
	// NextCursor is empty on the last page.
	NextCursor string
}

// SessionFilter narrows [Client.ListSessions].
type SessionFilter struct {
	// Query is a prefix of the session ID.
	Query string
	// Type keeps the sessions that have an event of it.
	Type string
}

// OperationFilter narrows [Client.ListOperations].
type OperationFilter struct {
	OperationID  string
	Status       string
	OperationKey string
}

// TraceFilter narrows [Client.ListTraces].
type TraceFilter struct {
	OperationID       string
	Status            string
	OperationStatuses []string
	EntryPoint        string
	OperationType     string
	Query             string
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
}
