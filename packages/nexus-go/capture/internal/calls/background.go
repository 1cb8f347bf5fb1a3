package calls

import (
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/apis"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func isPending(response *jsontree.Object) bool {
	return response.Text("status") == "queued" || response.Text("status") == "in_progress"
}

// Answer ends the call with a reply that was not streamed, unless that only says to look again
// later. The reply is nil if it is not a JSON object.
func (c *Call) Answer(reply *parts.Body) {
	if reply == nil {
		c.End(Ending{Failure: &Failure{Name: providerError, Message: "the reply is not a JSON object"}})
		return
	}
	var waiting *Call
	if c.api == apis.OpenAIResponses && isPending(reply.Value) {
		waiting = c
	}
	if waiting != nil || reply.Value.Get("background") == true {
		c.remember(func(m *memory, _ *conversations.Tools) {
			m.swapBackground(jsontree.Key(reply.Value.Get("id")), waiting)
		})
	}
	if waiting == nil {
		c.End(EndingOf(reply))
	}
}

// Look takes what a retrieve or a cancel brought, and ends the call that waits for it.
func Look(session ambient.Session, report func(error), reply *parts.Body) {
	if reply == nil || reply.Value.Text("status") == "" || isPending(reply.Value) {
		return
	}
	// Another process may have asked for it. That call has no request here, and no times.
	unasked := &Call{session: session, report: report, api: apis.OpenAIResponses, id: protocol.RandomHex(8)}
	var call *Call
	unasked.remember(func(m *memory, _ *conversations.Tools) {
		id := jsontree.Key(reply.Value.Get("id"))
		if m.findBackground(id) < 0 && reply.Value.Get("background") != true {
			return
		}
		var wasKnown bool
		if call, wasKnown = m.swapBackground(id, nil); !wasKnown {
			call = unasked
		}
	})
	if call != nil {
		call.End(EndingOf(reply))
	}
}
