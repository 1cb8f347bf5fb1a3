package nexus

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

var (
	sessionLabeled = aievent.Kind{Type: "session.labeled", Schema: "nexus.labels.v1"}
	sessionScored  = aievent.Kind{Type: "session.scored", Schema: "nexus.score.v1"}
)

// about is what an event says of its whole session: an attribute with its value as JSON, and the labels that it sets.
type about struct {
	attribute, value string
	labels           Labels
}

// aboutLabels sorts them, so that equal sets give equal bytes.
func aboutLabels(labels Labels) *about {
	sorted := jsontree.Of()
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		sorted.Set(name, labels[name])
	}
	return &about{"nexus.labels", jsontree.Encode(sorted), labels}
}

// WithLabels labels the session with the handle's first event, unless this recorder has given it the same.
func WithLabels(labels Labels) SessionOption {
	return sessionOption(func(s *sessionSettings) { s.labels = labels })
}

// WithComment gives [Session.Score] a comment. That is the event's body, so the capture mode and
// the redact hook apply to it.
func WithComment(comment string) EventOption { return func(s *eventSettings) { s.comment = comment } }

// Label sets labels of the session. The latest value of a name stands.
func (s *Session) Label(labels Labels, options ...EventOption) (RecordedEvent, error) {
	event := draft{}
	labels, event.bodyErr = checkLabels(labels)
	event.Kind, event.about = sessionLabeled, aboutLabels(labels)
	return s.record(event, options)
}

// Score scores the session, now or days later. The latest value of a name stands.
func (s *Session) Score(name string, value float64, options ...EventOption) (RecordedEvent, error) {
	var payload any
	if comment := settingsOf(options).comment; comment != "" {
		payload = jsontree.Of("comment", comment)
	}
	event := s.draft(sessionScored, payload)
	switch {
	case !protocol.IsLabelName(name):
		event.bodyErr = refuseEvent(ReasonScore, "/name", protocol.LabelNameRule)
	case !(math.Abs(value) <= protocol.MaxScore):
		event.bodyErr = refuseEvent(ReasonScore, "/value", "must be a number from -(2^53-1) to 2^53-1")
	default:
		// A finite number always encodes, and adding 0 makes 0 of -0.
		number, _ := json.Marshal(value + 0)
		score := jsontree.Of("name", name, "value", jsontree.Number(number))
		event.AI, event.about = aievent.Attribute{}, &about{attribute: "nexus.score", value: jsontree.Encode(score)}
	}
	return s.record(event, options)
}

func (t *trace) labelKey() labelKey {
	return labelKey{sessionID: t.sessionID, customer: t.lane.CustomerAccountID}
}

// labelBefore records the labels that waited for the handle's first event, so that a handle that
// records nothing makes no session. They share that event's time and sequence. So whether they are
// recorded changes no other event, and work that runs twice is stored once.
func (t *trace) labelBefore(event ReplayEvent, says *about) error {
	r, shared, later := t.recorder, t.sharedLabels, Labels(nil)
	if says != nil {
		// A score or a label may come days later, from another release than the one that ran the session.
		shared, later = nil, shared
		maps.DeleteFunc(t.ownLabels, func(name, _ string) bool { return says.labels[name] != "" })
	}
	if labels := r.labels.due(t.labelKey(), shared, t.ownLabels); labels != nil {
		due := aboutLabels(labels)
		event.EventID = "labels-" + protocol.DeriveSpanID(t.lane.OperationID, t.sessionID, event.EventID+"\n"+due.value)
		event.SpanID = protocol.DeriveSpanID(t.lane.OperationID, t.sessionID, event.EventID)
		event.Type, event.Schema, event.ContentCapture, event.OutputDigest = sessionLabeled.Type, sessionLabeled.Schema, r.capture, ""
		span, _ := spanWithoutBody(&event) // The event that it precedes has passed.
		span.addAttribute(due.attribute, due.value)
		if err := t.spool(&span); err != nil {
			return err
		}
		r.labels.remember(t.labelKey(), labels, true)
	}
	t.ownLabels, t.sharedLabels = nil, later
	return nil
}
