package nexustest

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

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
