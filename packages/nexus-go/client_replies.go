package nexus

import (
	"cmp"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
	if metadata := attributes.Member(replayAttribute); !metadata.IsUnset() {
		span.Replay, problem = readReplayMetadata(metadata)
	}
	if metadata := attributes.Member(aievent.AttributeName); metadata.IsObject() {
		span.AI = readAIMetadata(metadata)
	}
	return span, cmp.Or(row.Err, problem)
}

// readAIMetadata ignores faults. No server checks this attribute, so one writer's mistake must not
// hide a whole page.
func readAIMetadata(object protocol.Value) *AIMetadata {
	row := newWireRow(object)
	return &AIMetadata{
		Agent:           row.text("agent"),
		ParentCall:      row.text("parent_call"),
		Call:            row.text("call"),
		Model:           row.text("model"),
		DurationMs:      row.optionalCount("duration_ms"),
		FirstTokenMs:    row.optionalCount("first_token_ms"),
		Finish:          row.text("finish"),
		InputTokens:     row.optionalCount("input_tokens"),
		CachedTokens:    row.optionalCount("cached_tokens"),
		OutputTokens:    row.optionalCount("output_tokens"),
		ReasoningTokens: row.optionalCount("reasoning_tokens"),
	}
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

func readSessionContent(object protocol.Value) (SessionContent, error) {
	event, problem := readSessionEvent(object)
	row := newWireRow(object)
	content := SessionContent{event, row.text("output_preview"), row.text("content_unavailable")}
	return content, cmp.Or(problem, row.Err)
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
		StatusReported:    row.optionalFlag("status_reported"),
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

		OperationStatusReported: row.optionalFlag("operation_status_reported"),
		FailedCount:             row.optionalCount("failed_count"),
		SessionID:               row.text("session_id"),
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
		ModelCalls:        row.optionalCount("model_calls"),
		InputTokens:       row.optionalCount("input_tokens"),
		OutputTokens:      row.optionalCount("output_tokens"),
	}
	return session, row.Err
}

func readPage[Row any](object protocol.Value, readRow func(protocol.Value) (Row, error)) (Page[Row], error) {
	reply := newWireRow(object)
	// Some other service's {} must not read as an empty session.
	reply.require("data")
	rows, problem := readRows(reply, "data", readRow)
	page := Page[Row]{rows, reply.text("next_cursor"), reply.text("resume_cursor")}
	return page, cmp.Or(reply.Err, problem)
}

func readSearchHit(object protocol.Value) (SearchHit, error) {
	row := newWireRow(object)
	hit := SearchHit{
		SessionID:         row.required("session_id"),
		CustomerAccountID: row.text("customer_account_id"),
		EventID:           row.required("event_id"),
		OperationID:       row.required("operation_id"),
		SpanID:            row.required("span_id"),
		Snippet:           row.text("snippet"),
	}
	return hit, row.Err
}

func readSearchPage(object protocol.Value) (SearchPage, error) {
	hits, problem := readPage(object, readSearchHit)
	reply := newWireRow(object)
	page := SearchPage{hits, reply.count("scanned"), reply.text("scanned_to")}
	return page, cmp.Or(problem, reply.Err)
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
