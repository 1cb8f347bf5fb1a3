package nexus

import (
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// EvidenceItem is one span in a batch.
type EvidenceItem struct {
	// EventKey names the item in the acknowledgement. Keep it when you retry or split a batch.
	EventKey string `json:"event_key"`
	Span     Span   `json:"span"`
}

// SpoolRow is one frozen event.
type SpoolRow struct {
	// ID is given by the spool, and never reused.
	ID       int64
	EventKey string
	// Item is an [EvidenceItem] as compact UTF-8 JSON. It is sent as it is.
	Item []byte
}

// Batch is rows of one operation and customer.
type Batch struct {
	OperationID       string
	CustomerAccountID string
	Rows              []SpoolRow
}

const batchHead, batchTail = `{"items":[`, `]}`

// EncodeEvidenceBatch gives the request body for a batch, as UTF-8 JSON. It never splits a batch:
// it fails with EVIDENCE_BATCH_INVALID or EVIDENCE_BATCH_TOO_LARGE.
func EncodeEvidenceBatch(items []EvidenceItem) ([]byte, error) {
	if err := protocol.CheckEventKeys(eventKeys(items)); err != nil {
		return nil, coded(CodeEvidenceBatchInvalid, err)
	}
	body := []byte(batchHead)
	for i := range items {
		if i > 0 {
			body = append(body, ',')
		}
		if body = appendItem(body, items[i].EventKey, &items[i].Span); len(body)+len(batchTail) > protocol.MaxBatchBytes {
			return nil, batchTooLarge()
		}
	}
	if err := checkEncoding(CodeEvidenceBatchInvalid, body); err != nil {
		return nil, err
	}
	return append(body, batchTail...), nil
}

func eventKeys(items []EvidenceItem) []string {
	keys := make([]string, len(items))
	for i := range items {
		keys[i] = items[i].EventKey
	}
	return keys
}

// appendItem writes one item as it travels and as a spool stores it.
func appendItem(dst []byte, eventKey string, span *Span) []byte {
	dst = protocol.AppendString(append(dst, `{"event_key":`...), eventKey)
	return append(appendSpan(append(dst, `,"span":`...), span), '}')
}

func batchTooLarge() error {
	return &APIError{
		Code:       CodeEvidenceBatchTooLarge,
		Message:    fmt.Sprintf("the batch is over %d bytes of JSON; split it, keeping its event keys", protocol.MaxBatchBytes),
		StatusCode: http.StatusRequestEntityTooLarge,
	}
}

// EvidenceBatchKey gives the Idempotency-Key of a batch. It covers the operation and the ordered
// keys, and no content.
func EvidenceBatchKey(operationID string, eventKeys []string) (string, error) {
	parts := append([]string{operationID}, eventKeys...)
	for _, part := range parts {
		if !utf8.ValidString(part) {
			return "", &APIError{Code: CodeEvidenceBatchInvalid, Message: "operation IDs and event keys must be valid UTF-8"}
		}
	}
	return "nexus:evidence:v2:" + protocol.HashParts(parts...), nil
}
