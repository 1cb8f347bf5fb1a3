// Package gemini reads Gemini's generateContent, from Google's own API and on Vertex.
package gemini

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// Provider is Gemini.
var Provider = modelapi.Provider{Paths: paths, FinishWords: finishWords, ReadUsage: readUsage, Total: "totalTokenCount"}

// Before the model stands models, tunedModels or, on Vertex, endpoints.
var paths = []modelapi.Path{
	{Ending: `/([^/:]+):generateContent`, API: generate, IsCall: modelapi.Always},
	{Ending: `/([^/:]+):streamGenerateContent`, API: generate, IsCall: modelapi.Always, IsStream: true},
}

var generate = &modelapi.API{
	Name: "gemini.generate",
	ReadRequest: func(m *modelapi.Mapper, request *jsontree.Object) modelapi.Request {
		request = respelled(request)
		system := request.Get("systemInstruction")
		if content := jsontree.AsObject(system); content != nil {
			system = content.Get("parts")
		}
		return modelapi.Request{
			Instructions: mapMessage(m, jsontree.Of("role", "system", "parts", system)),
			Messages:     asList(request.Get("contents")), Resumes: jsontree.IsSet(request.Get("continuationToken")),
		}
	},
	RoleOf:     roleOf,
	MapMessage: mapMessage,
	MapReply:   mapReply,
	Summarize: func(reply *jsontree.Object) (string, string, *jsontree.Object) {
		finish := candidatesOf(reply)[0].Text("finishReason")
		if isBlocked(reply) {
			finish = "SAFETY"
		}
		return reply.Text("modelVersion"), finish, reply.Object("usageMetadata")
	},
	NewAssembler:  func() modelapi.Assembler { return &assembler{head: jsontree.Of()} },
	HasBareFrames: true,
}

func isBlocked(reply *jsontree.Object) bool {
	return jsontree.IsSet(reply.Object("promptFeedback").Get("blockReason"))
}

var finishWords = map[string]string{
	"STOP": "stop", "MAX_TOKENS": "length", "CONTINUATION": "length",
	"SAFETY": "filtered", "RECITATION": "filtered", "BLOCKLIST": "filtered", "PROHIBITED_CONTENT": "filtered", "SPII": "filtered",
	"MODEL_ARMOR": "filtered", "IMAGE_SAFETY": "filtered", "IMAGE_PROHIBITED_CONTENT": "filtered", "IMAGE_RECITATION": "filtered",
}

func readUsage(usage *jsontree.Object, ai *aievent.Attribute) {
	thoughts := usage.Count("thoughtsTokenCount")
	ai.InputTokens = cmp.Or(ai.InputTokens, modelapi.Sum(usage, "promptTokenCount", "toolUsePromptTokenCount"))
	// A reply that ran out of tokens while it thought has only those.
	ai.OutputTokens = cmp.Or(ai.OutputTokens, modelapi.Sum(usage, "candidatesTokenCount", "thoughtsTokenCount"), usage.Count("thoughtsTokenCount"))
	ai.CachedTokens, ai.ReasoningTokens = cmp.Or(ai.CachedTokens, usage.Count("cachedContentTokenCount")), cmp.Or(ai.ReasoningTokens, thoughts)
}

// Older clients send results under a role of their own, and a request may leave the role out.
var roles = map[string]string{"model": "assistant", "function": "user", "tool": "user", "": "user"}

func roleOf(message *jsontree.Object) string {
	return cmp.Or(roles[message.Text("role")], message.Text("role"))
}

var snakeJoint = regexp.MustCompile(`_.`)

// respelled is needed because the API takes its names in camel case or snake case.
func respelled(value any) *jsontree.Object {
	fields := jsontree.Of()
	for name, member := range modelapi.GivenFields(value).All() {
		fields.Set(snakeJoint.ReplaceAllStringFunc(name, func(joint string) string { return strings.ToUpper(joint[1:]) }), member)
	}
	return fields
}

// asList is needed because the API takes one value for a list of one.
func asList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func saysSomething(value any) bool {
	if object := jsontree.AsObject(value); object != nil {
		return object.Where(func(_ string, member any) bool { return saysSomething(member) }).Len() > 0
	}
	return value != "" && !modelapi.IsEmpty(value)
}

// A tool that Google runs itself, such as its search, has its type for a name.
var toolParts = []struct {
	member, name, value string
	kind                aievent.Kind
}{
	{"functionCall", "name", "args", aievent.ToolCalled},
	{"functionResponse", "name", "response", aievent.ToolCompleted},
	{"toolCall", "toolType", "args", aievent.ToolCalled},
	{"toolResponse", "toolType", "response", aievent.ToolCompleted},
}

func mapTool(part *jsontree.Object) (_ modelapi.Event, isTool bool) {
	for _, form := range toolParts {
		if part.Object(form.member) == nil {
			continue
		}
		tool, kind := respelled(part.Get(form.member)), form.kind
		// The API reserves the key error for a call that failed.
		if failure := tool.Object("response").Get("error"); form.member == "functionResponse" && failure != false && saysSomething(failure) {
			kind = aievent.ToolFailed
		}
		extra := tool.Without("id", form.name, form.value).Merge(part.Without(form.member))
		return modelapi.ToolEvent(kind, aievent.UnlessEmpty(tool.Text("id")), tool.Get(form.name), tool.Get(form.value), extra), true
	}
	return modelapi.Event{}, false
}

// mapMessage keeps unknown parts, and what stands beside a known one.
func mapMessage(m *modelapi.Mapper, value any) []modelapi.Event {
	message := m.Fields(value, "a message")
	var blocks []any
	for _, given := range asList(message.Get("parts")) {
		if text, isText := given.(string); isText {
			given = jsontree.Of("text", text)
		}
		part := respelled(given)
		text, rest := part.Get("text"), part.Without("text", "thought")
		switch {
		case text == nil || part.Object("functionCall") != nil || part.Object("functionResponse") != nil:
			blocks = append(blocks, rest)
		case jsontree.IsSet(part.Get("thought")):
			blocks = append(blocks, jsontree.Of("type", "thinking", "thinking", text).Merge(rest))
		// A reply often closes with an empty text, which is there only to carry a signature.
		case text != "" || message.Text("role") != "model":
			blocks = append(blocks, jsontree.Of("type", "text", "text", text).Merge(rest))
		}
	}
	if blocks == nil {
		return nil
	}
	return modelapi.MapBlocks(roleOf(message), blocks, mapTool)
}

// candidatesOf gives an empty one for a prompt that was blocked.
func candidatesOf(reply *jsontree.Object) []*jsontree.Object {
	if candidates := modelapi.ObjectsIn(reply.List("candidates")); candidates != nil {
		return candidates
	}
	return []*jsontree.Object{nil}
}

// mapReply gives the usage to the first candidate.
func mapReply(m *modelapi.Mapper, value any) (events []modelapi.Event) {
	reply := m.Fields(value, "a reply")
	details := modelapi.Details{ID: reply.Get("responseId"), Model: reply.Get("modelVersion"), Usage: reply.Get("usageMetadata")}
	for _, candidate := range candidatesOf(reply) {
		details.Extra = jsontree.Of("finish_reason", jsontree.First(candidate.Get("finishReason"), reply.Object("promptFeedback").Get("blockReason")))
		for _, name := range []string{"finishMessage", "groundingMetadata", "citationMetadata"} {
			details.Extra.Set(name, candidate.Get(name))
		}
		details.Extra.Set("promptFeedback", reply.Get("promptFeedback"))
		said := mapMessage(m, jsontree.Of("role", "model", "parts", candidate.Object("content").Get("parts")))
		events, details.Usage = append(events, details.AddTo("assistant", said)...), nil
	}
	return events
}
