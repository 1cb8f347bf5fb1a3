package protocol

import "errors"

// Ack is the server's answer for one item.
type Ack struct {
	EventKey     string `wire:"event_key"`
	Accepted     bool   `wire:"accepted"`
	Duplicate    bool   `wire:"duplicate"`
	ErrorCode    string `wire:"error_code"`
	ErrorMessage string `wire:"error_message"`
	Retryable    bool   `wire:"retryable"`
}

// AckReply is the answer for a batch as it came, over REST or gRPC.
type AckReply struct {
	Items     []Ack `wire:"acknowledgements"`
	Accepted  int64 `wire:"accepted_count"`
	Duplicate int64 `wire:"duplicate_count"`
	Rejected  int64 `wire:"rejected_count"`
	Compacted bool  `wire:"compacted"`
}

// HasOneOutcome reports whether the item is exactly one of accepted, duplicate and rejected.
func (a Ack) HasOneOutcome() bool {
	if a.ErrorCode != "" {
		return !a.Accepted && !a.Duplicate
	}
	return a.Accepted != a.Duplicate && a.ErrorMessage == "" && !a.Retryable
}

// Match checks that the reply answers exactly the keys that were sent, and gives one answer for
// each, in their order. Its errors complete a sentence that begins "the acknowledgement".
func (r AckReply) Match(keys []string, compactAsked bool) ([]Ack, error) {
	if r.Compacted && !compactAsked {
		return nil, errors.New("is compact, which was not asked for")
	}
	unmatched := make(map[string]int, len(r.Items))
	for i, ack := range r.Items {
		if !ack.HasOneOutcome() {
			return nil, errors.New("has an item that is not exactly one of accepted, duplicate and rejected")
		}
		unmatched[ack.EventKey] = i
	}
	if len(unmatched) < len(r.Items) {
		return nil, errors.New("repeats an event key")
	}
	ordered := make([]Ack, len(keys))
	var accepted, duplicate, rejected int64
	for at, key := range keys {
		ack := Ack{EventKey: key, Accepted: true}
		if i, found := unmatched[key]; found {
			ack = r.Items[i]
			delete(unmatched, key)
		} else if !r.Compacted {
			return nil, errors.New("leaves out an event key")
		}
		switch {
		case ack.Accepted:
			accepted++
		case ack.Duplicate:
			duplicate++
		default:
			rejected++
		}
		ordered[at] = ack
	}
	if len(unmatched) > 0 {
		return nil, errors.New("names an event key that was not sent")
	}
	if accepted != r.Accepted || duplicate != r.Duplicate || rejected != r.Rejected {
		return nil, errors.New("has counts that disagree with its items")
	}
	return ordered, nil
}
