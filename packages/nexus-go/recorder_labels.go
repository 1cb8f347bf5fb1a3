package nexus

import (
	"fmt"
	"maps"
	"sync"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// maxKnownLabels covers thousands of sessions at once. A label that is forgotten is just recorded again.
const maxKnownLabels = 50_000

// Labels name what a session can be filtered and grouped by, such as the version of its prompt. A
// label whose value is empty is left out.
type Labels = map[string]string

// WithSharedLabels labels every session, with the release for example. A session's own take their place.
func WithSharedLabels(labels Labels) RecorderOption {
	return func(r *Recorder) { r.labels.shared = labels }
}

// checkLabels gives one copy of all the sets, in which the last value of a name stands.
func checkLabels(sets ...Labels) (Labels, error) {
	labels := Labels{}
	for _, set := range sets {
		for name, value := range set {
			switch {
			case value == "":
				continue
			case !protocol.IsLabelName(name):
				return nil, refuseEvent(ReasonLabel, "/labels", "has a name that "+protocol.LabelNameRule)
			case !protocol.IsIdentifier(value):
				return nil, refuseEvent(ReasonLabel, "/labels"+protocol.PointerStep(name), protocol.TextRule(protocol.MaxIdentifierBytes))
			}
			labels[name] = value
		}
	}
	if len(labels) > protocol.MaxLabelsPerEvent {
		return nil, refuseEvent(ReasonLabel, "/labels", fmt.Sprintf("must be at most %d at once, with the recorder's", protocol.MaxLabelsPerEvent))
	}
	return labels, nil
}

type labelKey struct{ sessionID, customer, name string }

// recorderLabels has a recorder's own labels, and the value that it last recorded of each label of
// each session.
type recorderLabels struct {
	shared Labels
	mu     sync.Mutex
	known  map[labelKey]string
}

// due gives the labels that a handle must record, or none if they would change nothing.
func (l *recorderLabels) due(key labelKey, shared, own Labels) Labels {
	l.mu.Lock()
	defer l.mu.Unlock()
	due := Labels{}
	for name, value := range shared {
		key.name = name
		if known, isKnown := l.known[key]; !isKnown || known == value {
			due[name] = value
		}
	}
	maps.Copy(due, own)
	for name, value := range due {
		if key.name = name; l.known[key] != value {
			return due
		}
	}
	return nil
}

// remember knows a label that may not be the latest by its name alone.
func (l *recorderLabels) remember(key labelKey, labels Labels, isLatest bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known == nil || len(l.known) >= maxKnownLabels {
		l.known = map[labelKey]string{}
	}
	for name, value := range labels {
		if key.name = name; !isLatest {
			value = ""
		}
		l.known[key] = value
	}
}

// forget is for when an event is lost, which may have held labels.
func (l *recorderLabels) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known = nil
}
