package calls

import (
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Answer ends the call with a reply that was not streamed, unless that only says to retrieve it
// later. The reply is nil if it is not a JSON object.
func (c *Call) Answer(reply *parts.Body) {
	if reply == nil {
		c.End(Ending{Failure: &Failure{Name: providerError, Message: "the reply is not a JSON object"}})
		return
	}
	var job modelapi.Job
	if c.API.JobOf != nil {
		job = c.API.JobOf(reply.Value)
	}
	if job.IsPending {
		c.remember(func(h *history, _ *conversations.Conversation) { h.swapJob(job.ID, c) })
		return
	}
	if job.IsBackground {
		c.remember(func(h *history, _ *conversations.Conversation) { h.swapJob(job.ID, nil) })
	}
	c.End(EndingOf(reply))
}

// Retrieved takes what the retrieval of a background response brought, and ends the call that waits for it.
func Retrieved(caller Caller, api *modelapi.API, reply *parts.Body) {
	if reply == nil {
		return
	}
	job := api.JobOf(reply.Value)
	// Another process may have asked for it. That call has no request here, and no times.
	unasked := &Call{Caller: caller, API: api, id: protocol.RandomHex(8)}
	var call *Call
	unasked.remember(func(h *history, _ *conversations.Conversation) {
		if !job.HasEnded || h.findJob(job.ID) < 0 && !job.IsBackground {
			return
		}
		var wasKnown bool
		if call, wasKnown = h.swapJob(job.ID, nil); !wasKnown {
			call = unasked
		}
	})
	if call != nil {
		call.end(caller.Left, EndingOf(reply))
	}
}
