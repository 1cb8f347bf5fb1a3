package nexus

import (
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// EvidenceAcknowledgement is the server's answer for one item: accepted, a duplicate, or rejected.
type EvidenceAcknowledgement struct {
	EventKey  string `json:"event_key"`
	Accepted  bool   `json:"accepted"`
	Duplicate bool   `json:"duplicate"`
	// ErrorCode is empty unless the item was rejected.
	ErrorCode    string `json:"error_code"`
	ErrorMessage string `json:"error_message"`
	Retryable    bool   `json:"retryable"`
}

// EvidenceBatchResult is a valid acknowledgement. Rejected items are part of it, and no error.
type EvidenceBatchResult struct {
	// Acknowledgements has one for each item, in the order of the request.
	Acknowledgements []EvidenceAcknowledgement `json:"acknowledgements"`
	AcceptedCount    int                       `json:"accepted_count"`
	DuplicateCount   int                       `json:"duplicate_count"`
	RejectedCount    int                       `json:"rejected_count"`
}

// An AckOption loosens [ValidateEvidenceAck].
type AckOption func(*ackSettings)

type ackSettings struct{ compact bool }

// AllowCompactAck is for the reply to a request that asked for a compact acknowledgement.
func AllowCompactAck() AckOption { return func(s *ackSettings) { s.compact = true } }

// ValidateEvidenceAck checks that a reply answers exactly the items that were sent. It fails with
// EVIDENCE_ACK_INVALID, which proves nothing either way: send the batch again.
func ValidateEvidenceAck(eventKeys []string, reply []byte, options ...AckOption) (*EvidenceBatchResult, error) {
	var settings ackSettings
	for _, option := range options {
		option(&settings)
	}
	result, problem := readAck(eventKeys, string(reply), settings.compact)
	if problem != nil {
		return nil, invalidAck(problem)
	}
	return result, nil
}

func invalidAck(problem error) *APIError {
	return &APIError{Code: CodeEvidenceAckInvalid, Message: "the acknowledgement " + problem.Error(), Retryable: true}
}

func readAck(eventKeys []string, text string, compact bool) (*EvidenceBatchResult, error) {
	var reply protocol.AckReply
	if problem := jsontree.DecodeText(text, &reply); problem != nil {
		return nil, problem
	}
	acks, problem := reply.Match(eventKeys, compact)
	if problem != nil {
		return nil, problem
	}
	result := &EvidenceBatchResult{
		Acknowledgements: make([]EvidenceAcknowledgement, len(acks)),
		AcceptedCount:    int(reply.Accepted),
		DuplicateCount:   int(reply.Duplicate),
		RejectedCount:    int(reply.Rejected),
	}
	for i, ack := range acks {
		result.Acknowledgements[i] = EvidenceAcknowledgement(ack)
	}
	return result, nil
}
