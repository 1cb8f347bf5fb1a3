package mappers

import (
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// ResponseItemRole gives the voice of an item of the Responses API. One with no role is the model's,
// unless it answers the model. A reference stands for an item that the model wrote.
func ResponseItemRole(item *jsontree.Object) string {
	if item.Has("role") {
		return item.Text("role")
	}
	if kind := item.Text("type"); strings.HasSuffix(kind, "_output") || strings.HasSuffix(kind, "_response") {
		return "user"
	}
	return "assistant"
}

// ResponseItem maps an item of the input or the output. One of an unknown type is kept as a block.
func (m *Mapper) ResponseItem(value any) []Event {
	item := m.Fields(value, "an item")
	switch {
	case item.Has("role"):
		return m.OpenAIMessage(item.Without("type", "status"))
	case item.Has("call_id"):
		return []Event{ownToolItem(item)}
	case strings.HasSuffix(item.Text("type"), "_call"):
		return builtInCall(item)
	}
	return []Event{Chat(ResponseItemRole(item), []any{value})}
}

// Response maps a whole reply.
func (m *Mapper) Response(value any) (events []Event) {
	response := m.Fields(value, "a response")
	for _, item := range m.List(response, "output") {
		events = append(events, m.ResponseItem(item)...)
	}
	extra := jsontree.Of("status", response.Get("status"), "incomplete_details", response.Get("incomplete_details"))
	return detailsOf(response, extra).addTo("assistant", events)
}

func firstOf(item *jsontree.Object, names ...string) any {
	for _, name := range names {
		if value := item.Get(name); value != nil {
			return value
		}
	}
	return nil
}

// ownToolItem maps the call of a tool that the application runs, or its result.
func ownToolItem(item *jsontree.Object) Event {
	kind, id := item.Text("type"), item.Get("call_id")
	// Some servers leave call_id empty, and join a result to its call by the item's own ID.
	if !jsontree.IsSet(id) {
		id = firstOf(item, "id", "call_id")
	}
	extra := jsontree.Of()
	if !strings.HasPrefix(kind, "function_call") {
		extra.Set("type", item.Get("type"))
	}
	rest := item.Without("type", "status", "call_id", "name")
	if strings.HasSuffix(kind, "_output") {
		return toolEvent(resultKind(item.Text("status") == "failed"), id, item.Get("name"), item.Get("output"), extra.Merge(rest.Without("output")))
	}
	inputs := []string{"arguments", "input", "action", "operation"}
	return toolEvent(aievent.ToolCalled, id, firstOf(item, "name", "type"), firstOf(item, inputs...), extra.Merge(rest.Without(inputs...)))
}

// builtInCall maps a tool that runs at the provider, whose one item holds the call and the outcome.
func builtInCall(item *jsontree.Object) []Event {
	inputs, outputs := []string{"arguments", "action", "queries", "code"}, []string{"output", "outputs", "result", "results"}
	id, name, status := item.Get("id"), item.Get("type"), item.Text("status")
	if item.Has("name") {
		name = item.Get("name")
	}
	extra := jsontree.Of("type", item.Get("type")).Merge(item.Without(slices.Concat(inputs, outputs, []string{"id", "name", "status", "error"})...))
	call := toolEvent(aievent.ToolCalled, id, name, firstOf(item, inputs...), extra)
	switch {
	case jsontree.IsSet(item.Get("error")) || status == "failed":
		return []Event{call, toolEvent(aievent.ToolFailed, id, name, firstOf(item, "error", "status"), nil)}
	case item.Has("status") && status != "completed":
		return []Event{call}
	}
	return []Event{call, toolEvent(aievent.ToolCompleted, id, name, firstOf(item, outputs...), nil)}
}
