package calls

import (
	"maps"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/apis"
	"github.com/rainlib/nexus/packages/nexus-go/capture/internal/mappers"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// lastCall is what a conversation's last call leaves for the next.
type lastCall struct {
	place
	// instructions is JSON text.
	instructions string
	// isUnanswered tells that the call ended with no whole reply, so the same may be sent again.
	isUnanswered bool
	// openCalls has the IDs of the tool calls in the reply.
	openCalls map[string]bool
}

// place says which of a request's messages were new.
type place struct {
	// start is how many messages came before them.
	start int
	// sent has their events as JSON text, of which the first asked came before a prefill.
	sent    []string
	asked   int
	prefill string
}

// turns are the messages that follow the opening system ones.
type turns struct {
	api      *apis.API
	mapper   *mappers.Mapper
	messages []any
}

func (t turns) roleAt(at int) string    { return t.api.RoleOf(jsontree.AsObject(t.messages[at])) }
func (t turns) isFromModel(at int) bool { return t.roleAt(at) == "assistant" }

func (t turns) events(from, to int) (events []mappers.Event) {
	for _, message := range t.messages[from:to] {
		events = append(events, t.api.MapMessage(t.mapper, message)...)
	}
	return events
}

// startOfRun goes back from end over the messages that are, or are not, the model's.
func (t turns) startOfRun(end int, isFromModel bool) int {
	for end > 0 && t.isFromModel(end-1) == isFromModel {
		end--
	}
	return end
}

func textsOf(events []mappers.Event) []string {
	texts := make([]string, len(events))
	for at, event := range events {
		texts[at] = jsontree.Encode(event.Payload)
	}
	return texts
}

func hasTool(events []mappers.Event) bool { return slices.ContainsFunc(events, mappers.Event.IsTool) }

// newEvents gives the events of a request that no earlier call recorded. A request repeats the
// conversation so far, and all of it up to the model's last turn was recorded when that turn was.
// last is nil if no call is remembered.
func newEvents(api *apis.API, request *jsontree.Object, last *lastCall) ([]mappers.Event, *lastCall, error) {
	var mapper mappers.Mapper
	prompt := api.ReadPrompt(&mapper, request)
	t, opening := turns{api, &mapper, prompt.Messages}, 0
	for opening < len(t.messages) && (t.roleAt(opening) == "system" || t.roleAt(opening) == "developer") {
		opening++
	}
	instructions := append(prompt.Instructions, t.events(0, opening)...)
	t.messages = t.messages[opening:]
	events, where := t.newSince(last)
	call := &lastCall{place: where, instructions: strings.Join(textsOf(instructions), ",")}
	if last == nil || call.instructions != last.instructions {
		events = append(instructions, events...)
	}
	return events, call, mapper.Err
}

func (t turns) newSince(last *lastCall) ([]mappers.Event, place) {
	end := t.startOfRun(len(t.messages), true)
	start := t.startOfRun(end, false)
	closing := t.events(end, len(t.messages))
	if end < len(t.messages) && t.goesOnWithReply(start, end, closing, last) {
		if last == nil {
			return nil, place{start: start}
		}
		return t.sinceOpenCalls(len(t.messages), nil, last.openCalls), last.place
	}
	if t.opensWithGreeting(start, last) {
		start = 0
	}
	question := t.events(start, end)
	tail := slices.Concat(question, closing)
	where := place{start, textsOf(tail), len(question), mappers.PlainText(closing)}
	switch {
	case last == nil:
		return tail, where
	case last.isUnanswered && last.start == start:
		repeated := 0
		for repeated < min(len(tail), len(last.sent)) && where.sent[repeated] == last.sent[repeated] {
			repeated++
		}
		return tail[repeated:], where
	}
	return append(t.sinceOpenCalls(start, tail, last.openCalls), tail...), where
}

// goesOnWithReply reports whether the model's closing words are its own reply, and not put in its mouth.
func (t turns) goesOnWithReply(start, end int, closing []mappers.Event, last *lastCall) bool {
	if hasTool(closing) {
		return true
	}
	if last == nil || last.isUnanswered || last.start != start || !slices.Equal(textsOf(t.events(start, end)), last.sent[:last.asked]) {
		return false
	}
	text := mappers.PlainText(closing)
	return last.prefill == "" || text != last.prefill && strings.HasPrefix(text, last.prefill)
}

// opensWithGreeting reports whether all before start is a greeting that the application wrote, so
// that no call recorded it.
func (t turns) opensWithGreeting(start int, last *lastCall) bool {
	isFirstTry := last == nil || last.start == 0 && last.isUnanswered
	return isFirstTry && t.startOfRun(start, true) == 0 && !hasTool(t.events(0, start))
}

// sinceOpenCalls gives what lies between the last reply's tool calls and start. A loop may put each
// result right after its call, or add a call of its own in the model's voice.
func (t turns) sinceOpenCalls(start int, tail []mappers.Event, ofLastReply map[string]bool) []mappers.Event {
	open := maps.Clone(ofLastReply)
	for _, event := range tail {
		if event.IsResult() {
			delete(open, event.CallID())
		}
	}
	var backward []mappers.Event
	found := 0
	for at := start - 1; at >= 0 && len(open) > 0; at-- {
		events := t.events(at, at+1)
		if !hasTool(events) && !t.isFromModel(at) {
			break
		}
		for _, event := range slices.Backward(events) {
			if id := event.CallID(); event.IsResult() && open[id] {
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
