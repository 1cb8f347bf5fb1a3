package openai

import (
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

var chat = &modelapi.API{
	Name: "openai.chat",
	ReadRequest: func(m *modelapi.Mapper, request *jsontree.Object) modelapi.Request {
		return modelapi.Request{Model: request.Text("model"), AsksForStream: request.Get("stream") == true, Messages: m.List(request, "messages")}
	},
	RoleOf:     func(message *jsontree.Object) string { return message.Text("role") },
	MapMessage: mapChatMessage,
	MapReply:   mapCompletion,
	Summarize: func(reply *jsontree.Object) (string, string, *jsontree.Object) {
		var first *jsontree.Object
		if choices := reply.List("choices"); len(choices) > 0 {
			first = jsontree.AsObject(choices[0])
		}
		return reply.Text("model"), first.Text("finish_reason"), reply.Object("usage")
	},
	NewAssembler: func() modelapi.Assembler { return &chatAssembler{head: jsontree.Of()} },
	// A gateway that has answered 200 reports a later failure of its host in the choice.
	FailingPart: func(body *jsontree.Object) *jsontree.Object {
		for _, choice := range modelapi.ObjectsIn(body.List("choices")) {
			if choice.Get("error") != nil || choice.Text("finish_reason") == "error" {
				return choice
			}
		}
		return nil
	},
}

// mapChatMessage maps a message of a chat completions request: a chat event unless its content is
// null, and then an event for each tool call. Strings stay as they are, arguments included.
func mapChatMessage(m *modelapi.Mapper, value any) []modelapi.Event {
	message := m.Fields(value, "a message")
	return messageEvents(m, message, detailsOf(message, nil))
}

// mapCompletion maps a whole chat completion. With several choices, the first carries the usage.
func mapCompletion(m *modelapi.Mapper, value any) (events []modelapi.Event) {
	completion := m.Fields(value, "a completion")
	for at, each := range m.List(completion, "choices") {
		choice := m.Fields(each, "a choice")
		message := m.Fields(choice.Get("message"), "a message")
		reply := detailsOf(completion, jsontree.Of("finish_reason", choice.Get("finish_reason")))
		if at > 0 {
			reply.Usage = message.Get("usage")
		}
		events = append(events, messageEvents(m, message, reply)...)
	}
	return events
}

func messageEvents(m *modelapi.Mapper, message *jsontree.Object, whole modelapi.Details) (events []modelapi.Event) {
	role, content := m.Role(message.Get("role")), message.Get("content")
	if role == "tool" || role == "function" {
		extra := message.Without("role", "content", "tool_call_id", "name")
		return []modelapi.Event{modelapi.ToolEvent(aievent.ToolCompleted, message.Get("tool_call_id"), message.Get("name"), content, extra)}
	}
	extra := message.Without("role", "content", "id", "model", "usage", "tool_calls", "function_call")
	if content != nil {
		events = append(events, modelapi.Chat(role, content))
	} else if refusal := extra.Text("refusal"); refusal != "" {
		// A refusal is the model's answer, so it goes where a reader looks, in OpenAI's block form.
		events = append(events, modelapi.Chat(role, []any{jsontree.Of("type", "refusal", "refusal", refusal)}))
		extra.Set("refusal", nil)
	}
	for _, call := range m.List(message, "tool_calls") {
		events = append(events, toolCall(m, m.Fields(call, "a tool call")))
	}
	if legacy := message.Get("function_call"); jsontree.IsSet(legacy) && !modelapi.IsEmpty(legacy) {
		events = append(events, toolCall(m, jsontree.Of("function", legacy)))
	}
	whole.Extra = extra.Merge(whole.Extra)
	return whole.AddTo(role, events)
}

// toolCall maps a function call, or a custom tool's free-form input.
func toolCall(m *modelapi.Mapper, call *jsontree.Object) modelapi.Event {
	extra, inner := jsontree.Of(), call.Without("id", "type", "index", "function", "custom")
	// With neither, the call is flat: its name and arguments stand beside its ID.
	if nested := jsontree.First(call.Get("function"), call.Get("custom")); nested != nil {
		extra, inner = inner, m.Fields(nested, `"function"`)
	}
	extra.Merge(inner.Without("name", "arguments", "input"))
	return modelapi.ToolEvent(aievent.ToolCalled, call.Get("id"), inner.Get("name"), jsontree.First(inner.Get("arguments"), inner.Get("input")), extra)
}
