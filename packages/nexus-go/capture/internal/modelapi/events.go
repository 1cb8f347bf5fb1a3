package modelapi

import (
	"errors"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Event is an event without its IDs and time. Its payload shares the input's values.
type Event struct {
	aievent.Kind
	Payload *jsontree.Object
}

// IsTool reports whether the event is a tool's call or result.
func (e Event) IsTool() bool { return e.Schema == aievent.ToolSchema }

// IsResult reports whether the event answers a tool call.
func (e Event) IsResult() bool { return e.IsTool() && e.Kind != aievent.ToolCalled }

// CallID gives a tool event's call ID, as a string that does not keep the whole body in memory.
func (e Event) CallID() string { return strings.Clone(jsontree.Key(e.Payload.Get("call_id"))) }

// Mapper keeps the first fault in what it is given. Its events are then not to be recorded.
type Mapper struct{ Err error }

func (m *Mapper) expect(holds bool, problem string) {
	if !holds && m.Err == nil {
		m.Err = errors.New(problem)
	}
}

// Fields reads an object.
func (m *Mapper) Fields(value any, what string) *jsontree.Object {
	object := jsontree.AsObject(value)
	m.expect(object != nil, what+" must be an object")
	return object
}

// List reads a member that is a list, or null.
func (m *Mapper) List(object *jsontree.Object, name string) []any {
	list := object.List(name)
	m.expect(list != nil || object.Get(name) == nil, `"`+name+`" must be a list`)
	return list
}

// Role reads the role of a message.
func (m *Mapper) Role(value any) string {
	role, isText := value.(string)
	m.expect(isText, `a message must have a string "role"`)
	return role
}

// Chat makes the event of a message.
func Chat(role string, content any) Event {
	return Event{aievent.MessageCompleted, aievent.Message(role, content)}
}

// IsEmpty knows the nulls, empty lists and empty objects with which providers pad their messages.
func IsEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case *jsontree.Object:
		return withoutEmpty(value).Len() == 0
	}
	return value == nil
}

func withoutEmpty(fields *jsontree.Object) *jsontree.Object {
	return fields.Where(func(_ string, value any) bool { return !IsEmpty(value) })
}

func unlessEmpty(value any) any {
	if IsEmpty(value) {
		return nil
	}
	return value
}

// ToolEvent keeps under extra the fields for which our schemas have no name.
func ToolEvent(kind aievent.Kind, id, name, value any, extra *jsontree.Object) Event {
	// Some providers give calls no ID. The name then joins a result to its call.
	event := Event{kind, aievent.Tool(kind, jsontree.First(id, name, ""), unlessEmpty(name), value)}
	if extra = withoutEmpty(extra); extra.Len() > 0 {
		event.Payload.Set("extra", extra)
	}
	return event
}

// ResultKind gives the kind of a tool's result.
func ResultKind(hasFailed bool) aievent.Kind {
	if hasFailed {
		return aievent.ToolFailed
	}
	return aievent.ToolCompleted
}

// MapBlocks gives each tool block an event, and each run of other blocks one chat event, in their order.
func MapBlocks(role string, content any, mapTool func(block *jsontree.Object) (Event, bool)) (events []Event) {
	blocks, _ := content.([]any)
	if content != nil && len(blocks) == 0 {
		events = append(events, Chat(role, content))
	}
	runStart := 0
	endRun := func(at int) {
		if at > runStart {
			events = append(events, Chat(role, blocks[runStart:at]))
		}
		runStart = at + 1
	}
	for at, block := range blocks {
		if tool, isTool := mapTool(jsontree.AsObject(block)); isTool {
			endRun(at)
			events = append(events, tool)
		}
	}
	endRun(len(blocks))
	return events
}

// Details is what a provider says about a message as a whole.
type Details struct {
	ID, Model, Usage any
	Extra            *jsontree.Object
}

// AddTo puts the details on exactly one event, so that usage is counted once: the first chat event,
// or else the first. Details with no event to carry them get one of their own.
func (d Details) AddTo(role string, events []Event) []Event {
	carrier := Chat(role, nil)
	if len(events) > 0 {
		carrier = events[max(0, slices.IndexFunc(events, func(e Event) bool { return !e.IsTool() }))]
	}
	given := aievent.WithDetails(jsontree.Of(), unlessEmpty(d.ID), unlessEmpty(d.Model), unlessEmpty(d.Usage))
	if extra := withoutEmpty(d.Extra).Merge(carrier.Payload.Object("extra")); !IsEmpty(extra) {
		given.Set("extra", extra)
	}
	carrier.Payload.Merge(given)
	if len(events) == 0 && given.Len() > 0 {
		return []Event{carrier}
	}
	return events
}

// SystemEvents gives the event of a system prompt, if there is one.
func SystemEvents(content any) []Event {
	if !jsontree.IsSet(content) {
		return nil
	}
	return []Event{Chat("system", content)}
}

// PlainText joins the text of the events' messages.
func PlainText(events []Event) string {
	var text strings.Builder
	for _, event := range events {
		text.WriteString(event.Payload.Text("content"))
		for _, block := range event.Payload.List("content") {
			plain, _ := aievent.BlockText(block)
			text.WriteString(plain)
		}
	}
	return text.String()
}
