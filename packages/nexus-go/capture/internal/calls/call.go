// Package calls turns one call to a model into its events. conformance/capture/README.md has the rules.
package calls

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/apis"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/mappers"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Call is the record of one HTTP attempt. No method fails: faults go to report.
type Call struct {
	session ambient.Session
	report  func(error)
	api     *apis.API
	id      string
	// model is the request's.
	model any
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

// Begin records a request that is about to be sent. The secrets are those outside its body.
func Begin(session ambient.Session, report func(error), route apis.Route, request *parts.Body, secrets []string) *Call {
	c := &Call{session: session, report: report, api: route.API, id: protocol.RandomHex(8), secrets: slices.Concat(secrets, request.Secrets)}
	if model := cmp.Or(route.Model, request.Value.Text("model")); model != "" {
		// A waiting call must not keep the whole request in memory.
		c.model = strings.Clone(model)
	}
	c.settleLastFailure()
	var events []mappers.Event
	var err error
	c.remember(func(m *memory, tools *conversations.Tools) {
		if events, c.last, err = newEvents(c.api, request.Value, m.last); err == nil {
			m.last = c.last
			events = slices.DeleteFunc(events, func(event mappers.Event) bool { return event.IsResult() && tools.SawResult(event.CallID()) })
		}
	})
	c.writeWithBody(c.readable(events, err), aievent.ModelRequested, request, aievent.Attribute{Call: c.id})
	c.startedAt = time.Now()
	return c
}

// API gives the format of the call's reply.
func (c *Call) API() *apis.API { return c.api }

// SettleBeforeRetry has the conversation's next call run settle first, so that a failure whose body
// is still being read stands before its retry.
func (c *Call) SettleBeforeRetry(settle func()) {
	c.remember(func(m *memory, _ *conversations.Tools) { m.settleFailure = settle })
}

func (c *Call) settleLastFailure() {
	var settle func()
	c.remember(func(m *memory, _ *conversations.Tools) { settle, m.settleFailure = m.settleFailure, nil })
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
func (c *Call) End(ending Ending) {
	if c.isOver.Swap(true) {
		return
	}
	var reply *jsontree.Object
	if ending.Reply != nil {
		reply = ending.Reply.Value
	}
	asked, _ := c.model.(string)
	ai := aievent.Attribute{Call: c.id, Model: cmp.Or(reply.Text("model"), asked), DurationMs: c.since(time.Now()), FirstTokenMs: c.since(c.firstOutputAt)}
	addTokens(&ai, reply.Object("usage"))
	events, hasOpenCalls := c.replyEvents(reply, ending.IsWhole)
	if ending.Failure != nil {
		c.write(append(events, c.conversationEvent(ending.Failure.event(c.model, c.secrets), ai)), func() {})
		return
	}
	if ai.Finish = finishOf(c.api.FinishWord(reply), hasOpenCalls); ending.IsAbandoned {
		ai.Finish = "abandoned"
	}
	c.writeWithBody(events, aievent.ModelCompleted, ending.Reply, ai)
}

func (c *Call) since(moment time.Time) *int64 {
	if moment.IsZero() || c.startedAt.IsZero() {
		return nil
	}
	return aievent.Milliseconds(moment.Sub(c.startedAt))
}

// replyEvents leaves out the tool calls that the session has recorded already.
func (c *Call) replyEvents(reply *jsontree.Object, isWhole bool) (_ []ambient.Event, hasOpenCalls bool) {
	var mapper mappers.Mapper
	var mapped, events []mappers.Event
	if reply != nil {
		mapped = c.api.MapReply(&mapper, reply)
	}
	open := map[string]bool{}
	c.remember(func(_ *memory, tools *conversations.Tools) {
		if c.last != nil {
			c.last.isUnanswered, c.last.openCalls = !isWhole, open
		}
		if mapper.Err != nil {
			return
		}
		isRecorded := tools.Reply(c.startedAt)
		for _, event := range mapped {
			if event.IsResult() {
				tools.SawResult(event.CallID())
				delete(open, event.CallID())
			} else if event.IsTool() && isWhole {
				open[event.CallID()] = true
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

func toolCallOf(event mappers.Event) conversations.ToolCall {
	return conversations.ToolCall{
		ID: event.CallID(), Name: strings.Clone(event.Payload.Text("name")), Arguments: jsontree.Encode(event.Payload.Get("arguments")),
	}
}

func asPartial(event mappers.Event) mappers.Event {
	if !event.IsTool() {
		event.Kind = aievent.MessageDelta
	}
	event.Payload.Set("extra", jsontree.Of().Merge(event.Payload.Object("extra"), jsontree.Of("incomplete", true)))
	return event
}
