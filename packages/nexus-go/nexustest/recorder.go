// Package nexustest has a recorder for your tests, and the player of tapes. Neither needs a server.
package nexustest

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Recorder is a real recorder that sends to a [InMemorySender].
type Recorder struct {
	*nexus.Recorder
	t      testing.TB
	sender InMemorySender
	spool  orderedSpool
}

// NewRecorder makes a recorder that checks and encodes events as usual, and keeps them for
// [Recorder.Events]. It keeps whole bodies unless an option says otherwise, and closes with the test.
func NewRecorder(t testing.TB, options ...nexus.RecorderOption) *Recorder {
	t.Helper()
	r := &Recorder{t: t, spool: orderedSpool{Spool: nexus.NewMemorySpool(), seen: map[itemName]bool{}}}
	defaults := []nexus.RecorderOption{nexus.WithContentCapture(nexus.CaptureFull), nexus.WithSender(&r.sender)}
	var err error
	if r.Recorder, err = nexus.NewRecorder(nil, &r.spool, append(defaults, options...)...); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := r.Close(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return r
}

// Events flushes, and gives every event in the order in which it was recorded.
func (r *Recorder) Events() []Event {
	r.t.Helper()
	if _, err := r.Flush(context.Background()); err != nil {
		r.t.Fatal(err)
	}
	r.spool.mu.Lock()
	defer r.spool.mu.Unlock()
	return r.sender.eventsNamed(r.spool.names)
}

// orderedSpool notes the order of recording, since batches overtake each other.
type orderedSpool struct {
	nexus.Spool
	mu    sync.Mutex
	seen  map[itemName]bool
	names []itemName
}

func (s *orderedSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.Spool.Append(lane, row)
	if name := (itemName{lane.OperationID, lane.CustomerAccountID, row.EventKey}); err == nil && !s.seen[name] {
		s.seen[name], s.names = true, append(s.names, name)
	}
	return err
}

// Event is an event as the server would have got it.
type Event struct {
	nexus.RecordedEvent
	Type, Schema      string
	CustomerAccountID string
	// Payload is the body, or nil if the event has none.
	Payload json.RawMessage
	Span    nexus.Span
}

// InMemorySender is a [nexus.BatchSender] that keeps what it is sent. As on the server, the same event
// again is a duplicate, and other bytes under its key conflict. The zero value is ready to use.
type InMemorySender struct {
	mu       sync.Mutex
	items    map[itemName][]byte
	arrivals []itemName
}

type itemName struct{ operationID, customer, eventKey string }

// SendBatch keeps the rows, and answers for each.
func (s *InMemorySender) SendBatch(_ context.Context, batch nexus.Batch) (*nexus.EvidenceBatchResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.items == nil {
		s.items = map[itemName][]byte{}
	}
	result := &nexus.EvidenceBatchResult{}
	for _, row := range batch.Rows {
		name := itemName{batch.OperationID, batch.CustomerAccountID, row.EventKey}
		ack := nexus.EvidenceAcknowledgement{EventKey: row.EventKey}
		switch held, found := s.items[name]; {
		case !found:
			s.items[name], s.arrivals = bytes.Clone(row.Item), append(s.arrivals, name)
			ack.Accepted = true
			result.AcceptedCount++
		case bytes.Equal(held, row.Item):
			ack.Duplicate = true
			result.DuplicateCount++
		default:
			ack.ErrorCode, ack.ErrorMessage = nexus.CodeIdempotencyConflict, "other bytes are stored under that event key"
			result.RejectedCount++
		}
		result.Acknowledgements = append(result.Acknowledgements, ack)
	}
	return result, nil
}

// Events gives the replay events so far, in the order of their arrival.
func (s *InMemorySender) Events() []Event {
	s.mu.Lock()
	names := s.arrivals
	s.mu.Unlock()
	return s.eventsNamed(names)
}

func (s *InMemorySender) eventsNamed(names []itemName) (events []Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		if event, isEvent := readEvent(name, s.items[name]); isEvent {
			events = append(events, event)
		}
	}
	return events
}

func readEvent(name itemName, text []byte) (event Event, isEvent bool) {
	var item nexus.EvidenceItem
	var replay nexus.ReplayMetadata
	if json.Unmarshal(text, &item) != nil || jsontree.Decode(jsontree.ParseObject(item.Span.AttributesJSON).Object("nexus.replay"), &replay) != nil {
		return event, false
	}
	span := item.Span
	event = Event{Type: replay.Type, Schema: replay.Schema, CustomerAccountID: name.customer, Span: span}
	event.RecordedEvent = nexus.RecordedEvent{
		OperationID: name.operationID, SessionID: replay.SessionID, EventID: replay.EventID,
		TraceID: span.TraceID, SpanID: span.SpanID, Sequence: replay.Sequence, OccurredAt: span.StartedAt,
	}
	if span.OutputPreview != "" {
		event.Payload = json.RawMessage(span.OutputPreview)
	}
	return event, true
}
