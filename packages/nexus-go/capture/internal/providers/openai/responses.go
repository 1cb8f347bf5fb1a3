package openai

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

var responses = &modelapi.API{
	Name:        "openai.responses",
	ReadRequest: readResponsesRequest,
	RoleOf:      itemRole,
	MapMessage:  mapItem,
	MapReply:    mapResponse,
	Summarize: func(reply *jsontree.Object) (string, string, *jsontree.Object) {
		return reply.Text("model"), cmp.Or(reply.Object("incomplete_details").Text("reason"), reply.Text("status")), reply.Object("usage")
	},
	NewAssembler: func() modelapi.Assembler { return &responseAssembler{} },
	JobOf: func(reply *jsontree.Object) modelapi.Job {
		status := reply.Text("status")
		isPending := status == "queued" || status == "in_progress"
		return modelapi.Job{
			ID: jsontree.Key(reply.Get("id")), IsPending: isPending, HasEnded: status != "" && !isPending,
			IsBackground: reply.Get("background") == true && reply.List("output") != nil,
		}
	},
}

var compact = &modelapi.API{
	Name:        "openai.compact",
	ReadRequest: readResponsesRequest,
	RoleOf:      itemRole,
	MapMessage:  mapItem,
	// The reply repeats the messages that it keeps, and only its other items are new.
	MapReply: func(m *modelapi.Mapper, value any) []modelapi.Event {
		reply := m.Fields(value, "a response")
		isKept := func(item any) bool { return jsontree.AsObject(item).Text("role") != "" }
		return mapResponse(m, jsontree.Of().Merge(reply, jsontree.Of("output", slices.DeleteFunc(slices.Clone(reply.List("output")), isKept))))
	},
	Summarize: func(reply *jsontree.Object) (string, string, *jsontree.Object) {
		return responses.Summarize(jsontree.Of("status", "completed").Merge(reply))
	},
	NewAssembler: responses.NewAssembler,
}

func isResponsesRequest(request *jsontree.Object) bool {
	isText := func(value any) bool { _, is := value.(string); return is }
	if items := modelapi.ObjectsIn(request.List("input")); len(items) > 0 {
		if kind := items[0].Text("type"); isText(items[0].Get("role")) || strings.HasSuffix(kind, "_call") || strings.HasSuffix(kind, "_output") {
			return true
		}
	}
	isAgent := func(name string) bool { return request.Object(name).Text("type") == "agent_reference" }
	namesModel := isText(request.Get("model")) || isText(request.Object("prompt").Get("id")) || isAgent("agent") || isAgent("agent_reference")
	return namesModel && (isText(request.Get("input")) || request.List("input") != nil ||
		firstOf(request, "prompt", "instructions", "conversation", "previous_response_id") != nil)
}

func readResponsesRequest(m *modelapi.Mapper, request *jsontree.Object) modelapi.Request {
	read := modelapi.Request{Model: request.Text("model"), AsksForStream: request.Get("stream") == true, Instructions: modelapi.SystemEvents(request.Get("instructions"))}
	// A stored prompt's variables often hold the user's question.
	if stored := request.Object("prompt"); stored != nil {
		read.Instructions = append(read.Instructions, modelapi.Chat("user", []any{jsontree.Of("type", "prompt").Merge(stored)}))
	}
	if question, isText := request.Get("input").(string); isText {
		read.Messages = []any{jsontree.Of("role", "user", "content", question)}
	} else {
		read.Messages = m.List(request, "input")
	}
	return read
}

// itemRole gives the voice of an item of the Responses API. One with no role is the model's,
// unless it answers the model. A reference stands for an item that the model wrote.
func itemRole(item *jsontree.Object) string {
	if item.Has("role") {
		return item.Text("role")
	}
	kind := item.Text("type")
	switch kind {
	case "configuration_update", "compaction_trigger", "current_time_reminder", "reasoning_deadline":
		// In these the application or the platform steers the model.
		return "system"
	case "program_output", "clock_call_output", "multi_agent_call_output":
		// Only the provider gives these results, within a reply.
		return "assistant"
	}
	if item.Text("execution") != "server" && (strings.HasSuffix(kind, "_output") || strings.HasSuffix(kind, "_response")) {
		return "user"
	}
	return "assistant"
}

// mapItem maps an item of the input or the output. One of an unknown type is kept as a block.
func mapItem(m *modelapi.Mapper, value any) []modelapi.Event {
	item := m.Fields(value, "an item")
	switch kind := item.Text("type"); {
	case item.Has("role"):
		return mapChatMessage(m, item.Without("type", "status"))
	case item.Has("call_id") || kind == "tool_search_call" || strings.HasSuffix(kind, "_output"):
		return []modelapi.Event{toolItem(item)}
	case strings.HasSuffix(kind, "_call"):
		return builtInCall(item)
	}
	return []modelapi.Event{modelapi.Chat(itemRole(item), []any{value})}
}

// mapResponse maps a whole reply.
func mapResponse(m *modelapi.Mapper, value any) (events []modelapi.Event) {
	response := m.Fields(value, "a response")
	for _, item := range m.List(response, "output") {
		events = append(events, mapItem(m, item)...)
	}
	extra := jsontree.Of("status", response.Get("status"), "incomplete_details", response.Get("incomplete_details"))
	return detailsOf(response, extra).AddTo("assistant", events)
}

// firstName gives the first of these members that has a value.
func firstName(item *jsontree.Object, names ...string) string {
	return names[max(0, slices.IndexFunc(names, func(name string) bool { return item.Get(name) != nil }))]
}

func firstOf(item *jsontree.Object, names ...string) any { return item.Get(firstName(item, names...)) }

// toolItem maps a call whose result is an item of its own, or such a result.
func toolItem(item *jsontree.Object) modelapi.Event {
	kind, id := item.Text("type"), item.Get("call_id")
	switch {
	case jsontree.IsSet(id):
	case strings.HasPrefix(kind, "tool_search_"):
		// A search that the provider runs has no call ID, and its two items have different IDs.
		id = "tool_search"
	default:
		// Other servers and tools join a result to its call by the item's own ID.
		id = firstOf(item, "id", "call_id")
	}
	extra := jsontree.Of()
	if !strings.HasPrefix(kind, "function_call") {
		extra.Set("type", item.Get("type"))
	}
	rest := item.Without("type", "status", "call_id", "name")
	if strings.HasSuffix(kind, "_output") {
		output := firstName(item, "output", "result", "tools")
		return modelapi.ToolEvent(modelapi.ResultKind(item.Text("status") == "failed"), id, item.Get("name"), item.Get(output), extra.Merge(rest.Without(output)))
	}
	input := firstName(item, "arguments", "input", "action", "actions", "operation", "code")
	arguments, others := item.Get(input), rest.Without(input)
	// A tool with no such member has its arguments among the item's own.
	if arguments == nil {
		arguments, others = rest.Without("id", "execution"), jsontree.Of("id", item.Get("id"), "execution", item.Get("execution"))
	}
	return modelapi.ToolEvent(aievent.ToolCalled, id, firstOf(item, "name", "type"), arguments, extra.Merge(others))
}

// builtInCall maps a tool that runs at the provider, whose one item holds the call and the outcome.
func builtInCall(item *jsontree.Object) []modelapi.Event {
	inputs, outputs := []string{"arguments", "action", "queries", "code"}, []string{"output", "outputs", "result", "results"}
	id, name, status := item.Get("id"), item.Get("type"), item.Text("status")
	if item.Has("name") {
		name = item.Get("name")
	}
	extra := jsontree.Of("type", item.Get("type")).Merge(item.Without(slices.Concat(inputs, outputs, []string{"id", "name", "status", "error"})...))
	call := modelapi.ToolEvent(aievent.ToolCalled, id, name, firstOf(item, inputs...), extra)
	switch {
	case jsontree.IsSet(item.Get("error")) || status == "failed":
		return []modelapi.Event{call, modelapi.ToolEvent(aievent.ToolFailed, id, name, firstOf(item, "error", "status"), nil)}
	// An image comes with the status "generating".
	case item.Has("status") && status != "completed" && !jsontree.IsSet(item.Get("result")):
		return []modelapi.Event{call}
	}
	return []modelapi.Event{call, modelapi.ToolEvent(aievent.ToolCompleted, id, name, firstOf(item, outputs...), nil)}
}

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
