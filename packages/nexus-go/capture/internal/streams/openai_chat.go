package streams

import (
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

type chatCompletion struct {
	head    *jsontree.Object
	choices numbered[*choice]
}

type choice struct {
	index   any
	message *jsontree.Object
	calls   toolCalls
	// others holds such fields as logprobs.
	others       *jsontree.Object
	finishReason any
}

// NewChatCompletion assembles a reply of the chat completions API.
func NewChatCompletion() Assembler { return &chatCompletion{head: jsontree.Of()} }

func (a *chatCompletion) Add(frame *jsontree.Object) (hasOutput bool) {
	for key, value := range frame.All() {
		// Azure opens with a chunk in which these are empty.
		isSettled := (key == "id" || key == "model" || key == "created") && jsontree.IsSet(a.head.Get(key))
		// The obfuscation is random padding that hides the length of each chunk.
		if value != nil && !isSettled && key != "choices" && key != "obfuscation" {
			a.head.Set(key, value)
		}
	}
	for _, piece := range objectsIn(frame.List("choices")) {
		hasOutput = a.addChoice(givenFields(piece)) || hasOutput
	}
	return hasOutput
}

func (a *chatCompletion) addChoice(piece *jsontree.Object) (hasOutput bool) {
	index := jsontree.First(piece.Get("index"), jsontree.Int(0))
	c := *a.choices.at(index, func() *choice { return &choice{index: index, message: jsontree.Of(), others: jsontree.Of()} })
	delta := givenFields(piece.Get("delta"))
	mergeDelta(c.message, delta.Without("tool_calls"))
	for _, call := range objectsIn(delta.List("tool_calls")) {
		c.calls.add(call)
	}
	mergeDelta(c.others, jsontree.Of("logprobs", piece.Get("logprobs")))
	c.others.Merge(piece.Without("index", "delta", "finish_reason", "logprobs", "message"))
	if reason := piece.Get("finish_reason"); c.finishReason == nil && jsontree.IsSet(reason) {
		c.finishReason = reason
	}
	for key, value := range delta.All() {
		list, isList := value.([]any)
		hasOutput = hasOutput || key != "role" && value != "" && (!isList || len(list) > 0)
	}
	return hasOutput
}

func (c *choice) whole() any {
	message := jsontree.Of("role", "assistant", "content", nil).Merge(c.message)
	hasCalls := len(c.calls.list) > 0
	// A stream opens with empty content even where the whole reply has none.
	if text, isText := jsontree.AsText(message.Get("content")); isText && text == "" && (hasCalls || jsontree.IsSet(message.Get("refusal"))) {
		message.Set("content", nil)
	}
	if hasCalls {
		message.Set("tool_calls", c.calls.list)
	}
	return jsontree.Of("index", c.index, "message", message).Merge(c.others, jsontree.Of("finish_reason", c.finishReason))
}

func (a *chatCompletion) Reply() *jsontree.Object {
	return jsontree.Of().Merge(a.head, jsontree.Of("object", "chat.completion", "choices", a.choices.list((*choice).whole)))
}

func (a *chatCompletion) IsComplete() bool {
	all := a.choices.entries
	return len(all) > 0 && !slices.ContainsFunc(all, func(c *choice) bool { return c.finishReason == nil })
}

func (a *chatCompletion) IsLast(data string, _ *jsontree.Object) bool { return data == "[DONE]" }
