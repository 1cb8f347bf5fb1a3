package streams

import "github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"

type anthropicMessage struct {
	message *jsontree.Object
	blocks  numbered[*jsontree.Object]
}

// NewAnthropicMessage assembles a reply of the Messages API.
func NewAnthropicMessage() Assembler {
	return &anthropicMessage{message: jsontree.Of("role", "assistant")}
}

func (a *anthropicMessage) Add(frame *jsontree.Object) bool {
	switch frame.Text("type") {
	case "message_start":
		if a.message = givenFields(frame.Get("message")); !a.message.Has("role") {
			a.message.Set("role", "assistant")
		}
		for _, block := range objectsIn(a.message.List("content")) {
			*a.blocks.at(jsontree.Int(len(a.blocks.entries)), newObject) = givenFields(block)
		}
	case "content_block_start":
		block := frame.Object("content_block")
		if block != nil {
			*a.blocks.at(frame.Get("index"), newObject) = block
		}
		// The model that began refused, and another goes on.
		if model := block.Object("to").Get("model"); block.Text("type") == "fallback" && model != nil {
			a.message.Set("model", model)
		}
	case "content_block_delta":
		addBlockDelta(*a.blocks.at(frame.Get("index"), newObject), givenFields(frame.Get("delta")))
		return true
	case "message_delta":
		usage := givenFields(a.message.Get("usage")).Merge(givenFields(frame.Get("usage")))
		a.message.Merge(givenFields(frame.Without("type", "index", "delta", "usage")), givenFields(frame.Get("delta")))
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
			appendText(block, key, piece)
		} else {
			block.Set(key, value)
		}
	}
}

func finishBlock(block *jsontree.Object) any {
	whole := block.Without("partial_json")
	if text := block.Text("partial_json"); text != "" {
		input, isJSON := jsontree.Parse(text)
		if !isJSON {
			// The stream ended inside the arguments, so their text is all there is.
			input = text
		}
		whole.Set("input", input)
	}
	return whole
}

func (a *anthropicMessage) Reply() *jsontree.Object {
	reply := jsontree.Of().Merge(a.message)
	if reply.Set("content", nil); len(a.blocks.entries) > 0 {
		reply.Set("content", a.blocks.list(finishBlock))
	}
	return reply
}

func (a *anthropicMessage) IsComplete() bool { return jsontree.IsSet(a.message.Get("stop_reason")) }

func (a *anthropicMessage) IsLast(_ string, frame *jsontree.Object) bool {
	return frame.Text("type") == "message_stop"
}
