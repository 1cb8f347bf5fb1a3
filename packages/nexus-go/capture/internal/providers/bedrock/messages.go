// Package bedrock reads Bedrock's Converse API, and finds Claude's own messages in its invoke.
package bedrock

import (
	"cmp"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/anthropic"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers/plain"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Provider is Bedrock.
var Provider = modelapi.Provider{
	Paths: []modelapi.Path{
		{Ending: model + `/converse(?:-stream)?`, API: converse, IsCall: modelapi.Always},
		{Ending: model + `/invoke(?:-with-response-stream)?`, API: anthropic.Messages, Otherwise: plain.API, IsCall: isForClaude},
	},
	FinishWords: map[string]string{"guardrail_intervened": "filtered", "content_filtered": "filtered"},
	ReadUsage:   readUsage,
	Total:       "totalTokens",
	ErrorHeader: "X-Amzn-Errortype",
}

// model allows for clients that do not encode the slash in an ARN.
const model = `/model/([^/]+|arn[^/]+/[^/]+)`

// isForClaude goes by the body, since an ARN may not say whose model it is. Other models' bodies have messages too.
func isForClaude(request *jsontree.Object) bool {
	_, hasVersion := request.Get("anthropic_version").(string)
	return hasVersion && request.List("messages") != nil
}

var converse = &modelapi.API{
	Name: "bedrock.converse",
	ReadRequest: func(m *modelapi.Mapper, request *jsontree.Object) (read modelapi.Request) {
		if system := request.Get("system"); !modelapi.IsEmpty(system) {
			read.Instructions = mapMessage(m, jsontree.Of("role", "system", "content", system))
		}
		read.Messages = m.List(request, "messages")
		return read
	},
	RoleOf:     func(message *jsontree.Object) string { return message.Text("role") },
	MapMessage: mapMessage,
	MapReply: func(m *modelapi.Mapper, value any) []modelapi.Event {
		reply := jsontree.AsObject(value)
		message := jsontree.Of("role", "assistant").Merge(modelapi.GivenFields(reply.Object("output").Get("message")))
		details := modelapi.Details{Usage: reply.Get("usage"), Extra: jsontree.Of("stop_reason", reply.Get("stopReason"))}
		return details.AddTo("assistant", mapMessage(m, message))
	},
	Summarize: func(reply *jsontree.Object) (string, string, *jsontree.Object) {
		// Only a prompt router says which model answered.
		return reply.Object("trace").Object("promptRouter").Text("invokedModelId"), reply.Text("stopReason"), reply.Object("usage")
	},
	NewAssembler: func() modelapi.Assembler { return &assembler{ending: jsontree.Of()} },
}

func readUsage(usage *jsontree.Object, ai *aievent.Attribute) {
	read, written := usage.Count("cacheReadInputTokens"), usage.Count("cacheWriteInputTokens")
	input := usage.Count("inputTokens")
	for _, leftOut := range []*int64{read, written} {
		if input != nil && leftOut != nil {
			*input += *leftOut
		}
	}
	ai.InputTokens, ai.OutputTokens = cmp.Or(ai.InputTokens, input), cmp.Or(ai.OutputTokens, usage.Count("outputTokens"))
	ai.CachedTokens, ai.CacheWriteTokens = cmp.Or(ai.CachedTokens, read), cmp.Or(ai.CacheWriteTokens, written)
}

// mapMessage reads blocks that have no type: the one key of each says what it is.
func mapMessage(m *modelapi.Mapper, value any) []modelapi.Event {
	message := m.Fields(value, "a message")
	content := message.Get("content")
	if given, isList := content.([]any); isList {
		blocks := []any{}
		for _, block := range given {
			// A cache point says nothing, and applications move it from turn to turn.
			if jsontree.AsObject(block).Get("cachePoint") == nil {
				blocks = append(blocks, readContent(block))
			}
		}
		content = blocks
	}
	return modelapi.MapBlocks(m.Role(message.Get("role")), content, toolBlock)
}

// readContent gives reasoning the form that viewers know. Any other block stays as it is.
func readContent(block any) any {
	reasoning := jsontree.AsObject(block).Object("reasoningContent").Object("reasoningText")
	if !reasoning.Has("text") {
		return block
	}
	thinking := jsontree.Of("type", "thinking", "thinking", reasoning.Get("text"))
	if reasoning.Has("signature") {
		thinking.Set("signature", reasoning.Get("signature"))
	}
	return thinking
}

func toolBlock(block *jsontree.Object) (event modelapi.Event, isTool bool) {
	if call := block.Object("toolUse"); call != nil {
		extra := call.Without("toolUseId", "name", "input", "type")
		return modelapi.ToolEvent(aievent.ToolCalled, call.Get("toolUseId"), call.Get("name"), call.Get("input"), extra), true
	}
	if result := block.Object("toolResult"); result != nil {
		kind, extra := modelapi.ResultKind(result.Text("status") == "error"), result.Without("toolUseId", "content", "status", "type")
		return modelapi.ToolEvent(kind, result.Get("toolUseId"), nil, result.Get("content"), extra), true
	}
	return event, false
}
