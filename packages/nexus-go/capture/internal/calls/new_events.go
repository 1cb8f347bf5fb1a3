package calls

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/modelapi"
	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// maxTurnsBack is how far back a known reply is looked for.
const maxTurnsBack = 64

type digest = conversations.Digest

// news is what no earlier call recorded of a request.
type news struct {
	// instructions is empty unless they have changed.
	instructions []modelapi.Event
	// history came between a known reply and the model's last turn, and events follow that turn.
	history, events []modelapi.Event
	// calls are the request's tool calls that the results among those may answer.
	calls []modelapi.Event
}

// answeredCall is a call that got a whole reply, by which a later request shows what has been said since.
type answeredCall struct {
	// length is how many messages its request had.
	length int
	// question and reply are gists.
	question, reply digest
	openCalls       map[digest]bool
}

// lastCall is what a conversation's last call leaves for the next.
type lastCall struct {
	place
	instructions []digest
	// length is how many messages the request had, and question the gist of the last that are not the model's.
	length   int
	question digest
	// isUnanswered tells that the call ended with no whole reply, so the same may be sent again.
	isUnanswered bool
	// openCalls has the IDs of the tool calls in the reply.
	openCalls map[digest]bool
}

// asks is the same for a request and its retry.
func (c *lastCall) asks() digest {
	return conversations.DigestOf(fmt.Sprint(c.instructions, c.start, c.sent))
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

// gist has only text and call IDs, since frameworks reshape all else of a message that they send again.
func gist(events []modelapi.Event) digest {
	ids := []any{}
	for _, event := range events {
		if event.IsTool() {
			ids = append(ids, event.Payload.Get("call_id"))
		}
	}
	return conversations.DigestOf(jsontree.Encode(ids) + modelapi.PlainText(events))
}

func (l messageList) questionBefore(end int) digest {
	return gist(l.events(l.startOfRun(end, false), end))
}

func callDigest(event modelapi.Event) digest { return conversations.DigestOf(event.CallID()) }

func hasTool(events []modelapi.Event) bool { return slices.ContainsFunc(events, modelapi.Event.IsTool) }

// newEvents gives the events of a request that no earlier call recorded. A request repeats the
// conversation so far, and what came before a reply was recorded when that reply was.
func newEvents(api *modelapi.API, mapper *modelapi.Mapper, request modelapi.Request, h *history) (news, *lastCall) {
	l, opening := messageList{api, mapper, request.Messages}, 0
	for opening < len(l.messages) && (l.roleAt(opening) == "system" || l.roleAt(opening) == "developer") {
		opening++
	}
	instructions := append(request.Instructions, l.events(0, opening)...)
	l.messages = l.messages[opening:]
	end := l.startOfRun(len(l.messages), true)
	found, from, where := l.newSince(end, h.last, h.answered)
	call := &lastCall{place: where, instructions: digestsOf(instructions), length: len(l.messages), question: l.questionBefore(end)}
	if h.last == nil || !slices.Equal(call.instructions, h.last.instructions) {
		found.instructions = instructions
	}
	if hasTool(found.history) || hasTool(found.events) {
		found.calls = slices.DeleteFunc(l.events(from, len(l.messages)), func(event modelapi.Event) bool { return event.Kind != aievent.ToolCalled })
	}
	return found, call
}

// newSince also gives where the reply begins that the news follow. The model's closing words begin
// at end, and last is nil if no call is remembered.
func (l messageList) newSince(end int, last *lastCall, answered []answeredCall) (_ news, from int, _ place) {
	start := l.startOfRun(end, false)
	from = l.startOfRun(start, true)
	closing := l.events(end, len(l.messages))
	if end < len(l.messages) && l.goesOnWithReply(start, end, closing, last) {
		if last == nil {
			return news{}, from, place{start: start}
		}
		return news{events: l.sinceOpenCalls(len(l.messages), nil, last.openCalls)}, from, last.place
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
		return news{events: tail}, from, where
	case last.isUnanswered && last.start == start:
		return news{events: tail[conversations.SharedStart(where.sent, last.sent):]}, from, where
	}
	for to, back := start, 0; to > 0 && len(answered) > 0 && back < maxTurnsBack; back++ {
		run := l.startOfRun(to, true)
		if call, replyEnd := l.knownReply(run, to, answered); call != nil {
			return news{history: l.sinceReply(run, replyEnd, start, call.openCalls), events: tail}, run, where
		}
		to = l.startOfRun(run, false)
	}
	return news{events: append(l.sinceOpenCalls(start, tail, last.openCalls), tail...)}, from, where
}

// knownReply gives the answered call, if any, whose reply opens a run of the model's, and where that reply ends.
func (l messageList) knownReply(from, to int, answered []answeredCall) (_ *answeredCall, end int) {
	question := l.questionBefore(from)
	asked := slices.DeleteFunc(slices.Clone(answered), func(call answeredCall) bool { return call.question != question })
	for end := to; len(asked) > 0 && end > max(from, to-maxTurnsBack); end-- {
		reply := gist(l.events(from, end))
		if at := slices.IndexFunc(asked, func(call answeredCall) bool { return call.reply == reply }); at >= 0 {
			return &asked[at], end
		}
	}
	// An application may reshape the reply, so its place counts too.
	if at := slices.IndexFunc(asked, func(call answeredCall) bool { return call.length == from }); at >= 0 {
		return &asked[at], to
	}
	return nil, 0
}

// sinceReply gives what stands between a reply's end and start. A loop may put each result right
// after its call, and so some of the reply's own calls there, which are left out.
func (l messageList) sinceReply(from, end, start int, openCalls map[digest]bool) []modelapi.Event {
	apart := maps.Clone(openCalls)
	for _, event := range l.events(from, end) {
		delete(apart, callDigest(event))
	}
	return slices.DeleteFunc(l.events(end, start), func(event modelapi.Event) bool {
		isOwn := event.Kind == aievent.ToolCalled && apart[callDigest(event)]
		if isOwn {
			delete(apart, callDigest(event))
		}
		return isOwn
	})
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
