package openai

import (
	"cmp"
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

type chatAssembler struct {
	head    *jsontree.Object
	choices modelapi.Numbered[*choice]
}

type choice struct {
	index   any
	message *jsontree.Object
	calls   toolCalls
	// others holds such fields as logprobs.
	others       *jsontree.Object
	finishReason any
}

func (a *chatAssembler) Add(frame *jsontree.Object) (hasOutput bool) {
	for key, value := range frame.All() {
		// Azure opens with a chunk in which these are empty.
		isSettled := (key == "id" || key == "model" || key == "created") && jsontree.IsSet(a.head.Get(key))
		// The obfuscation is random padding that hides the length of each chunk.
		if value != nil && !isSettled && key != "choices" && key != "obfuscation" {
			a.head.Set(key, value)
		}
	}
	for _, piece := range modelapi.ObjectsIn(frame.List("choices")) {
		hasOutput = a.addChoice(modelapi.GivenFields(piece)) || hasOutput
	}
	return hasOutput
}

func (a *chatAssembler) addChoice(piece *jsontree.Object) (hasOutput bool) {
	index := jsontree.First(piece.Get("index"), jsontree.Int(0))
	c := *a.choices.At(index, func() *choice { return &choice{index: index, message: jsontree.Of(), others: jsontree.Of()} })
	delta := modelapi.GivenFields(piece.Get("delta"))
	mergeDelta(c.message, delta.Without("tool_calls"))
	for _, call := range modelapi.ObjectsIn(delta.List("tool_calls")) {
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

func (a *chatAssembler) Reply() *jsontree.Object {
	return jsontree.Of().Merge(a.head, jsontree.Of("object", "chat.completion", "choices", a.choices.List((*choice).whole)))
}

func (a *chatAssembler) IsComplete() bool {
	all := a.choices.Entries
	return len(all) > 0 && !slices.ContainsFunc(all, func(c *choice) bool { return c.finishReason == nil })
}

func (a *chatAssembler) IsLast(data string, _ *jsontree.Object) bool { return data == "[DONE]" }

func mergeDelta(target, delta *jsontree.Object) *jsontree.Object {
	for key, value := range delta.All() {
		switch {
		case value == nil:
		case key == "role" || key == "id" || key == "type" || key == "name":
			// Some servers repeat these whole in every chunk. All other strings come piece by piece.
			if !jsontree.IsSet(target.Get(key)) {
				target.Set(key, value)
			}
		default:
			mergeField(target, key, value)
		}
	}
	return target
}

func mergeField(target *jsontree.Object, key string, value any) {
	earlier := target.List(key)
	switch value := value.(type) {
	case string:
		// A model may send its content as blocks while it thinks, and then as plain text.
		if earlier != nil {
			target.Set(key, appendToBlocks(earlier, value))
		} else {
			modelapi.AppendText(target, key, value)
		}
	case []any:
		if earlier == nil {
			earlier = appendToBlocks([]any{}, target.Text(key))
		}
		target.Set(key, append(earlier, value...))
	case *jsontree.Object:
		target.Set(key, mergeDelta(cmp.Or(target.Object(key), jsontree.Of()), value))
	default:
		target.Set(key, value)
	}
}

// appendToBlocks joins text to the text block that ends the list, or begins one.
func appendToBlocks(blocks []any, text string) []any {
	if len(blocks) > 0 {
		last := jsontree.AsObject(blocks[len(blocks)-1])
		if _, hasText := jsontree.AsText(last.Get("text")); hasText && last.Text("type") == "text" {
			modelapi.AppendText(last, "text", text)
			return blocks
		}
	}
	if text == "" {
		return blocks
	}
	return append(blocks, jsontree.Of("type", "text", "text", text))
}

// toolCalls gathers the calls of one choice.
type toolCalls struct {
	list    []any
	byIndex modelapi.Numbered[*jsontree.Object]
	last    *jsontree.Object
}

func (t *toolCalls) add(piece *jsontree.Object) {
	index := piece.Get("index")
	call := t.byIndex.At(index, func() *jsontree.Object { return nil })
	if index == nil {
		*call = cmp.Or(t.withID(piece.Get("id")), t.last)
	}
	if *call == nil || beginsAnother(*call, piece, index != nil) {
		*call = jsontree.Of()
		t.list = append(t.list, *call)
	}
	t.last = mergeDelta(*call, piece.Without("index"))
}

func (t *toolCalls) withID(id any) *jsontree.Object {
	for _, call := range modelapi.ObjectsIn(t.list) {
		if jsontree.IsSet(id) && isSame(id, call.Get("id")) {
			return call
		}
	}
	return nil
}

func isSame(a, b any) bool { return jsontree.Canonical(a) == jsontree.Canonical(b) }

// Some servers give every call the same index, or none, and some give no ID either.
func beginsAnother(call, piece *jsontree.Object, isNumbered bool) bool {
	soFar, next := call.Object("function"), piece.Object("function")
	hasName := jsontree.IsSet(next.Get("name"))
	switch {
	case jsontree.IsSet(piece.Get("id")) && jsontree.IsSet(call.Get("id")):
		return !isSame(piece.Get("id"), call.Get("id")) && (!isNumbered || hasName)
	case !hasName || !jsontree.IsSet(soFar.Get("name")):
		return false
	case !isSame(next.Get("name"), soFar.Get("name")):
		return true
	}
	return jsontree.IsSet(next.Get("arguments")) && jsontree.ParseObject(soFar.Text("arguments")) != nil
}
