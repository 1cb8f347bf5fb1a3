package nexus_test

import (
	"encoding/json"
	"slices"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ackByEncodingJSON reads a reply by the contract, with the standard library's parser.
func ackByEncodingJSON(text string, keys []string) (acks []nexus.EvidenceAcknowledgement, valid bool) {
	var reply map[string]json.RawMessage
	var items []map[string]json.RawMessage
	valid = protocol.CheckStrictJSON(text) == nil && json.Unmarshal([]byte(text), &reply) == nil && reply != nil
	read := func(member json.RawMessage, into any) {
		valid = valid && (member == nil || json.Unmarshal(member, into) == nil)
	}
	read(reply["acknowledgements"], &items)
	counts := map[string]float64{"accepted_count": 0, "duplicate_count": 0, "rejected_count": 0}
	acks = make([]nexus.EvidenceAcknowledgement, len(keys))
	for _, item := range items {
		var ack nexus.EvidenceAcknowledgement
		for name, into := range map[string]any{
			"event_key": &ack.EventKey, "accepted": &ack.Accepted, "duplicate": &ack.Duplicate,
			"error_code": &ack.ErrorCode, "error_message": &ack.ErrorMessage, "retryable": &ack.Retryable,
		} {
			read(item[name], into)
		}
		at := slices.Index(keys, ack.EventKey)
		if at < 0 || acks[at].EventKey != "" {
			return nil, false
		}
		switch acks[at] = ack; {
		case ack == nexus.EvidenceAcknowledgement{EventKey: keys[at], Accepted: true}:
			counts["accepted_count"]++
		case ack == nexus.EvidenceAcknowledgement{EventKey: keys[at], Duplicate: true}:
			counts["duplicate_count"]++
		case ack.ErrorCode != "" && !ack.Accepted && !ack.Duplicate:
			counts["rejected_count"]++
		default:
			return nil, false
		}
	}
	for name, want := range counts {
		var got float64
		read(reply[name], &got)
		valid = valid && got == want
	}
	var compacted bool
	read(reply["compacted"], &compacted)
	return acks, valid && !compacted && len(items) == len(keys)
}

func FuzzAck(f *testing.F) {
	f.Add(`{"acknowledgements":[{"event_key":"a","accepted":true},{"event_key":"\u0062","duplicate":true}],"accepted_count":1,"duplicate_count":1.0e0,"compacted":null}`)
	f.Add(`{"acknowledgements":[{"event_key":"b","error_code":"X","error_message":"é","retryable":true},{"event_key":"a","accepted":true,"x":[{}]}],"accepted_count":1,"rejected_count":1}`)
	f.Add(`{"acknowledgements":[]}`)
	f.Fuzz(func(t *testing.T, text string) {
		keys := []string{"a", "b"}
		var got []nexus.EvidenceAcknowledgement
		result, err := nexus.ValidateEvidenceAck(keys, []byte(text))
		if err == nil {
			got = result.Acknowledgements
		}
		if want, valid := ackByEncodingJSON(text, keys); valid != (err == nil) || valid && !slices.Equal(got, want) {
			t.Fatalf("%q: got %v (%v), want %v (valid: %v)", text, got, err, want, valid)
		}
	})
}
