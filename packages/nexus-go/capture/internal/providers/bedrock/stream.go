package bedrock

import (
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// assembler takes frames that are objects with one member, named for their event.
type assembler struct {
	blocks modelapi.Numbered[*jsontree.Object]
	ending *jsontree.Object
}

func (a *assembler) Add(frame *jsontree.Object) bool {
	if start := frame.Object("contentBlockStart"); start != nil {
		*a.blocks.At(start.Get("contentBlockIndex"), modelapi.NewObject) = modelapi.GivenFields(start.Get("start"))
	}
	delta := frame.Object("contentBlockDelta")
	if delta != nil {
		block := *a.blocks.At(delta.Get("contentBlockIndex"), modelapi.NewObject)
		for kind, piece := range modelapi.GivenFields(delta.Get("delta")).All() {
			addDelta(block, kind, piece)
		}
	}
	// p is padding, which hides the length of a frame's text.
	a.ending.Merge(modelapi.GivenFields(jsontree.First(frame.Get("messageStop"), frame.Get("metadata"))).Without("p"))
	return delta != nil
}

// objectAt gives the object under key, made on first use.
func objectAt(holder *jsontree.Object, key string) *jsontree.Object {
	if holder.Object(key) == nil {
		holder.Set(key, jsontree.Of())
	}
	return holder.Object(key)
}

func appendText(target *jsontree.Object, key string, piece any) {
	if text, isText := piece.(string); isText {
		modelapi.AppendText(target, key, text)
	}
}

func addDelta(block *jsontree.Object, kind string, piece any) {
	switch fields := modelapi.GivenFields(piece); {
	case kind == "text":
		appendText(block, kind, piece)
	case kind == "citation":
		block.Set("citations", append(block.List("citations"), piece))
	case kind == "toolUse":
		appendText(objectAt(block, kind), "input", fields.Get("input"))
	case kind == "toolResult":
		parts, _ := piece.([]any)
		for _, part := range modelapi.ObjectsIn(parts) {
			result := objectAt(block, kind)
			result.Set("content", append(result.List("content"), part))
		}
	case kind == "reasoningContent":
		reasoning := objectAt(block, kind)
		for key, value := range fields.All() {
			if key == "text" || key == "signature" {
				appendText(objectAt(reasoning, "reasoningText"), key, value)
			} else {
				reasoning.Set(key, value)
			}
		}
	case jsontree.AsObject(piece) != nil:
		objectAt(block, kind).Merge(fields)
	default:
		block.Set(kind, piece)
	}
}

func finishBlock(block *jsontree.Object) any {
	if call := block.Object("toolUse"); call != nil {
		// A tool that takes no arguments gets no text. If the stream ended inside them, their text is all there is.
		input := conversations.Arguments(call.Get("input"))
		return jsontree.Of("toolUse", jsontree.Of().Merge(call, jsontree.Of("input", input)))
	}
	if !block.Has("citations") {
		return block
	}
	content := []any{jsontree.Of("text", block.Text("text"))}
	return jsontree.Of("citationsContent", jsontree.Of("content", content, "citations", block.Get("citations")))
}

func (a *assembler) Reply() *jsontree.Object {
	message := jsontree.Of("role", "assistant", "content", nil)
	if len(a.blocks.Entries) > 0 {
		message.Set("content", a.blocks.List(finishBlock))
	}
	return jsontree.Of("output", jsontree.Of("message", message)).Merge(a.ending)
}

func (a *assembler) IsComplete() bool { return jsontree.IsSet(a.ending.Get("stopReason")) }

// IsLast waits for the tokens, which come after the reason for stopping.
func (a *assembler) IsLast(_ string, frame *jsontree.Object) bool {
	return frame.Object("metadata") != nil
}
