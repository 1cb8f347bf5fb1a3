// Package apis says how to read the requests and replies of each API, and which paths are its own.
package apis

import (
	"cmp"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/mappers"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/streams"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// API is one provider's format.
type API struct {
	// Name is the api of its request and reply events.
	Name       string
	ReadPrompt func(m *mappers.Mapper, request *jsontree.Object) Prompt
	// RoleOf and MapMessage take one of a prompt's messages.
	RoleOf     func(message *jsontree.Object) string
	MapMessage func(m *mappers.Mapper, message any) []mappers.Event
	MapReply   func(m *mappers.Mapper, reply any) []mappers.Event
	// FinishWord gives the provider's own word for why a reply ended.
	FinishWord   func(reply *jsontree.Object) string
	NewAssembler func() streams.Assembler
}

// Prompt is a request, as far as choosing its conversation events needs it.
type Prompt struct {
	// Instructions are what the provider keeps apart from the messages, such as a system prompt.
	Instructions []mappers.Event
	Messages     []any
}

func roleField(message *jsontree.Object) string { return message.Text("role") }

func systemEvents(content any) []mappers.Event {
	if !jsontree.IsSet(content) {
		return nil
	}
	return []mappers.Event{mappers.Chat("system", content)}
}

// AnthropicMessages is Anthropic's Messages API.
var AnthropicMessages = &API{
	Name: "anthropic.messages",
	ReadPrompt: func(m *mappers.Mapper, request *jsontree.Object) Prompt {
		return Prompt{systemEvents(request.Get("system")), m.List(request, "messages")}
	},
	RoleOf:       roleField,
	MapMessage:   (*mappers.Mapper).AnthropicMessage,
	MapReply:     (*mappers.Mapper).AnthropicMessage,
	FinishWord:   func(reply *jsontree.Object) string { return reply.Text("stop_reason") },
	NewAssembler: streams.NewAnthropicMessage,
}

// OpenAIChat is OpenAI's chat completions API.
var OpenAIChat = &API{
	Name: "openai.chat",
	ReadPrompt: func(m *mappers.Mapper, request *jsontree.Object) Prompt {
		return Prompt{Messages: m.List(request, "messages")}
	},
	RoleOf:     roleField,
	MapMessage: (*mappers.Mapper).OpenAIMessage,
	MapReply:   (*mappers.Mapper).Completion,
	FinishWord: func(reply *jsontree.Object) string {
		if choices := reply.List("choices"); len(choices) > 0 {
			return jsontree.AsObject(choices[0]).Text("finish_reason")
		}
		return ""
	},
	NewAssembler: streams.NewChatCompletion,
}

// OpenAIResponses is OpenAI's Responses API.
var OpenAIResponses = &API{
	Name: "openai.responses",
	ReadPrompt: func(m *mappers.Mapper, request *jsontree.Object) Prompt {
		instructions := systemEvents(request.Get("instructions"))
		// A stored prompt's variables often hold the user's question.
		if stored := request.Object("prompt"); stored != nil {
			instructions = append(instructions, mappers.Chat("user", []any{jsontree.Of("type", "prompt").Merge(stored)}))
		}
		if question, isText := request.Get("input").(string); isText {
			return Prompt{instructions, []any{jsontree.Of("role", "user", "content", question)}}
		}
		return Prompt{instructions, m.List(request, "input")}
	},
	RoleOf:     mappers.ResponseItemRole,
	MapMessage: (*mappers.Mapper).ResponseItem,
	MapReply:   (*mappers.Mapper).Response,
	FinishWord: func(reply *jsontree.Object) string {
		return cmp.Or(reply.Object("incomplete_details").Text("reason"), reply.Text("status"))
	},
	NewAssembler: streams.NewOpenAIResponse,
}
