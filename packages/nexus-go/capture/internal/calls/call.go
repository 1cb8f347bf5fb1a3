// Package calls messageList one call to a model into its events. conformance/capture/README.md has the rules.
package calls

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// Caller is whoever made a request.
type Caller struct {
	Session recording.Session
	// Report hears of what could not be recorded.
	Report func(error)
	// Left is closed when the caller will wait no longer.
	Left <-chan struct{}
}

// Call is the record of one HTTP attempt. No method fails: faults go to Report.
type Call struct {
	Caller
	API           *modelapi.API
	AsksForStream bool

	id string
	// model is the request's.
	model string
	// secrets must not show in an error's message.
	secrets []string
	// last is what the conversation knows of this call, and is used only while that is locked.
	last *lastCall
	// startedAt is zero for a call that another process began.
	startedAt, firstOutputAt time.Time
	isOver                   atomic.Bool
}

// Ending is how a call ended.
type Ending struct {
	// Reply is what came, if anything did.
	Reply *parts.Body
	// IsWhole tells that it is all that the model had to say.
	IsWhole     bool
	IsAbandoned bool
	Failure     *Failure
}

// EndingOf is for a reply that came to its end.
func EndingOf(reply *parts.Body) Ending {
	if HasError(reply.Value) {
		return Ending{Reply: reply, Failure: ProviderFailure(jsontree.Encode(reply.Value), 0)}
	}
	return Ending{Reply: reply, IsWhole: true}
}

// Begin records a request that is about to be sent. The model is the one that its path names, if
// any, and the secrets are those outside its body.
func Begin(caller Caller, api *modelapi.API, model string, body *parts.Body, secrets []string) *Call {
	var mapper modelapi.Mapper
	request := api.ReadRequest(&mapper, body.Value)
	c := &Call{
		Caller: caller, API: api, AsksForStream: request.AsksForStream, id: protocol.RandomHex(8),
		// A waiting call must not keep the whole request in memory.
		model: strings.Clone(cmp.Or(model, request.Model)), secrets: slices.Concat(secrets, body.Secrets),
	}
	c.settleLastFailure()
	var events []modelapi.Event
	c.remember(func(h *history, conversation *conversations.Conversation) {
		if events, c.last = newEvents(api, &mapper, request, h.last); mapper.Err == nil {
			h.last = c.last
			events = slices.DeleteFunc(events, func(event modelapi.Event) bool {
				return event.IsResult() && conversation.Tools.SawResult(event.CallID())
			})
		}
	})
	c.writeWithBody(c.Left, c.readable(events, mapper.Err), aievent.ModelRequested, body, aievent.Attribute{Call: c.id})
	c.startedAt = time.Now()
	return c
}

// SettleBeforeRetry has the conversation's next call run settle first, so that a failure whose body
// is still being read stands before its retry.
func (c *Call) SettleBeforeRetry(settle func()) {
	c.remember(func(h *history, _ *conversations.Conversation) { h.settleFailure = settle })
}

func (c *Call) settleLastFailure() {
	var settle func()
	c.remember(func(h *history, _ *conversations.Conversation) { settle, h.settleFailure = h.settleFailure, nil })
	if settle != nil {
		settle()
	}
}

// SawOutput notes a frame with output.
func (c *Call) SawOutput() {
	if c.firstOutputAt.IsZero() {
		c.firstOutputAt = time.Now()
	}
}

// End records the reply or the failure. Only the first ending counts.
func (c *Call) End(ending Ending) { c.end(c.Left, ending) }

func (c *Call) end(left <-chan struct{}, ending Ending) {
	if c.isOver.Swap(true) {
		return
	}
	var reply *jsontree.Object
	if ending.Reply != nil {
		reply = ending.Reply.Value
	}
	ai := providers.Summarize(c.API, reply)
	ai.Call, ai.Model, ai.DurationMs, ai.FirstTokenMs = c.id, cmp.Or(ai.Model, c.model), c.since(time.Now()), c.since(c.firstOutputAt)
	events, hasOpenCalls := c.replyEvents(reply, ending.IsWhole)
	switch {
	case ending.Failure != nil:
		ai.Finish = ""
		c.write(left, append(events, c.conversationEvent(ending.Failure.event(c.model, c.secrets), ai)), func() {})
		return
	case ending.IsAbandoned:
		ai.Finish = aievent.Abandoned
	case ai.Finish == "stop" && hasOpenCalls:
		ai.Finish = "tool_calls"
	case ai.Finish == "":
		ai.Finish = "other"
	}
	c.writeWithBody(left, events, aievent.ModelCompleted, ending.Reply, ai)
}

func (c *Call) since(moment time.Time) *int64 {
	if moment.IsZero() || c.startedAt.IsZero() {
		return nil
	}
	return aievent.Milliseconds(moment.Sub(c.startedAt))
}

// replyEvents leaves out the tool calls that the session has recorded already.
func (c *Call) replyEvents(reply *jsontree.Object, isWhole bool) (_ []recording.Event, hasOpenCalls bool) {
	var mapper modelapi.Mapper
	var mapped, events []modelapi.Event
	if reply != nil {
		mapped = c.API.MapReply(&mapper, reply)
	}
	open := map[digest]bool{}
	c.remember(func(_ *history, conversation *conversations.Conversation) {
		if c.last != nil {
			c.last.isUnanswered, c.last.openCalls = !isWhole, open
		}
		if mapper.Err != nil {
			return
		}
		isRecorded := conversation.Tools.Reply(c.startedAt)
		for _, event := range mapped {
			if event.IsResult() {
				conversation.Tools.SawResult(event.CallID())
				delete(open, callDigest(event))
			} else if event.IsTool() && isWhole {
				open[callDigest(event)] = true
			}
			if !isWhole {
				event = asPartial(event)
			}
			if event.Kind != aievent.ToolCalled || !isRecorded(toolCallOf(event)) {
				events = append(events, event)
			}
		}
	})
	return c.readable(events, mapper.Err), len(open) > 0
}

func toolCallOf(event modelapi.Event) conversations.ToolCall {
	return conversations.NewToolCall(event.CallID(), event.Payload.Text("name"), event.Payload.Get("arguments"))
}

func asPartial(event modelapi.Event) modelapi.Event {
	if !event.IsTool() {
		event.Kind = aievent.MessageDelta
	}
	event.Payload.Set("extra", jsontree.Of().Merge(event.Payload.Object("extra"), jsontree.Of("incomplete", true)))
	return event
}
