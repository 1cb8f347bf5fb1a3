package openai

import (
	"cmp"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// deltaKeys says where each kind of delta belongs in its item. They matter only if the item is
// never done.
var deltaKeys = map[string]string{
	"response.output_text.delta":             "content",
	"response.refusal.delta":                 "refusal",
	"response.reasoning_summary_text.delta":  "summary",
	"response.function_call_arguments.delta": "arguments",
	"response.mcp_call_arguments.delta":      "arguments",
	"response.custom_tool_call_input.delta":  "input",
}

type responseAssembler struct {
	response   *jsontree.Object
	items      modelapi.Numbered[*jsontree.Object]
	isComplete bool
}

func isWholeResponse(kind string) bool {
	return kind == "response.completed" || kind == "response.incomplete"
}

func (a *responseAssembler) Add(frame *jsontree.Object) bool {
	kind, index := frame.Text("type"), frame.Get("output_index")
	a.response = cmp.Or(frame.Object("response"), a.response)
	a.isComplete = a.isComplete || isWholeResponse(kind)
	if item := frame.Object("item"); item != nil {
		*a.items.At(index, modelapi.NewObject) = item
	}
	if key, isDelta := deltaKeys[kind]; isDelta {
		item := *a.items.At(index, func() *jsontree.Object { return jsontree.Of("role", "assistant") })
		if piece, isText := frame.Get("delta").(string); isText {
			modelapi.AppendText(item, key, piece)
		}
	}
	return strings.HasSuffix(kind, ".delta")
}

func (a *responseAssembler) Reply() *jsontree.Object {
	if a.isComplete && len(a.response.List("output")) > 0 {
		return a.response
	}
	output := a.items.List(func(item *jsontree.Object) any { return item })
	return jsontree.Of().Merge(a.response, jsontree.Of("output", output))
}

func (a *responseAssembler) IsComplete() bool { return a.isComplete }

func (a *responseAssembler) IsLast(_ string, frame *jsontree.Object) bool {
	return isWholeResponse(frame.Text("type")) || frame.Text("type") == "response.failed"
}
