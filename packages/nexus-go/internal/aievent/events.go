// Package aievent has the shapes of the ai.* events. conformance/capture/README.md has the rules.
package aievent

import (
	"reflect"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// The schemas of the events that make the conversation.
const ChatSchema, ToolSchema = "ai.chat.v1", "ai.tool.v1"

// Kind is an event's type and schema.
type Kind struct{ Type, Schema string }

// The kinds of event.
var (
	MessageCompleted = Kind{"message.completed", ChatSchema}
	MessageDelta     = Kind{"message.delta", ChatSchema}
	ModelFailed      = Kind{"model.failed", ChatSchema}
	ToolCalled       = Kind{"tool.called", ToolSchema}
	ToolCompleted    = Kind{"tool.completed", ToolSchema}
	ToolFailed       = Kind{"tool.failed", ToolSchema}
	ToolPaused       = Kind{"tool.paused", ToolSchema}
	ToolSent         = Kind{"tool.sent", ToolSchema}
	ModelRequested   = Kind{"model.requested", "ai.request.v1"}
	ModelCompleted   = Kind{"model.completed", "ai.reply.v1"}
	ModelPiece       = Kind{"model.piece", "ai.piece.v1"}
)

// OmittedMarker is the only key of an object that stands for a value that could not be kept.
const OmittedMarker = "nexus.omitted"

// Abandoned is the finish of a call or a tool that nobody waited for.
const Abandoned = "abandoned"

// Unknown is the outcome of a tool that nobody saw end.
const Unknown = "unknown"

// UnlessEmpty gives nil, which a payload leaves out, for the empty string.
func UnlessEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// Message gives the payload of a message or a delta.
func Message(role, content any) *jsontree.Object {
	return jsontree.Of("role", role, "content", content)
}

// WithDetails adds to a payload what is known of its message as a whole. A nil value is left out.
func WithDetails(payload *jsontree.Object, messageID, model, usage any) *jsontree.Object {
	return payload.SetGiven("message_id", messageID).SetGiven("model", model).SetGiven("usage", usage)
}

// Failure gives the payload of [ModelFailed].
func Failure(failure any, model string) *jsontree.Object {
	return jsontree.Of("error", failure).SetGiven("model", UnlessEmpty(model))
}

// valueNames has the member that holds the value of each kind of tool event.
var valueNames = map[Kind]string{ToolCalled: "arguments", ToolCompleted: "result", ToolSent: "result", ToolPaused: "reason", ToolFailed: "error"}

// Tool gives the payload of a tool event. A nil name is left out.
func Tool(kind Kind, callID, name, value any) *jsontree.Object {
	return jsontree.Of("call_id", callID).SetGiven("name", name).Merge(jsontree.Of(valueNames[kind], value))
}

// BlockText gives the text of one block of a message's content, if it is a text block.
func BlockText(value any) (text string, isText bool) {
	block := jsontree.AsObject(value)
	// Bedrock and Gemini give a text block no type, and nothing else.
	if kind := block.Text("type"); kind == "text" || kind == "input_text" || kind == "output_text" || block.Len() == 1 {
		value = block.Get("text")
	}
	return jsontree.AsText(value)
}

// AttributeName is the attribute of a span that holds an [Attribute].
const AttributeName = "nexus.ai"

// Attribute holds names and numbers only, so it is sent under every capture mode.
type Attribute struct {
	Agent string `wire:"agent"`
	// ParentCall is the model's ID for the tool call that started the agent.
	ParentCall string `wire:"parent_call"`
	// Run is the same on every event of one run of the agent.
	Run string `wire:"run"`
	// Parent is the span ID of the tool.called that started the agent.
	Parent string `wire:"parent"`
	// Call is the same on every event of one model call.
	Call string `wire:"call"`
	Tool string `wire:"tool"`
	// Answers is the span ID of the tool.called that this outcome belongs to.
	Answers string `wire:"answers"`
	// Outcome is unknown if nobody saw how the tool ended.
	Outcome string `wire:"outcome"`
	// Source is history if the event was found among a request's earlier messages.
	Source string `wire:"source"`
	// Retries is the span ID of the model.failed whose request this one repeats.
	Retries string `wire:"retries"`
	// Endpoint is the end of a request's path, if that names its model.
	Endpoint string `wire:"endpoint"`
	// Path and Status are those of HTTP, for a call of which no conversation is made.
	Path         string `wire:"path"`
	Status       *int64 `wire:"status"`
	Provider     string `wire:"provider"`
	Model        string `wire:"model"`
	DurationMs   *int64 `wire:"duration_ms"`
	FirstTokenMs *int64 `wire:"first_token_ms"`
	// Finish is stop, tool_calls, length, filtered, abandoned or other.
	Finish string `wire:"finish"`
	// InputTokens includes CachedTokens and CacheWriteTokens, and OutputTokens includes ReasoningTokens.
	InputTokens      *int64 `wire:"input_tokens"`
	CachedTokens     *int64 `wire:"cached_tokens"`
	CacheWriteTokens *int64 `wire:"cache_write_tokens"`
	OutputTokens     *int64 `wire:"output_tokens"`
	ReasoningTokens  *int64 `wire:"reasoning_tokens"`
}

// Encode leaves out a name or a number that is not fit to send, and gives nothing if none is left.
func Encode(a *Attribute) string {
	if *a == (Attribute{}) {
		return ""
	}
	given, members := reflect.ValueOf(*a), jsontree.Of()
	for _, field := range jsontree.WireFields(given.Type()) {
		value := reflect.Indirect(given.FieldByIndex(field.Index))
		if value.Kind() == reflect.String && protocol.IsShortString(value.String()) {
			members.Set(field.Name, value.String())
		} else if value.CanInt() && value.Int() <= protocol.MaxSequence {
			members.Set(field.Name, jsontree.Int(value.Int()))
		}
	}
	if members.Len() == 0 {
		return ""
	}
	return jsontree.Encode(members)
}

// Milliseconds gives a time as the attribute holds it.
func Milliseconds(d time.Duration) *int64 {
	ms := d.Round(time.Millisecond).Milliseconds()
	return &ms
}
