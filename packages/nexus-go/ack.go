package nexus

import (
	"errors"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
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

// hasOneOutcome reports whether the item is exactly one of accepted, duplicate and rejected.
func (a EvidenceAcknowledgement) hasOneOutcome() bool {
	if a.ErrorCode != "" {
		return !a.Accepted && !a.Duplicate
	}
	return a.Accepted != a.Duplicate && a.ErrorMessage == "" && !a.Retryable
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

// readAck gives one answer for each key, in their order. Its errors complete a sentence that begins
// "the acknowledgement".
func readAck(keys []string, text string, compactAsked bool) (*EvidenceBatchResult, error) {
	var reply struct {
		EvidenceBatchResult
		Compacted bool `wire:"compacted"`
	}
	if problem := jsontree.DecodeText(text, &reply); problem != nil {
		return nil, problem
	}
	if reply.Compacted && !compactAsked {
		return nil, errors.New("is compact, which was not asked for")
	}
	unmatched := make(map[string]int, len(reply.Acknowledgements))
	for i, ack := range reply.Acknowledgements {
		if !ack.hasOneOutcome() {
			return nil, errors.New("has an item that is not exactly one of accepted, duplicate and rejected")
		}
		unmatched[ack.EventKey] = i
	}
	if len(unmatched) < len(reply.Acknowledgements) {
		return nil, errors.New("repeats an event key")
	}
	result := &EvidenceBatchResult{Acknowledgements: make([]EvidenceAcknowledgement, len(keys))}
	for at, key := range keys {
		ack := EvidenceAcknowledgement{EventKey: key, Accepted: true}
		if i, found := unmatched[key]; found {
			ack = reply.Acknowledgements[i]
			delete(unmatched, key)
		} else if !reply.Compacted {
			return nil, errors.New("leaves out an event key")
		}
		switch {
		case ack.Accepted:
			result.AcceptedCount++
		case ack.Duplicate:
			result.DuplicateCount++
		default:
			result.RejectedCount++
		}
		result.Acknowledgements[at] = ack
	}
	if len(unmatched) > 0 {
		return nil, errors.New("names an event key that was not sent")
	}
	if result.AcceptedCount != reply.AcceptedCount || result.DuplicateCount != reply.DuplicateCount || result.RejectedCount != reply.RejectedCount {
		return nil, errors.New("has counts that disagree with its items")
	}
	return result, nil
}
