package nexus

import (
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
