package nexus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// ToolCall is a model's request to run a tool.
type ToolCall struct {
	CallID    string
	Name      string
	Arguments any
}

// ToolResult answers an unanswered [ToolCall] with its CallID.
type ToolResult struct {
	CallID string
	Name   string
	Result any
	// Error, unless nil, makes the event tool.failed. An error is recorded as its message.
	Error any
}

// ToolCall records tool.called.
func (s *Session) ToolCall(call ToolCall, options ...EventOption) (RecordedEvent, error) {
	event := s.draft(aievent.ToolCalled, aievent.Tool(aievent.ToolCalled, call.CallID, call.Name, call.Arguments))
	event.AI.Tool = call.Name
	recorded, err := s.record(event, options)
	if err == nil {
		tool := &conversations.Tool{ToolCall: s.remembered(call), Span: recorded.SpanID}
		s.remember(func(c *conversations.Conversation) { c.Tools.Add(tool) })
	}
	return recorded, err
}

// ToolResult records tool.completed, or tool.failed if there is an Error or the Result is an MCP failure.
func (s *Session) ToolResult(outcome ToolResult, options ...EventOption) (RecordedEvent, error) {
	ending := toolEnding{kind: aievent.ToolCompleted, value: outcome.Result}
	if outcome.Error != nil {
		ending = toolEnding{kind: aievent.ToolFailed, value: outcome.Error}
	}
	returned := ending.read()
	if outcome.Error == nil && settingsOf(options).eventID != nil {
		// It may be stored already, and must not change.
		ending.kind = aievent.ToolCompleted
	}
	payload := aievent.Tool(ending.kind, outcome.CallID, aievent.UnlessEmpty(outcome.Name), ending.value)
	if outcome.Result != nil && outcome.Error != nil {
		payload = aievent.Tool(aievent.ToolCompleted, outcome.CallID, aievent.UnlessEmpty(outcome.Name), outcome.Result).Merge(payload)
	}
	event := s.draft(ending.kind, payload)
	var tool *conversations.Tool
	s.remember(func(c *conversations.Conversation) {
		sought := conversations.ToolCall{ID: outcome.CallID, Name: outcome.Name, Run: s.run}
		if tool, event.AI.Answers = c.Tools.WithID(sought, (*conversations.Tool).IsUnfinished); tool == nil {
			tool = c.Tools.Add(&conversations.Tool{ToolCall: sought})
		}
		tool.State, tool.Returned, event.AI.Tool = conversations.Done, returned, cmp.Or(outcome.Name, tool.Name)
	})
	recorded, err := s.record(event, options)
	if err != nil {
		s.reopen(tool)
	}
	return recorded, err
}

// reopen has a call's result recorded when it goes to the model, or when its tool runs again.
func (s *Session) reopen(tool *conversations.Tool) {
	s.remember(func(*conversations.Conversation) { tool.State = conversations.Open })
}

// Tool runs a tool, and records its real outcome and time. It joins the model's open call with that
// CallID, or else one with that name and equal arguments; if there is none it records a call
// of its own. The function gets the call's ID, for [WithParentCallID].
//
// Tool returns what the function returns, and a panic is recorded and goes on. Recording never
// fails it: faults go to [WithOnError]. With a nil session it only runs the function.
func (s *Session) Tool(call ToolCall, run func(callID string) (any, error)) (result any, err error) {
	if s == nil {
		return run(call.CallID)
	}
	if tape := s.trace.recorder.tape; tape != nil {
		arguments, _ := treeOf(call.Arguments)
		if result, isPlayed, err := tape.Tool(call.Name, call.CallID, arguments); isPlayed {
			return result, err
		}
	}
	var tool *conversations.Tool
	var link string
	var differs bool
	var ranWith any
	asked, newSpan := s.remembered(call), protocol.RandomHex(8)
	call.CallID = cmp.Or(call.CallID, protocol.RandomHex(8))
	s.remember(func(c *conversations.Conversation) {
		tool, call.CallID, link = c.Tools.Begin(asked, call.CallID, newSpan)
		// A redact hook knows of arguments only in tool.called.
		differs = tool.Asks != asked.Asks && s.trace.recorder.redact == nil
	})
	if differs {
		if text, err := json.Marshal(call.Arguments); err == nil {
			ranWith = json.RawMessage(text)
		}
	}
	if link == newSpan {
		called, _ := s.toolEvent(aievent.ToolCalled, call, call.Arguments, nil, aievent.Attribute{})
		called.SpanID = newSpan
		s.writeToolEvent(called, func() {})
	}
	startedAt := time.Now()
	var once sync.Once
	end := func(ending toolEnding) {
		ending.ai.Answers, ending.ai.DurationMs = link, aievent.Milliseconds(time.Since(startedAt))
		ending.ranWith = ranWith
		once.Do(func() { s.endTool(tool, call, ending) })
	}
	release := s.trace.recorder.open.add(func() { end(abandonedEnding) })
	// This stands unless the function returns.
	ending := toolEnding{kind: aievent.ToolFailed, value: "the tool's goroutine exited"}
	defer func() {
		defer release()
		if panicked := recover(); panicked != nil {
			ending.value = fmt.Sprint("panic: ", panicked)
			defer panic(panicked)
		}
		end(ending)
	}()
	result, err = run(call.CallID)
	ending = endingOf(result, err)
	return result, err
}

func (s *Session) endTool(tool *conversations.Tool, call ToolCall, ending toolEnding) {
	returned := ending.read()
	event, isKept := s.toolEvent(ending.kind, call, ending.value, ending.ranWith, ending.ai)
	if !isKept {
		// Then whatever the model is sent is news.
		returned = nil
	}
	if ending.kind == aievent.ToolPaused {
		s.reopen(tool)
	} else {
		s.remember(func(*conversations.Conversation) { tool.State, tool.Returned = conversations.Done, returned })
	}
	s.writeToolEvent(event, func() { s.reopen(tool) })
}

// remembered gives a call that joins no other by its arguments, if JSON cannot hold them.
func (s *Session) remembered(call ToolCall) conversations.ToolCall {
	arguments, isJSON := treeOf(call.Arguments)
	if !isJSON {
		arguments = protocol.RandomHex(16)
	}
	return conversations.NewToolCall(call.CallID, call.Name, arguments, s.run)
}

// toolEvent puts a marker in place of a value that cannot be recorded.
func (s *Session) toolEvent(kind aievent.Kind, call ToolCall, value, ranWith any, ai aievent.Attribute) (_ recording.Event, isKept bool) {
	var event draft
	prepare := func(value any) error {
		return guard("encoding a tool's value", func() error {
			event = s.draft(kind, aievent.Tool(kind, call.CallID, call.Name, value).SetGiven("ran_with", ranWith))
			return event.bodyErr
		})
	}
	err := prepare(value)
	if err != nil {
		refusal := refuseEvent(ReasonPayloadType, "/payload", "has a value whose MarshalJSON panicked")
		errors.As(err, &refusal)
		(*tapSession)(s).Report(refusal)
		// If even the marker is refused, the event is stored without a body.
		_ = prepare(map[string]any{aievent.OmittedMarker: map[string]string{"reason": refusal.Reason}})
	}
	ai.Tool = call.Name
	return recording.Event{Kind: kind, Body: event.Body, SpanID: protocol.RandomHex(8), AI: ai}, err == nil
}

func (s *Session) writeToolEvent(event recording.Event, onRefused func()) {
	tap := (*tapSession)(s)
	tap.Write(nil, []recording.Event{event}, func(faults []error) {
		for _, fault := range faults {
			onRefused()
			tap.Report(fault)
		}
	})
}

// toolEnding is how a tool ended.
type toolEnding struct {
	kind  aievent.Kind
	value any
	ai    aievent.Attribute
	// ranWith has the tool's arguments, if those are not the model's.
	ranWith any
}

var (
	unknownEnding   = toolEnding{kind: aievent.ToolCompleted, ai: aievent.Attribute{Outcome: aievent.Unknown}}
	abandonedEnding = toolEnding{
		kind:  aievent.ToolFailed,
		value: json.RawMessage(`{"name":"Abandoned","message":"the recorder closed before the tool ended"}`),
		ai:    aievent.Attribute{Finish: aievent.Abandoned},
	}
)

// endingOf reads what a tool's function returned. Frameworks pause a tool, or jump to another node,
// with an error of a known type.
func endingOf(result any, err error) toolEnding {
	switch typ := reflect.TypeOf(result); {
	case hasTypeNamed(err, "GraphInterrupt", "NodeInterrupt", "ApprovalRequired", "CallDeferred"):
		return toolEnding{kind: aievent.ToolPaused, value: err}
	case hasTypeNamed(err, "ParentCommand"):
		return unknownEnding
	case err != nil:
		return toolEnding{kind: aievent.ToolFailed, value: err}
	case typ != nil && (typ.Kind() == reflect.Chan || typ.Kind() == reflect.Func && (typ.CanSeq() || typ.CanSeq2())):
		// Its values cannot be seen without taking them from the caller.
		return unknownEnding
	}
	return toolEnding{kind: aievent.ToolCompleted, value: result}
}

func hasTypeNamed(err error, names ...string) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		value := reflect.Indirect(reflect.ValueOf(err))
		// A nil pointer has nothing to unwrap, and might panic if it were asked.
		if !value.IsValid() || slices.Contains(names, value.Type().Name()) {
			return value.IsValid()
		}
	}
	return false
}

// treeOf gives a value as the package jsontree holds it. Its event tells of any fault.
func treeOf(value any) (tree any, isJSON bool) {
	var text []byte
	_ = guard("", func() (err error) {
		text, err = appendValue(nil, value, "", maxUnredactedBytes)
		return err
	})
	return jsontree.Parse(string(text))
}

// read makes an MCP failure a failure, and gives the digests by which the outcome is known when a model is sent it.
func (e *toolEnding) read() []conversations.Digest {
	tree, isJSON := treeOf(e.value)
	if !isJSON {
		return nil
	}
	// A struct's empty list of content may be a nil slice, which is written as null.
	object, isStruct := jsontree.AsObject(tree), reflect.Indirect(reflect.ValueOf(e.value)).Kind() == reflect.Struct
	if isStruct && object.Get("isError") == true && object.Has("content") && object.Get("content") == nil {
		object.Set("content", []any{})
	}
	if e.kind == aievent.ToolCompleted && conversations.IsMCPFailure(tree) {
		e.kind = aievent.ToolFailed
	}
	return conversations.OutcomeDigests(tree, e.kind == aievent.ToolFailed)
}
