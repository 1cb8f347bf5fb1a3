package anthropic

import (
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

type assembler struct {
	message *jsontree.Object
	blocks  modelapi.Numbered[*jsontree.Object]
	// hasStandIn tells that the output tokens are still those that the stream opened with, which count nothing.
	hasStandIn bool
}

func (a *assembler) Add(frame *jsontree.Object) bool {
	switch frame.Text("type") {
	case "message_start":
		a.hasStandIn = true
		if a.message = modelapi.GivenFields(frame.Get("message")); !a.message.Has("role") {
			a.message.Set("role", "assistant")
		}
		for _, block := range modelapi.ObjectsIn(a.message.List("content")) {
			*a.blocks.At(jsontree.Int(len(a.blocks.Entries)), modelapi.NewObject) = modelapi.GivenFields(block)
		}
	case "content_block_start":
		block := frame.Object("content_block")
		if block != nil {
			*a.blocks.At(frame.Get("index"), modelapi.NewObject) = block
		}
		// The model that began refused, and another goes on.
		if model := block.Object("to").Get("model"); block.Text("type") == "fallback" && model != nil {
			a.message.Set("model", model)
		}
	case "content_block_delta":
		addBlockDelta(*a.blocks.At(frame.Get("index"), modelapi.NewObject), modelapi.GivenFields(frame.Get("delta")))
		return true
	case "content_block_stop":
		if frame.Get("incomplete") == true {
			a.blocks.Drop(frame.Get("index"))
		}
	case "message_delta":
		a.hasStandIn = false
		usage := modelapi.GivenFields(a.message.Get("usage")).Merge(modelapi.GivenFields(frame.Get("usage")))
		a.message.Merge(modelapi.GivenFields(frame.Without("type", "index", "delta", "usage")), modelapi.GivenFields(frame.Get("delta")))
		a.message.Set("usage", usage)
	}
	return false
}

func addBlockDelta(block, delta *jsontree.Object) {
	if citation := delta.Get("citation"); jsontree.IsSet(citation) {
		block.Set("citations", append(block.List("citations"), citation))
	}
	// Each kind of delta names the field that it extends, so kinds added later are kept too.
	for key, value := range delta.Without("type", "citation").All() {
		if piece, isText := value.(string); isText {
			modelapi.AppendText(block, key, piece)
		} else {
			block.Set(key, value)
		}
	}
}

func finishBlock(block *jsontree.Object) any {
	whole := block.Without("partial_json")
	if text := block.Text("partial_json"); text != "" {
		// If the stream ended inside the arguments, their text is all there is.
		whole.Set("input", jsontree.Parsed(text))
	}
	return whole
}

func (a *assembler) Reply() *jsontree.Object {
	reply := jsontree.Of().Merge(a.message)
	if usage := reply.Object("usage"); a.hasStandIn && usage.Get("output_tokens") != nil {
		reply.Set("usage", modelapi.GivenFields(usage).Without("output_tokens"))
	}
	if reply.Set("content", nil); len(a.blocks.Entries) > 0 {
		content := []any{}
		for _, block := range a.blocks.Entries {
			if block != nil {
				content = append(content, finishBlock(block))
			}
		}
		reply.Set("content", content)
	}
	return reply
}

func (a *assembler) IsComplete() bool { return jsontree.IsSet(a.message.Get("stop_reason")) }

func (a *assembler) IsLast(_ string, frame *jsontree.Object) bool {
	return frame.Text("type") == "message_stop"
}
