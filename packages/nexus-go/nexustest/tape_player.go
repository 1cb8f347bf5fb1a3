package nexustest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsondiff"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// player decides which step of a tape answers each request and each tool.
type player struct {
	tapeSettings
	isUpdating bool

	mu sync.Mutex
	// unused has the steps that may still be taken, oldest first.
	unused, retrievable []*step
	requests            []*jsontree.Object
	// updates has, by their numbers, what the calls that differed are to become.
	updates map[int]sentRequest
	failure error
	isLive  bool
	// isVerified tells that nothing has been asked of the tape since the test itself verified it.
	isVerified bool
}

func (p *player) load(steps []*step) {
	running := map[int]bool{0: true}
	for _, s := range steps {
		if s.call+s.tool > 0 && running[numberOf(s.Get("within"))] {
			p.unused = append(p.unused, s)
			running[s.tool] = s.tool == 0 || slices.Contains(p.runTools, s.Text("name"))
		}
	}
}

func (p *player) unusedWhere(keep func(*step) bool) []*step {
	return slices.DeleteFunc(slices.Clone(p.unused), func(s *step) bool { return !keep(s) })
}

func (p *player) use(taken *step) {
	p.unused = slices.DeleteFunc(p.unused, func(s *step) bool { return s == taken })
}

func firstOf(steps []*step, fits func(*step) bool) *step {
	if at := slices.IndexFunc(steps, fits); at >= 0 {
		return steps[at]
	}
	return nil
}

// controls are what a terminal would obey in a message.
var controls = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{2028}-\x{202e}\x{2066}-\x{2069}]`)

func mismatch(reason, message string) error {
	message = controls.ReplaceAllStringFunc(message, func(mark string) string { return fmt.Sprintf(`\u%04x`, []rune(mark)[0]) })
	return &nexus.APIError{Code: nexus.CodeTapeMismatch, Reason: reason, Message: message}
}

func (p *player) fail(reason, message string) error {
	failure := mismatch(reason, message)
	p.failure = cmp.Or(p.failure, failure)
	return failure
}

func (p *player) RoundTrip(request *http.Request) (*http.Response, error) {
	var content []byte
	var err error
	if request.Body != nil {
		content, err = io.ReadAll(request.Body)
		_ = request.Body.Close()
	}
	if err = cmp.Or(request.Context().Err(), err); err != nil {
		return nil, err
	}
	sent := sentRequest{strings.TrimSuffix(request.URL.Path, "/"), jsontree.ParseObject(string(content))}
	call, failure := p.answer(cmp.Or(request.Method, http.MethodGet), sent)
	if call != nil {
		return call.respond(request)
	} else if failure != nil {
		return refusal(request, failure), nil
	}
	// Outside the tape's session, since the real transport may have a tap.
	real := request.WithContext(nexus.ContextWithSession(recording.With(request.Context(), nil), p.liveSession))
	if len(content) > 0 {
		real.Body = io.NopCloser(strings.NewReader(string(content)))
	}
	if p.liveSession == nil {
		return p.live.RoundTrip(real)
	}
	return capture.Transport(p.live).RoundTrip(real)
}

// answer gives neither a call nor a failure for a request that is to go to the real model.
func (p *player) answer(method string, sent sentRequest) (call *step, failure error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isVerified = false
	call = firstOf(p.retrievable, func(s *step) bool { return strings.HasSuffix(sent.path, s.Object("reply").Text("retrieval")) })
	why := fmt.Sprintf("%s %s is not on the tape", method, sent.path)
	if call == nil && sent.body != nil {
		call, why = p.take(sent, why)
	}
	if call != nil {
		return call, nil
	}
	if p.isLive = p.live != nil; p.isLive {
		return nil, nil
	}
	return nil, p.fail("request", why)
}

// take gives the call that answers a request, or else why none does.
func (p *player) take(sent sentRequest, absent string) (call *step, why string) {
	calls := p.unusedWhere(func(s *step) bool { return s.call > 0 })
	equal := firstOf(calls, func(s *step) bool { return p.match == "order" && !s.isOptional() || p.describeCall(s, sent) == "" })
	if call = equal; call == nil {
		call = nearest(calls, func(s *step) *jsontree.Object { return s.request }, sent.body)
	}
	if call != nil {
		// Requests repeat each other, so each is kept as changes to the tape's own.
		var shared any = call.request
		for _, edit := range jsondiff.Edits(shared, sent.body) {
			shared = jsondiff.Apply(shared, edit)
		}
		sent.body = jsontree.AsObject(shared)
	}
	p.requests = append(p.requests, sent.body)
	if call == nil || p.isLive || p.liveFrom != nil && call.call >= *p.liveFrom {
		return nil, absent + ", which has no call left"
	}
	if equal == nil || p.isUpdating {
		why = p.describeCall(call, sent)
	}
	if why != "" && p.isUpdating {
		p.updates[call.call] = sent
	} else if why != "" && p.liveFrom == nil {
		return nil, why
	}
	if p.use(call); call.Object("reply").Text("retrieval") != "" {
		p.retrievable = append(p.retrievable, call)
	}
	return call, ""
}

func (p *player) describeCall(s *step, sent sentRequest) string {
	if path := s.Text("path"); !strings.HasSuffix(sent.path, path) {
		return fmt.Sprintf("call %d: the path differs%s", s.call, bothSides(path, sent.path))
	}
	return p.describe(fmt.Sprint("call ", s.call), s.request, sent.body, s.labels)
}

func asArguments(given any) *jsontree.Object {
	return jsontree.Of("arguments", conversations.Arguments(given))
}

func (p *player) Tool(name, callID string, arguments any) (result any, isPlayed bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isVerified = false
	sent, argumentsOf := asArguments(arguments), func(s *step) *jsontree.Object { return asArguments(s.Get("arguments")) }
	title := func(s *step) string { return fmt.Sprintf("tool %d, %s", s.tool, name) }
	isEqual := func(s *step) bool { return jsondiff.First(argumentsOf(s), sent, p.isAllowed) == nil }
	named := p.unusedWhere(func(s *step) bool { return s.tool > 0 && s.Text("name") == name })
	taken := cmp.Or(firstOf(named, func(s *step) bool { return callID != "" && s.Text("id") == callID && isEqual(s) }), firstOf(named, isEqual))
	p.use(taken)
	switch {
	case slices.Contains(p.runTools, name) && (taken != nil || len(named) == 0 || p.isLive):
		return nil, false, nil
	case len(named) == 0:
		return nil, true, p.fail("tool", "the tool "+name+" is not on the tape, or not this often")
	case taken == nil:
		near := nearest(named, argumentsOf, sent)
		return nil, true, p.fail("tool", p.describe(title(near), argumentsOf(near), sent, nil))
	case taken.Has("error"):
		return nil, true, errorOf(taken.Get("error"))
	case !taken.Has("result"):
		return nil, true, p.fail("tool", title(taken)+": the tape has no outcome for it, so name it among the tools to run")
	}
	if result = taken.Get("result"); p.results[name] != nil {
		if result, err = p.results[name]([]byte(jsontree.Encode(result))); err != nil {
			return nil, true, p.fail("tool", title(taken)+": its result does not fit its type: "+err.Error())
		}
	} else if result != nil && !is[string](result) {
		// This keeps the order of the members, which the next request shows.
		result = json.RawMessage(jsontree.Encode(result))
	}
	return result, true, nil
}

// verify needs the lock.
func (p *player) verify() error {
	s := firstOf(p.unused, func(s *step) bool { return !s.isOptional() })
	switch {
	case p.failure != nil || s == nil || p.isLive:
		return p.failure
	case s.tool > 0:
		return mismatch("unused", fmt.Sprintf("tool %d, %s: was never called", s.tool, s.Text("name")))
	case len(p.requests) == 0:
		return mismatch("unused", fmt.Sprintf("call %d was never made; no request reached the tape, so check that the client has a tap and the tape's session", s.call))
	}
	return mismatch("unused", fmt.Sprintf("call %d was never made", s.call))
}
