// Package calls turns one call to a model into its events. conformance/capture/README.md has the rules.
package calls

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/providers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/parts"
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

	id, provider string
	// path is set for a plain call, and status once its reply has begun.
	path   string
	status *int64
	// model is the request's.
	model string
	// secrets must not show in an error's message.
	secrets []string
	// last is what the conversation knows of this call, and is used only while that is locked.
	// It is nil if the request could not be mapped.
	last *lastCall
	// startedAt is zero for a call that another process began.
	startedAt time.Time
	// A retrieval may end the call while its stream is read on another goroutine.
	firstOutputAt atomic.Pointer[time.Time]
	isOver        atomic.Bool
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

// endingOf is for a reply that came to its end.
func (c *Call) endingOf(reply *parts.Body) Ending {
	failure := ReportedFailure(c.API, reply.Value)
	return Ending{Reply: reply, IsWhole: failure == nil, Failure: failure}
}

// Begin records a request that is about to be sent. The model is the one that its path names, if
// any. The body is nil for a plain call that is not JSON.
func Begin(caller Caller, api *modelapi.API, sent *http.Request, model string, body *parts.Body) *Call {
	var mapper modelapi.Mapper
	read := cmp.Or(body, &parts.Body{})
	request := api.ReadRequest(&mapper, read.Value)
	c := &Call{
		Caller: caller, API: api, AsksForStream: request.AsksForStream, id: protocol.RandomHex(8), provider: providers.OfHost(sent.URL.Hostname()),
		// A waiting call must not keep the whole request in memory.
		model: strings.Clone(cmp.Or(model, request.Model)), secrets: slices.Concat(parts.SecretsOf(sent), read.Secrets),
	}
	if api.IsPlain {
		// It has no conversation, so its retry is known by its whole text.
		c.path = parts.PathOf(sent)
		c.last = &lastCall{instructions: []digest{conversations.DigestOf(c.path + read.Text)}}
	}
	c.settleLastFailure()
	var events []linkedEvent
	ai := aievent.Attribute{Call: c.id, Path: c.path}
	if !api.IsPlain {
		ai.Endpoint = providers.Endpoint(sent, model)
	}
	c.remember(func(h *history, conversation *conversations.Conversation) {
		if api.IsPlain {
			ai.Retries = h.takeFailure(c.last.asks())
			return
		}
		found, last := newEvents(api, &mapper, request, h)
		if mapper.Err != nil {
			return
		}
		c.last, h.last = last, last
		conversation.Tools.Pass(c.Session.Run())
		if request.Resumes {
			// The reply so far is not all of it, and a later request must not take the rest for history.
			h.answered = slices.DeleteFunc(h.answered, func(call answeredCall) bool { return call.length == last.length })
			found = news{instructions: found.instructions}
		}
		if ai.Retries = h.takeFailure(last.asks()); ai.Retries == "" {
			l := c.newLinker(conversation)
			l.addRequest(found)
			events = l.events
		}
	})
	c.writeWithBody(c.Left, c.readable(events, mapper.Err), aievent.ModelRequested, body, ai)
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

// SawStatus notes the HTTP status of the reply.
func (c *Call) SawStatus(status int) {
	if c.API.IsPlain {
		code := int64(status)
		c.status = &code
	}
}

// SawOutput notes a frame with output.
func (c *Call) SawOutput() {
	if c.firstOutputAt.Load() == nil {
		now := time.Now()
		c.firstOutputAt.Store(&now)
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
	if ending.Failure != nil {
		c.Session.Exposed(c.secrets, ending.Failure.Message)
	}
	ai, now := providers.Summarize(c.API, reply), time.Now()
	ai.Call, ai.Model, ai.DurationMs, ai.FirstTokenMs = c.id, cmp.Or(ai.Model, c.model), c.since(&now), c.since(c.firstOutputAt.Load())
	ai.Provider, ai.Path, ai.Status = c.provider, c.path, c.status
	events, hasOpenCalls := c.replyEvents(reply, ending.IsWhole)
	switch {
	case ending.Failure != nil:
		ai.Finish = ""
		failed := linked(ending.Failure.event(c.model, c.secrets), ai)
		c.remember(func(h *history, _ *conversations.Conversation) {
			if c.last != nil {
				h.takeFailure(c.last.asks())
				h.failures = withNewest(failedCall{c.last.asks(), failed.spanID}, h.failures)
			}
		})
		c.write(left, append(events, c.conversationEvent(failed)), func() {})
		return
	case ending.IsAbandoned:
		ai.Finish = aievent.Abandoned
	case ai.Finish == "stop" && hasOpenCalls:
		ai.Finish = "tool_calls"
	case ai.Finish == "" && !c.API.IsPlain:
		ai.Finish = "other"
	}
	c.writeWithBody(left, events, aievent.ModelCompleted, ending.Reply, ai)
}

func (c *Call) since(moment *time.Time) *int64 {
	if moment == nil || c.startedAt.IsZero() {
		return nil
	}
	return aievent.Milliseconds(moment.Sub(c.startedAt))
}

// replyEvents leaves out the tool calls that the session has recorded already.
func (c *Call) replyEvents(reply *jsontree.Object, isWhole bool) (_ []recording.Event, hasOpenCalls bool) {
	var mapper modelapi.Mapper
	var mapped []modelapi.Event
	if reply != nil {
		if mapped = c.API.MapReply(&mapper, reply); mapper.Err != nil {
			mapped = nil
		}
	}
	open := map[digest]bool{}
	for at, event := range mapped {
		if !isWhole {
			mapped[at] = asPartial(event)
		} else if event.IsResult() {
			delete(open, callDigest(event))
		} else if event.IsTool() {
			open[callDigest(event)] = true
		}
	}
	var events []linkedEvent
	c.remember(func(h *history, conversation *conversations.Conversation) {
		if c.last != nil && !c.API.IsPlain {
			if c.last.isUnanswered, c.last.openCalls = !isWhole, open; isWhole {
				h.answered = withNewest(answeredCall{c.last.length, c.last.question, gist(mapped), open}, h.answered)
			}
		}
		l := c.newLinker(conversation)
		l.addReply(mapped, c.startedAt)
		events = l.events
	})
	return c.readable(events, mapper.Err), len(open) > 0
}

func asPartial(event modelapi.Event) modelapi.Event {
	if !event.IsTool() {
		event.Kind = aievent.MessageDelta
	}
	event.Payload.Set("extra", jsontree.Of().Merge(event.Payload.Object("extra"), jsontree.Of("incomplete", true)))
	return event
}

// readable gives the conversation events of a request or reply, unless it could not be mapped.
func (c *Call) readable(linked []linkedEvent, err error) (events []recording.Event) {
	if err != nil {
		c.Report(&nexus.APIError{Code: nexus.CodeCaptureUnsupported, Message: "a model call has no conversation events, since " + err.Error()})
		return nil
	}
	for _, event := range linked {
		events = append(events, c.conversationEvent(event))
	}
	return events
}

// conversationEvent leaves an event in the timeline even if its body is refused.
func (c *Call) conversationEvent(mapped linkedEvent) recording.Event {
	event := recording.Event{Kind: mapped.Kind, SpanID: mapped.spanID, AI: mapped.ai}
	event.AI.Call = c.id
	if maxBytes := c.Session.MaxBodyBytes(); maxBytes > 0 {
		event.Body = c.Session.Redact(mapped.Kind, jsontree.EncodeWellFormed(mapped.Payload))
		event.Text = c.fit(event.Text, maxBytes)
	}
	if err := protocol.CheckStrictJSON(event.Text); event.Text != "" && err != nil {
		c.reportNoBody(err.Reason(), err.Error())
		event.Text = ""
	}
	return event
}

// fit gives the empty string if shrinking is not enough.
func (c *Call) fit(text string, maxBytes int) string {
	if text = parts.Shrink(text, maxBytes); len(text) > maxBytes {
		c.reportNoBody(nexus.ReasonPayloadSize, fmt.Sprintf("is over %d bytes of JSON even without its long strings", maxBytes))
		return ""
	}
	return text
}

func (c *Call) reportNoBody(reason, rule string) {
	c.Report(&nexus.APIError{Code: nexus.CodeReplayEventInvalid, Reason: reason, Path: "/payload", Message: "an event of a model call has no body, since it " + rule})
}

// writeWithBody writes the events, and after them the whole request or reply with its pieces.
func (c *Call) writeWithBody(left <-chan struct{}, events []recording.Event, kind aievent.Kind, body *parts.Body, ai aievent.Attribute) {
	whole := recording.Event{Kind: kind, SpanID: protocol.RandomHex(8), AI: ai}
	if body != nil {
		whole.Body = c.Session.RedactCall(kind, body.Text)
		whole.Text = c.fit(whole.Text, parts.MaxBodyBytes)
	}
	if whole.Text == "" {
		c.write(left, append(events, whole), func() {})
		return
	}
	var sources *parts.Sources
	var encoded parts.Encoded
	// By the wall clock, as retention goes, which runs on while a process is suspended.
	now := time.Now().Round(0)
	c.remember(func(h *history, _ *conversations.Conversation) {
		sources, encoded = h.sources, h.sources.Encode(c.API.Name, whole.Text, c.API.RepeatsWith, now)
	})
	spanIDs := []string{whole.SpanID}
	whole.Text = parts.InPieces(encoded.Text, func(text string) string {
		piece := recording.Event{Kind: aievent.ModelPiece, Body: recording.Body{Text: text}, SpanID: protocol.RandomHex(8), AI: aievent.Attribute{Call: c.id}}
		events, spanIDs = append(events, piece), append(spanIDs, piece.SpanID)
		return piece.SpanID
	})
	c.remember(func(_ *history, conversation *conversations.Conversation) { conversation.RestOn(spanIDs, now) })
	c.write(left, append(events, whole), func() {
		c.remember(func(*history, *conversations.Conversation) {
			sources.Remember(encoded, kind == aievent.ModelRequested, c.Session.OperationID(), whole.SpanID, whole.Text)
		})
	})
}

func (c *Call) write(left <-chan struct{}, events []recording.Event, onStored func()) {
	c.Session.Write(left, events, func(faults []error) {
		if len(faults) == 0 {
			onStored()
		}
		for _, fault := range faults {
			c.Report(fault)
		}
	})
}
