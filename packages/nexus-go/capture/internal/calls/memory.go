package calls

import (
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
)

const (
	// maxBackgroundResponses is more jobs than one agent has waiting at once.
	maxBackgroundResponses = 64
	// backgroundBytes covers a waiting call, which holds no body.
	backgroundBytes = 1024
)

// memory is what a conversation remembers of its model calls.
type memory struct {
	last       *lastCall
	bodies     parts.Memory
	background []backgroundResponse
	// settleFailure records a failure whose body is still being read.
	settleFailure func()
}

type backgroundResponse struct {
	id string
	// call is nil once the response has ended.
	call *Call
}

func (m *memory) Bytes() int {
	sum := m.bodies.Bytes() + len(m.background)*backgroundBytes
	if m.last != nil {
		sum += len(m.last.instructions) + len(m.last.prefill)
		for _, text := range m.last.sent {
			sum += len(text)
		}
	}
	return sum
}

// swapBackground notes which call waits for a response, and gives what was noted before.
func (m *memory) swapBackground(id string, call *Call) (before *Call, wasKnown bool) {
	if at := m.findBackground(id); at >= 0 {
		before, m.background[at].call = m.background[at].call, call
		return before, true
	}
	if len(m.background) == maxBackgroundResponses {
		m.background = slices.Delete(m.background, 0, 1)
	}
	m.background = append(m.background, backgroundResponse{strings.Clone(id), call})
	return nil, false
}

func (m *memory) findBackground(id string) int {
	return slices.IndexFunc(m.background, func(response backgroundResponse) bool { return response.id == id })
}

func (c *Call) remember(change func(*memory, *conversations.Tools)) {
	c.session.Remember(func(conversation *conversations.Conversation) {
		if conversation.Calls == nil {
			conversation.Calls = &memory{}
		}
		change(conversation.Calls.(*memory), &conversation.Tools)
	})
}
