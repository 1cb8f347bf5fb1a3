// Package openai reads OpenAI's chat completions and responses, which many other servers speak too.
package openai

import (
	"net/http"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Paths are those of OpenAI's APIs.
var Paths = []modelapi.Path{
	{Ending: `/chat/completions`, API: chat, IsCall: func(request *jsontree.Object) bool { return request.List("messages") != nil }},
	{Ending: `/responses`, API: responses, IsCommon: true, IsCall: isResponsesRequest},
	{Ending: `/responses`, Method: http.MethodGet, Upgrade: "websocket", IsUnreadable: true},
	{Ending: `/responses/[^/]+`, Method: http.MethodGet, API: responses, IsRetrieval: true},
	{Ending: `/responses/[^/]+/cancel`, API: responses, IsRetrieval: true},
	{Ending: `/threads/[^/]+/messages`},
	{Ending: `/completions`, IsUnreadable: true},
}

var finishes = map[string]string{
	"stop": "stop", "completed": "stop", "tool_calls": "tool_calls", "function_call": "tool_calls",
	"length": "length", "max_output_tokens": "length", "content_filter": "filtered",
}

// summarize takes the names under which an API counts its input and its output.
func summarize(reply *jsontree.Object, finishWord, input, output string) aievent.Attribute {
	usage := reply.Object("usage")
	return aievent.Attribute{
		Model: reply.Text("model"), Finish: finishes[finishWord],
		InputTokens: usage.Count(input), CachedTokens: usage.Object(input + "_details").Count("cached_tokens"),
		OutputTokens: usage.Count(output), ReasoningTokens: usage.Object(output + "_details").Count("reasoning_tokens"),
	}
}

func detailsOf(message, extra *jsontree.Object) modelapi.Details {
	return modelapi.Details{ID: message.Get("id"), Model: message.Get("model"), Usage: message.Get("usage"), Extra: extra}
}
