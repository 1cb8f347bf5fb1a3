package mappers

import (
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// OpenAIMessage maps a message of a chat completions request: a chat event unless its content is
// null, and then an event for each tool call. Strings stay as they are, arguments included.
func (m *Mapper) OpenAIMessage(value any) []Event {
	message := m.Fields(value, "a message")
	return m.openAIMessage(message, detailsOf(message, nil))
}

// Completion maps a whole chat completion. With several choices, the first carries the usage.
func (m *Mapper) Completion(value any) (events []Event) {
	completion := m.Fields(value, "a completion")
	for at, each := range m.List(completion, "choices") {
		choice := m.Fields(each, "a choice")
		message := m.Fields(choice.Get("message"), "a message")
		reply := detailsOf(completion, jsontree.Of("finish_reason", choice.Get("finish_reason")))
		if at > 0 {
			reply.usage = message.Get("usage")
		}
		events = append(events, m.openAIMessage(message, reply)...)
	}
	return events
}

func (m *Mapper) openAIMessage(message *jsontree.Object, whole details) (events []Event) {
	role, content := m.role(message), message.Get("content")
	if role == "tool" || role == "function" {
		extra := message.Without("role", "content", "tool_call_id", "name")
		return []Event{toolEvent(aievent.ToolCompleted, message.Get("tool_call_id"), message.Get("name"), content, extra)}
	}
	extra := message.Without("role", "content", "id", "model", "usage", "tool_calls", "function_call")
	if content != nil {
		events = append(events, Chat(role, content))
	} else if refusal := extra.Text("refusal"); refusal != "" {
		// A refusal is the model's answer, so it goes where a reader looks, in OpenAI's block form.
		events = append(events, Chat(role, []any{jsontree.Of("type", "refusal", "refusal", refusal)}))
		extra.Set("refusal", nil)
	}
	for _, call := range m.List(message, "tool_calls") {
		events = append(events, m.toolCall(m.Fields(call, "a tool call")))
	}
	if legacy := message.Get("function_call"); jsontree.IsSet(legacy) && !isEmpty(legacy) {
		events = append(events, m.toolCall(jsontree.Of("function", legacy)))
	}
	whole.extra = extra.Merge(whole.extra)
	return whole.addTo(role, events)
}

// toolCall maps a function call, or a custom tool's free-form input.
func (m *Mapper) toolCall(call *jsontree.Object) Event {
	extra, inner := jsontree.Of(), call.Without("id", "type", "index", "function", "custom")
	// With neither, the call is flat: its name and arguments stand beside its ID.
	if nested := jsontree.First(call.Get("function"), call.Get("custom")); nested != nil {
		extra, inner = inner, m.Fields(nested, `"function"`)
	}
	extra.Merge(inner.Without("name", "arguments", "input"))
	return toolEvent(aievent.ToolCalled, call.Get("id"), inner.Get("name"), jsontree.First(inner.Get("arguments"), inner.Get("input")), extra)
}
