// Package plain reads a call to a model's API that has no folder of its own. It is kept with its
// path, status and tokens, and no conversation is made of it.
package plain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Provider has the paths that the others leave.
var Provider = modelapi.Provider{Paths: paths, ReadUsage: readUsage}

const (
	modelInPath = `/(?:models|endpoints)/([^/:]+):(?:embedContent|batchEmbedContents|predict|predictLongRunning|rawPredict|streamRawPredict)`
	// Only models have these paths.
	modelPath = `/(?:v1/(?:completions|complete|embeddings|moderations)|audio/(?:speech|transcriptions|translations)|` +
		`images/(?:generations|edits|variations)|(?:language|embedding|reranking|image|video|speech|transcription)-model)`
	// Other services have these too, so the request must name a model.
	commonPath = `/(?:completions|embeddings|embed|rerank|moderations|ocr|videos|interactions|(?:api|v1|v2)/(?:chat|generate))`
)

var paths = []modelapi.Path{
	{Ending: modelInPath, API: API, IsCall: modelapi.Always},
	{Ending: `/openai/deployments/([^/]+)(?:` + modelPath + `|` + commonPath + `)`, API: API, IsCall: modelapi.Always},
	{Ending: modelPath, API: API, IsCall: modelapi.Always},
	{Ending: commonPath, API: API, IsCommon: true, IsCall: func(request *jsontree.Object) bool { return modelOf(request) != "" }},
}

func modelOf(request *jsontree.Object) string {
	return cmp.Or(request.Text("model"), request.Text("agent"))
}

// API is that of every plain call.
var API = &modelapi.API{
	Name: "plain",
	ReadRequest: func(_ *modelapi.Mapper, request *jsontree.Object) modelapi.Request {
		return modelapi.Request{Model: modelOf(request), AsksForStream: request.Get("stream") == true}
	},
	MapReply:      func(*modelapi.Mapper, any) []modelapi.Event { return nil },
	Summarize:     summarize,
	NewAssembler:  func() modelapi.Assembler { return &frames{} },
	HasBareFrames: true,
	IsPlain:       true,
	// No later body repeats a request for embeddings, and a few would displace the conversation's.
	RepeatsWith: "messages",
	Omit:        func(reply *jsontree.Object) bool { _, hadAny := withoutVectors(reply, "", false); return hadAny },
}

// withoutVectors changes lists and objects in place. A vector is a list of numbers, or those in base64.
func withoutVectors(value any, name string, isInside bool) (_ any, hadAny bool) {
	isVector := false
	switch value := value.(type) {
	case string:
		isVector = isInside && (name == "embedding" || name == "embeddings" || name == "base64")
	case []any:
		for at, item := range value {
			if _, isNumber := item.(jsontree.Number); isNumber && isInside && at == 0 {
				isVector = true
				break
			}
			kept, had := withoutVectors(item, name, isInside)
			value[at], hadAny = kept, hadAny || had
		}
	case *jsontree.Object:
		for key, member := range value.All() {
			kept, had := withoutVectors(member, key, isInside || strings.Contains(strings.ToLower(key), "embedding"))
			value.Set(key, kept)
			hadAny = hadAny || had
		}
	}
	if isVector {
		return jsontree.Of(aievent.OmittedMarker, jsontree.Of("reason", "vector")), true
	}
	return value, hadAny
}

func summarize(reply *jsontree.Object) (model, finishWord string, usage *jsontree.Object) {
	frames := []*jsontree.Object{reply}
	if reply.List("frames") != nil {
		frames = modelapi.ObjectsIn(reply.List("frames"))
	}
	var last *jsontree.Object
	for _, frame := range slices.Backward(frames) {
		// Gemini's interactions stream the whole under a name, and Bedrock adds its counts to a frame.
		body := cmp.Or(frame.Object("interaction"), frame)
		usage = cmp.Or(usage, body.Object("amazon-bedrock-invocationMetrics"), body.Object("usage"), body.Object("usageMetadata"), body.Object("meta"))
		model, last = cmp.Or(model, body.Text("model")), cmp.Or(last, body)
	}
	// Ollama's counts stand in the body itself, and the AI SDK's gateway has one count for embeddings.
	usage = cmp.Or(usage, last)
	return model, "", jsontree.Of("input_tokens", usage.Get("tokens")).Merge(modelapi.GivenFields(usage))
}

// readUsage knows Ollama, Gemini's interactions, Cohere, Bedrock's invoke, and the AI SDK's gateway.
func readUsage(usage *jsontree.Object, ai *aievent.Attribute) {
	billed := usage.Object("billed_units")
	ai.InputTokens = cmp.Or(ai.InputTokens, usage.Count("prompt_eval_count"), modelapi.Sum(usage, "total_input_tokens", "total_tool_use_tokens"),
		billed.Count("input_tokens"), usage.Count("inputTokenCount"), usage.Count("inputTextTokenCount"), usage.Count("prompt_token_count"), usage.Object("inputTokens").Count("total"))
	ai.OutputTokens = cmp.Or(ai.OutputTokens, usage.Count("eval_count"), modelapi.Sum(usage, "total_output_tokens", "total_thought_tokens"),
		billed.Count("output_tokens"), usage.Count("outputTokenCount"), usage.Count("generation_token_count"), usage.Object("outputTokens").Count("total"))
	ai.CachedTokens = cmp.Or(ai.CachedTokens, usage.Count("total_cached_tokens"))
	ai.ReasoningTokens = cmp.Or(ai.ReasoningTokens, usage.Count("total_thought_tokens"))
}

type frames struct{ list []any }

func (f *frames) Add(frame *jsontree.Object) bool    { f.list = append(f.list, frame); return true }
func (f *frames) Reply() *jsontree.Object            { return jsontree.Of("frames", f.list) }
func (*frames) IsComplete() bool                     { return true }
func (*frames) IsLast(string, *jsontree.Object) bool { return false }
