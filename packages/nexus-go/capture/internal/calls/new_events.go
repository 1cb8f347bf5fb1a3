package calls

import (
	"maps"
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

type digest = conversations.Digest

// lastCall is what a conversation's last call leaves for the next.
type lastCall struct {
	place
	instructions []digest
	// isUnanswered tells that the call ended with no whole reply, so the same may be sent again.
	isUnanswered bool
	// openCalls has the IDs of the tool calls in the reply.
	openCalls map[digest]bool
}

// place says which of a request's messages were new.
type place struct {
	// start is how many messages came before them.
	start int
	// sent has their events, of which the first asked came before a prefill.
	sent  []digest
	asked int
	// prefill is of the prefill's text.
	prefill      digest
	prefillBytes int
}

// messageList has the messages that follow the opening system ones.
type messageList struct {
	api      *modelapi.API
	mapper   *modelapi.Mapper
	messages []any
}

func (l messageList) roleAt(at int) string    { return l.api.RoleOf(jsontree.AsObject(l.messages[at])) }
func (l messageList) isFromModel(at int) bool { return l.roleAt(at) == "assistant" }

func (l messageList) events(from, to int) (events []modelapi.Event) {
	for _, message := range l.messages[from:to] {
		events = append(events, l.api.MapMessage(l.mapper, message)...)
	}
	return events
}

// startOfRun goes back from end over the messages that are, or are not, the model's.
func (l messageList) startOfRun(end int, isFromModel bool) int {
	for end > 0 && l.isFromModel(end-1) == isFromModel {
		end--
	}
	return end
}

func digestsOf(events []modelapi.Event) []digest {
	digests := make([]digest, len(events))
	for at, event := range events {
		digests[at] = conversations.DigestOf(jsontree.Encode(event.Payload))
	}
	return digests
}

func callDigest(event modelapi.Event) digest { return conversations.DigestOf(event.CallID()) }

func hasTool(events []modelapi.Event) bool { return slices.ContainsFunc(events, modelapi.Event.IsTool) }

// newEvents gives the events of a request that no earlier call recorded. A request repeats the
// conversation so far, and all of it up to the model's last turn was recorded when that turn was.
// last is nil if no call is remembered.
func newEvents(api *modelapi.API, mapper *modelapi.Mapper, request modelapi.Request, last *lastCall) ([]modelapi.Event, *lastCall) {
	l, opening := messageList{api, mapper, request.Messages}, 0
	for opening < len(l.messages) && (l.roleAt(opening) == "system" || l.roleAt(opening) == "developer") {
		opening++
	}
	instructions := append(request.Instructions, l.events(0, opening)...)
	l.messages = l.messages[opening:]
	events, where := l.newSince(last)
	call := &lastCall{place: where, instructions: digestsOf(instructions)}
	if last == nil || !slices.Equal(call.instructions, last.instructions) {
		events = append(instructions, events...)
	}
	return events, call
}

func (l messageList) newSince(last *lastCall) ([]modelapi.Event, place) {
	end := l.startOfRun(len(l.messages), true)
	start := l.startOfRun(end, false)
	closing := l.events(end, len(l.messages))
	if end < len(l.messages) && l.goesOnWithReply(start, end, closing, last) {
		if last == nil {
			return nil, place{start: start}
		}
		return l.sinceOpenCalls(len(l.messages), nil, last.openCalls), last.place
	}
	if l.opensWithGreeting(start, last) {
		start = 0
	}
	question := l.events(start, end)
	tail := slices.Concat(question, closing)
	prefill := modelapi.PlainText(closing)
	where := place{start, digestsOf(tail), len(question), conversations.DigestOf(prefill), len(prefill)}
	switch {
	case last == nil:
		return tail, where
	case last.isUnanswered && last.start == start:
		return tail[conversations.SharedStart(where.sent, last.sent):], where
	}
	return append(l.sinceOpenCalls(start, tail, last.openCalls), tail...), where
}

// goesOnWithReply reports whether the model's closing words are its own reply, and not put in its mouth.
func (l messageList) goesOnWithReply(start, end int, closing []modelapi.Event, last *lastCall) bool {
	if hasTool(closing) {
		return true
	}
	if last == nil || last.isUnanswered || last.start != start || !slices.Equal(digestsOf(l.events(start, end)), last.sent[:last.asked]) {
		return false
	}
	text := modelapi.PlainText(closing)
	return last.prefillBytes == 0 || len(text) > last.prefillBytes && conversations.DigestOf(text[:last.prefillBytes]) == last.prefill
}

// opensWithGreeting reports whether all before start is a greeting that the application wrote, so
// that no call recorded it.
func (l messageList) opensWithGreeting(start int, last *lastCall) bool {
	isFirstTry := last == nil || last.start == 0 && last.isUnanswered
	return isFirstTry && l.startOfRun(start, true) == 0 && !hasTool(l.events(0, start))
}

// sinceOpenCalls gives what lies between the last reply's tool calls and start. A loop may put each
// result right after its call, or add a call of its own in the model's voice.
func (l messageList) sinceOpenCalls(start int, tail []modelapi.Event, ofLastReply map[digest]bool) []modelapi.Event {
	open := maps.Clone(ofLastReply)
	for _, event := range tail {
		if event.IsResult() {
			delete(open, callDigest(event))
		}
	}
	var backward []modelapi.Event
	found := 0
	for at := start - 1; at >= 0 && len(open) > 0; at-- {
		events := l.events(at, at+1)
		if !hasTool(events) && !l.isFromModel(at) {
			break
		}
		for _, event := range slices.Backward(events) {
			if id := callDigest(event); event.IsResult() && open[id] {
				delete(open, id)
				backward = append(backward, event)
				found = len(backward)
			} else if event.IsTool() && !ofLastReply[id] {
				backward = append(backward, event)
			}
		}
	}
	slices.Reverse(backward[:found])
	return backward[:found]
}
