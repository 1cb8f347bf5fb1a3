package nexus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

// ToolResult answers the nearest earlier unanswered [ToolCall] with its CallID.
type ToolResult struct {
	CallID string
	Name   string
	Result any
	// Error, unless nil, makes the event tool.failed. An error is recorded as its message.
	Error any
}

var abandonedTool = json.RawMessage(`{"name":"Abandoned","message":"the recorder closed before the tool ended"}`)

// ToolCall records tool.called.
func (s *Session) ToolCall(call ToolCall, options ...EventOption) (RecordedEvent, error) {
	body := s.newBody()
	aievent.Tool(body, call.CallID, call.Name)
	aievent.ToolValue(body, aievent.ToolCalled, call.Arguments)
	asked := call.remembered()
	s.remember(func(c *conversations.Conversation) { c.Tools.Open(asked) })
	return s.record(s.draft(aievent.ToolCalled, body.end()), options)
}

// ToolResult records tool.completed, or tool.failed if there is an Error.
func (s *Session) ToolResult(outcome ToolResult, options ...EventOption) (RecordedEvent, error) {
	kind, body := aievent.ToolCompleted, s.newBody()
	aievent.Tool(body, outcome.CallID, aievent.UnlessEmpty(outcome.Name))
	if outcome.Result != nil || outcome.Error == nil {
		aievent.ToolValue(body, kind, outcome.Result)
	}
	if outcome.Error != nil {
		kind = aievent.ToolFailed
		aievent.ToolValue(body, kind, outcome.Error)
	}
	recorded, err := s.record(s.draft(kind, body.end()), options)
	s.remember(func(c *conversations.Conversation) { c.Tools.Finish(outcome.CallID).SetDone(err == nil) })
	return recorded, err
}

// Tool runs a tool, and records its real outcome and time. It joins the model's open call with that
// CallID, or else the oldest with that name and equal arguments; if there is none it records a call
// of its own. The function gets the call's ID, for [WithParentCallID].
//
// Tool returns what the function returns, and a panic is recorded and goes on. Recording never
// fails it: faults go to [WithOnError]. With a nil session it only runs the function.
func (s *Session) Tool(call ToolCall, run func(callID string) (any, error)) (result any, err error) {
	if s == nil {
		return run(call.CallID)
	}
	tool, callID := s.beginTool(call)
	startedAt := time.Now()
	var once sync.Once
	end := func(kind aievent.Kind, outcome any, finish string) {
		once.Do(func() {
			ai := aievent.Attribute{DurationMs: aievent.Milliseconds(time.Since(startedAt)), Finish: finish}
			s.remember(func(*conversations.Conversation) { tool.SetDone(true) })
			s.recordTool(kind, callID, call.Name, outcome, ai, func() {
				s.remember(func(*conversations.Conversation) { tool.SetDone(false) })
			})
		})
	}
	release := s.trace.recorder.open.add(func() { end(aievent.ToolFailed, abandonedTool, aievent.Abandoned) })
	// These stand unless the function returns.
	kind, outcome := aievent.ToolFailed, any("the tool's goroutine exited")
	defer func() {
		defer release()
		if panicked := recover(); panicked != nil {
			outcome = fmt.Sprint("panic: ", panicked)
			defer panic(panicked)
		}
		end(kind, outcome, "")
	}()
	if result, err = run(callID); err != nil {
		outcome = err
	} else {
		kind, outcome = aievent.ToolCompleted, result
	}
	return result, err
}

func (s *Session) beginTool(call ToolCall) (tool *conversations.Tool, callID string) {
	asked := call.remembered()
	callID, isNew := cmp.Or(call.CallID, protocol.RandomHex(8)), false
	s.remember(func(c *conversations.Conversation) {
		tool, isNew = c.Tools.Begin(asked, callID)
		callID = tool.ID
	})
	if isNew {
		s.recordTool(aievent.ToolCalled, callID, call.Name, call.Arguments, aievent.Attribute{}, func() {})
	}
	return tool, callID
}

// remembered gives a call that joins no other by its arguments, if JSON cannot hold them.
func (call ToolCall) remembered() conversations.ToolCall {
	var text []byte
	// The event tells of the fault, if it keeps the arguments.
	_ = guard("", func() (err error) {
		text, err = ToJSONValue(call.Arguments)
		return err
	})
	if arguments, isJSON := jsontree.Parse(string(text)); isJSON {
		return conversations.NewToolCall(call.CallID, call.Name, arguments)
	}
	return conversations.ToolCall{ID: call.CallID}
}

// recordTool puts a marker in place of a value that cannot be recorded.
func (s *Session) recordTool(kind aievent.Kind, callID, name string, value any, ai aievent.Attribute, onRefused func()) {
	tap := (*tapSession)(s)
	var event draft
	prepare := func(value any) error {
		return guard("encoding a tool's value", func() error {
			body := s.newBody()
			aievent.Tool(body, callID, name)
			aievent.ToolValue(body, kind, value)
			event = s.draft(kind, body.end())
			return event.bodyErr
		})
	}
	if err := prepare(value); err != nil {
		refusal := refuseEvent(ReasonPayloadType, "/payload", "has a value whose MarshalJSON panicked")
		errors.As(err, &refusal)
		tap.Report(refusal)
		// If even the marker is refused, the event is stored without a body.
		_ = prepare(map[string]any{aievent.OmittedMarker: map[string]string{"reason": refusal.Reason}})
	}
	tap.Write(nil, []recording.Event{{Kind: kind, Body: event.Body, SpanID: protocol.RandomHex(8), AI: ai}}, func(faults []error) {
		for _, fault := range faults {
			onRefused()
			tap.Report(fault)
		}
	})
}
