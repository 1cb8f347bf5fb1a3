package parts

import (
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const (
	// maxRequests allows for side calls, such as a guardrail's, between the turns of a conversation.
	maxRequests = 8
	// maxChainAge is short because retention removes old events, and with them what others refer to.
	maxChainAge = time.Hour
	// partBytes covers the record of one field or item.
	partBytes = 40
)

// remembered is an earlier body, as it is when rebuilt.
type remembered struct {
	source *jsontree.Object
	fields map[string]field
	// since is the time of the oldest event that it rests on.
	since time.Time
	bytes int
}

func (later *remembered) contains(earlier *remembered) bool {
	for name, f := range earlier.fields {
		other := later.fields[name]
		if len(f.items) > len(other.items) || !slices.Equal(f.items, other.items[:len(f.items)]) ||
			len(f.Text) >= minReferredBytes && f.Text != other.Text {
			return false
		}
	}
	return true
}

// Memory holds the bodies of one conversation that later ones may refer to.
type Memory struct {
	// requests has the newest first, and reply at most one.
	requests, reply []*remembered
}

// Encoded is a body without the parts that earlier events hold.
type Encoded struct {
	// Text is to be passed through [InPieces].
	Text string
	body remembered
}

// Bytes is what the memory weighs.
func (m *Memory) Bytes() (sum int) {
	for _, body := range slices.Concat(m.requests, m.reply) {
		sum += body.bytes
	}
	return sum
}

// Encode takes the text of a JSON object, and the event's time.
func (m *Memory) Encode(api, text string, now time.Time) Encoded {
	fields := splitFields(text)
	body := remembered{fields: byName(fields), since: now, bytes: len(text)}
	for _, f := range fields {
		body.bytes += (1 + len(f.items)) * partBytes
	}
	var r referrer
	for _, earlier := range slices.Concat(m.requests, m.reply) {
		if body.fields != nil && now.Sub(earlier.since) < maxChainAge {
			r.candidates = append(r.candidates, earlier)
		}
	}
	text = r.encode(api, fields)
	for _, source := range r.used {
		if source.since.Before(body.since) {
			body.since = source.since
		}
	}
	return Encoded{text, body}
}

// Remember takes a body once the spool has accepted its event, and all of its pieces.
func (m *Memory) Remember(encoded Encoded, operationID string, stored ambient.Event) {
	body := encoded.body
	if body.fields == nil {
		return
	}
	body.source = jsontree.Of("operation", operationID, "span", stored.SpanID, "digest", digest(stored.Text))
	if stored.Kind == aievent.ModelRequested {
		m.requests = slices.Insert(slices.DeleteFunc(m.requests, body.contains), 0, &body)
	} else {
		m.reply = []*remembered{&body}
	}
	for count := len(m.requests); count > maxRequests || count > 1 && m.Bytes() > conversations.MaxBytes/2; count-- {
		m.requests = slices.Delete(m.requests, count-1, count)
	}
}
