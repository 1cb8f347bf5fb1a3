package nexus

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func wrongField(name string) error { return fmt.Errorf("has a missing or wrong %s", name) }

// wireRow copies out the fields that we know, checking their types. It keeps the first fault.
type wireRow struct {
	protocol.Fields
	members map[string]protocol.Value
}

func newWireRow(object protocol.Value) *wireRow {
	return &wireRow{members: maps.Collect(object.Members())}
}

func (r *wireRow) text(name string) string { return r.Text(name, r.members[name]) }
func (r *wireRow) flag(name string) bool   { return r.Flag(name, r.members[name]) }
func (r *wireRow) count(name string) int64 { return r.Count(name, r.members[name]) }

func (r *wireRow) required(name string) string {
	if r.members[name].IsUnset() {
		r.Err = cmp.Or(r.Err, wrongField(name))
	}
	return r.text(name)
}

func readSpan(object protocol.Value) (MeteringSpanReply, error) {
	row := newWireRow(object)
	span := MeteringSpanReply{
		ID:                row.text("id"),
		OperationID:       row.required("operation_id"),
		CustomerAccountID: row.text("customer_account_id"),
		TraceID:           row.required("trace_id"),
		SpanID:            row.required("span_id"),
		ParentSpanID:      row.text("parent_span_id"),
		SpanKey:           row.text("span_key"),
		Name:              row.text("name"),
		Kind:              row.text("kind"),
		Status:            row.text("status"),
		SequenceNo:        row.count("sequence_no"),
		StartedAt:         row.text("started_at"),
		EndedAt:           row.text("ended_at"),
		AttributesJSON:    row.text("attributes_json"),
		ContentCapture:    ContentCapture(row.text("content_capture")),
		ContentAvailable:  row.flag("content_available"),
		OutputDigest:      row.text("output_digest"),
		ReceivedAt:        row.text("received_at"),
	}
	attributes, problem := protocol.ParseObject(cmp.Or(span.AttributesJSON, "{}"))
	if problem != nil {
		return span, wrongField("attributes_json")
	}
	if metadata := attributes.Member(replayAttribute); metadata != "" {
		span.Replay, problem = readReplayMetadata(metadata)
	}
	return span, cmp.Or(row.Err, problem)
}

func readReplayMetadata(object protocol.Value) (*ReplayMetadata, error) {
	row := newWireRow(object)
	metadata := &ReplayMetadata{
		SessionID: row.required("session_id"),
		EventID:   row.required("event_id"),
		Sequence:  row.count("sequence"),
		Type:      row.required("type"),
		Schema:    row.required("schema"),
	}
	if metadata.Sequence == 0 {
		return nil, wrongField("sequence")
	}
	return metadata, row.Err
}

func readSessionEvent(object protocol.Value) (MeteringSpanReply, error) {
	span, problem := readSpan(object)
	if problem == nil && span.Replay == nil {
		problem = wrongField("attributes_json")
	}
	return span, problem
}

func readOperation(object protocol.Value) (Operation, error) {
	row := newWireRow(object)
	operation := Operation{
		OperationID:       row.required("operation_id"),
		CustomerAccountID: row.text("customer_account_id"),
		Reporter:          row.text("reporter"),
		OperationKey:      row.text("operation_key"),
		OperationType:     row.text("operation_type"),
		EntryPoint:        row.text("entry_point"),
		Status:            row.text("status"),
		CreatedAt:         row.text("created_at"),
		UpdatedAt:         row.text("updated_at"),
	}
	delegates := row.members["delegates"]
	row.Expect("delegates", delegates, delegates.IsArray())
	for _, delegate := range delegates.Members() {
		operation.Delegates = append(operation.Delegates, row.Text("delegates", delegate))
	}
	return operation, row.Err
}

func readTrace(object protocol.Value) (TraceSummary, error) {
	row := newWireRow(object)
	trace := TraceSummary{
		TraceID:           row.required("trace_id"),
		OperationID:       row.required("operation_id"),
		CustomerAccountID: row.text("customer_account_id"),
		Name:              row.text("name"),
		Status:            row.text("status"),
		OperationStatus:   row.text("operation_status"),
		OperationType:     row.text("operation_type"),
		EntryPoint:        row.text("entry_point"),
		SpanCount:         row.count("span_count"),
		StartedAt:         row.text("started_at"),
		EndedAt:           row.text("ended_at"),
	}
	return trace, row.Err
}

func readSession(object protocol.Value) (SessionSummary, error) {
	row := newWireRow(object)
	session := SessionSummary{
		SessionID:         row.required("session_id"),
		CustomerAccountID: row.text("customer_account_id"),
		EventCount:        row.count("event_count"),
		FailedCount:       row.count("failed_count"),
		FirstOccurredAt:   row.text("first_occurred_at"),
		LastOccurredAt:    row.text("last_occurred_at"),
	}
	return session, row.Err
}

func readPage[Row any](object protocol.Value, readRow func(protocol.Value) (Row, error)) (Page[Row], error) {
	reply := newWireRow(object)
	page := Page[Row]{NextCursor: reply.text("next_cursor")}
	// Some other service's {} must not read as an empty session.
	if !reply.members["data"].IsArray() {
		return page, wrongField("data")
	}
	for _, element := range reply.members["data"].Members() {
		row, problem := readRow(element)
		if problem != nil {
			return page, problem
		}
		page.Data = append(page.Data, row)
	}
	return page, reply.Err
}

func readContent(object protocol.Value, spanID string) (SpanContent, error) {
	row := newWireRow(object)
	content := SpanContent{
		SpanID:         row.text("span_id"),
		ContentCapture: ContentCapture(row.text("content_capture")),
		Text:           row.required("output_preview"),
	}
	if content.SpanID != spanID {
		return content, wrongField("span_id")
	}
	return content, row.Err
}

// readReport counts a reply as an acknowledgement only if it is about the span that was sent.
func readReport(object protocol.Value, operationID string, sent *Span) (ReportResult, error) {
	reply := newWireRow(object)
	span, problem := readSpan(reply.members["span"])
	if problem == nil && (span.OperationID != operationID || span.TraceID != sent.TraceID || span.SpanID != sent.SpanID) {
		problem = wrongField("operation_id, trace_id or span_id")
	}
	result := ReportResult{Span: span, Duplicate: reply.flag("duplicate")}
	return result, cmp.Or(problem, reply.Err)
}
