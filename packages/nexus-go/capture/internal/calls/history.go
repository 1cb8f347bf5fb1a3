package calls

import (
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/parts"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
)

const (
	// maxJobs is more background responses than one agent has waiting at once.
	maxJobs = 64
	// jobBytes covers a waiting call, which holds no body.
	jobBytes = 1024
)

// history is what a conversation remembers of its model calls.
type history struct {
	last    *lastCall
	sources *parts.Sources
	jobs    []job
	// settleFailure records a failure whose body is still being read.
	settleFailure func()
}

// job is a background response.
type job struct {
	id string
	// call is nil once the response has ended.
	call *Call
}

func (h *history) Bytes() int {
	sum := h.sources.Bytes() + len(h.jobs)*jobBytes
	if h.last != nil {
		sum += (len(h.last.instructions) + len(h.last.sent) + len(h.last.openCalls)) * len(digest{})
	}
	return sum
}

// ForgetBodies also forgets those that are on their way to the spool, since they go to the old sources.
func (h *history) ForgetBodies() { h.sources = &parts.Sources{} }

// swapJob notes which call waits for a response, and gives what was noted before.
func (h *history) swapJob(id string, call *Call) (before *Call, wasKnown bool) {
	if at := h.findJob(id); at >= 0 {
		before, h.jobs[at].call = h.jobs[at].call, call
		return before, true
	}
	if len(h.jobs) == maxJobs {
		h.jobs = slices.Delete(h.jobs, 0, 1)
	}
	h.jobs = append(h.jobs, job{strings.Clone(id), call})
	return nil, false
}

func (h *history) findJob(id string) int {
	return slices.IndexFunc(h.jobs, func(j job) bool { return j.id == id })
}

func (c *Call) remember(change func(*history, *conversations.Conversation)) {
	c.Session.Remember(func(conversation *conversations.Conversation) {
		if conversation.Calls == nil {
			conversation.Calls = &history{sources: &parts.Sources{}}
		}
		change(conversation.Calls.(*history), conversation)
	})
}
