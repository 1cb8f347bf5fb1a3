package protocol

import "errors"

// Ack is the server's answer for one item.
type Ack struct {
	EventKey     string
	Accepted     bool
	Duplicate    bool
	ErrorCode    string
	ErrorMessage string
	Retryable    bool
}

// AckReply is the answer for a batch as it came, over REST or gRPC.
type AckReply struct {
	Items                         []Ack
	Accepted, Duplicate, Rejected int64
	Compacted                     bool
}

// ParseAckReply reads the JSON form. Its errors, and those of Match, complete a sentence that
// begins "the acknowledgement".
func ParseAckReply(text string) (reply AckReply, err error) {
	object, err := ParseObject(text)
	if err != nil {
		return reply, err
	}
	var fields Fields
	for name, value := range object.Members() {
		switch name {
		case "acknowledgements":
			fields.Expect(name, value, value.IsArray())
			for _, item := range value.Members() {
				if !item.IsObject() || len(reply.Items) == MaxBatchItems {
					return reply, errors.New("has too many items, or one that is not an object")
				}
				reply.Items = append(reply.Items, readAck(item, &fields))
			}
		case "accepted_count":
			reply.Accepted = fields.Count(name, value)
		case "duplicate_count":
			reply.Duplicate = fields.Count(name, value)
		case "rejected_count":
			reply.Rejected = fields.Count(name, value)
		case "compacted":
			reply.Compacted = fields.Flag(name, value)
		}
	}
	return reply, fields.Err
}

func readAck(item Value, fields *Fields) (ack Ack) {
	for name, value := range item.Members() {
		switch name {
		case "event_key":
			ack.EventKey = fields.Text(name, value)
		case "accepted":
			ack.Accepted = fields.Flag(name, value)
		case "duplicate":
			ack.Duplicate = fields.Flag(name, value)
		case "error_code":
			ack.ErrorCode = fields.Text(name, value)
		case "error_message":
			ack.ErrorMessage = fields.Text(name, value)
		case "retryable":
			ack.Retryable = fields.Flag(name, value)
		}
	}
	return ack
}

// HasOneOutcome reports whether the item is exactly one of accepted, duplicate and rejected.
func (a Ack) HasOneOutcome() bool {
	if a.ErrorCode != "" {
		return !a.Accepted && !a.Duplicate
	}
	return a.Accepted != a.Duplicate && a.ErrorMessage == "" && !a.Retryable
}

// Match checks that the reply answers exactly the keys that were sent, and gives one answer for
// each, in their order.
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
