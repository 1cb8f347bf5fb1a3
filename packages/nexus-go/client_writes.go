package nexus

import (
	"context"
	"errors"
	"net/http"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ReportReplayEvent checks an event with [ReplayEventSpan] and reports it.
func (c *Client) ReportReplayEvent(ctx context.Context, operationID string, event ReplayEvent, options ...CallOption) (*ReportResult, error) {
	span, err := ReplayEventSpan(event)
	if err != nil {
		return nil, err
	}
	return c.ReportSpan(ctx, operationID, span, options...)
}

// ReportSpan reports a span in wire shape, which only the server checks.
func (c *Client) ReportSpan(ctx context.Context, operationID string, span Span, options ...CallOption) (*ReportResult, error) {
	target, err := operationTarget(operationID, "/spans:report", customerOf(options))
	if err != nil {
		return nil, err
	}
	body := appendSpan(nil, &span)
	if err := checkEncoding(CodeRequestInvalid, body); err != nil {
		return nil, err
	}
	report := call{method: http.MethodPost, target: target, body: [][]byte{body}, isReport: true}
	return fetch(ctx, c, report, func(reply *ReportResult) error {
		if stored := reply.Span; stored.OperationID != operationID || stored.TraceID != span.TraceID || stored.SpanID != span.SpanID {
			return errors.New("is about another span")
		}
		return reply.Span.readAttributes()
	})
}

// BatchReportMeteringEvidence reports 1 to 100 items. A rejected item is part of the result, and no
// error. After an error there is no result: keep every item, and send it again if it is Retryable.
func (c *Client) BatchReportMeteringEvidence(ctx context.Context, operationID string, items []EvidenceItem, options ...CallOption) (*EvidenceBatchResult, error) {
	body, err := EncodeEvidenceBatch(items)
	if err != nil {
		return nil, err
	}
	return c.reportBatch(ctx, operationID, customerOf(options), eventKeys(items), call{body: [][]byte{body}})
}

// SendBatch makes one attempt with rows from a spool, without parsing them. It is how a [Recorder]
// uses the client.
func (c *Client) SendBatch(ctx context.Context, batch Batch) (*EvidenceBatchResult, error) {
	keys, comma := make([]string, len(batch.Rows)), []byte(",")
	body := append(make([][]byte, 0, 1+2*len(keys)), []byte(batchHead))
	for i, row := range batch.Rows {
		keys[i], body = row.EventKey, append(body, row.Item, comma)
	}
	if err := protocol.CheckEventKeys(keys); err != nil {
		return nil, coded(CodeEvidenceBatchInvalid, err)
	}
	if body[len(body)-1] = []byte(batchTail); sizeOf(body) > protocol.MaxBatchBytes {
		return nil, batchTooLarge()
	}
	return c.reportBatch(ctx, batch.OperationID, batch.CustomerAccountID, keys, call{body: body, once: true})
}

func (c *Client) reportBatch(ctx context.Context, operationID, customer string, keys []string, report call) (result *EvidenceBatchResult, err error) {
	if report.target, err = operationTarget(operationID, "/evidence:batchReport", customer); err != nil {
		return nil, err
	}
	batchKey, err := EvidenceBatchKey(operationID, keys)
	if err != nil {
		return nil, err
	}
	report.method, report.isReport = http.MethodPost, true
	report.header = http.Header{"Idempotency-Key": {batchKey}}
	report.parse = func(text string) (problem error) {
		result, problem = readAck(keys, text, false)
		return problem
	}
	err = c.exchange(ctx, report)
	return result, err
}

// PutOperation makes an operation, or changes the fields that are given.
func (c *Client) PutOperation(ctx context.Context, operationID string, fields OperationFields, options ...CallOption) (*Operation, error) {
	target, err := operationTarget(operationID, "", customerOf(options))
	if err != nil {
		return nil, err
	}
	body, err := ToJSONValue(fields)
	if err != nil {
		return nil, invalidRequest("the fields of an operation must be short strings of valid UTF-8")
	}
	return fetch(ctx, c, call{method: http.MethodPut, target: target, body: [][]byte{body}}, asDecoded[Operation])
}

// EraseSession removes a session's bodies for good: under one customer if [WithCustomerAccountID]
// is given, and else under all. The key needs governance.erase.
func (c *Client) EraseSession(ctx context.Context, sessionID string, options ...CallOption) (*Erasure, error) {
	if err := checkSessionID(sessionID); err != nil {
		return nil, err
	}
	return post[Erasure](ctx, c, "/erasures", arguments{"session_id": sessionID}.set("customer_account_id", customerOf(options)))
}

// EraseCustomer removes the bodies of all that a customer has so far. The key needs
// governance.erase.
func (c *Client) EraseCustomer(ctx context.Context, customerAccountID string) (*Erasure, error) {
	if customerAccountID == "" {
		return nil, invalidRequest("the customer must be given")
	}
	return post[Erasure](ctx, c, "/erasures", arguments{"customer_account_id": customerAccountID})
}
