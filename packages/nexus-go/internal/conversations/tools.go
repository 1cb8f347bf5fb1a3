package conversations

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const (
	// maxTools is more than any model asks for in one turn.
	maxTools = 256
	// toolBytes covers a tool call's own object, its span ID and its digests.
	toolBytes = 320
)

// countedID is of a model that numbers its calls anew in each reply: call_0, or functions.wind:0.
var countedID = regexp.MustCompile(`(?:^|[\W_])[a-z]*\d{1,3}$`)

// ToolState is how far a call has come.
type ToolState int

// The states of a call.
const (
	Open ToolState = iota
	Running
	Done
)

// ToolCall is what is known of a call by the model or the application.
type ToolCall struct {
	ID, Name string
	// Asks is of the name and the arguments. It is zero if those are not known.
	Asks Digest
	// Run is that of the agent that made the call.
	Run string
}

// Arguments lets a text that holds JSON stand for that value, and no arguments for an empty object.
func Arguments(given any) any {
	if text, isText := jsontree.AsText(given); given == nil || isText && text == "" {
		return jsontree.Of()
	}
	return jsontree.Parsed(given)
}

// NewToolCall takes the arguments as a value of the package jsontree.
func NewToolCall(id, name string, arguments any, run string) ToolCall {
	// The name must not keep a whole body in memory.
	return ToolCall{id, strings.Clone(name), DigestOf(jsontree.Canonical([]any{name, Arguments(arguments)})), run}
}

// MayBe reports whether c asks the same as other, as far as c is known.
func (c ToolCall) MayBe(other ToolCall) bool { return c.Asks == Digest{} || c.Asks == other.Asks }

// mayHaveIDOf knows that a call with no ID has its name for one, and that clients add or drop IDs on the way back.
func (c ToolCall) mayHaveIDOf(tool *Tool) bool {
	return c.ID == tool.ID || c.Name == tool.Name && (c.ID == c.Name || tool.ID == c.Name)
}

func (c ToolCall) isSameAs(tool *Tool) bool  { return c.Asks != Digest{} && c.Asks == tool.Asks }
func (c ToolCall) sharesRun(tool *Tool) bool { return c.Run == tool.Run }

// Tool is a remembered call. Use it only inside [Cache.Use].
type Tool struct {
	ToolCall
	State ToolState
	// Span is the span ID of its tool.called.
	Span string
	// Reply is what the calls of one reply share.
	Reply string
	// Returned has the digests of its outcome, and IsSent tells that a model has been given one.
	Returned []Digest
	IsSent   bool
	// begunAt is set if the application ran it with no open call, perhaps ahead of the reply that asks for it.
	begunAt     time.Time
	hasRandomID bool
	// isPassed tells that its run has called a model since, and so may have given it up.
	isPassed bool
	// givenID and givenLink are those of its latest run.
	givenID, givenLink string
}

// IsOpen is for [Tools.WithID].
func (t *Tool) IsOpen() bool { return t.State == Open }

// IsUnfinished is for [Tools.WithID].
func (t *Tool) IsUnfinished() bool { return t.State != Done }

// Tools is a conversation's last tool calls, oldest first. A method that finds one also gives the link
// to it: its span ID, or nothing if several calls fit, so that it would be a guess.
type Tools struct{ list []*Tool }

func (t *Tools) bytes() (sum int) {
	for _, tool := range t.list {
		sum += toolBytes + len(tool.ID) + len(tool.Name)
	}
	return sum
}

// Add remembers a call, and gives it.
func (t *Tools) Add(tool *Tool) *Tool {
	if len(t.list) == maxTools {
		t.list = slices.Delete(t.list, 0, 1)
	}
	t.list = append(t.list, tool)
	return tool
}

// Forget drops a call.
func (t *Tools) Forget(tool *Tool) {
	t.list = slices.DeleteFunc(t.list, func(other *Tool) bool { return other == tool })
}

// Pass notes that this run calls a model again.
func (t *Tools) Pass(run string) {
	for _, tool := range t.list {
		tool.isPassed = tool.isPassed || tool.Run == run
	}
}

// First gives the oldest call that matches, or nil.
func (t *Tools) First(matches func(*Tool) bool) *Tool {
	if at := slices.IndexFunc(t.list, matches); at >= 0 {
		return t.list[at]
	}
	return nil
}

func where(tools []*Tool, matches func(*Tool) bool) (kept []*Tool) {
	for _, tool := range tools {
		if matches(tool) {
			kept = append(kept, tool)
		}
	}
	return kept
}

func preferring(tools []*Tool, isBetter func(*Tool) bool) []*Tool {
	if better := where(tools, isBetter); better != nil {
		return better
	}
	return tools
}

// latest gives the first of the latest reply's, since an earlier reply's may have been given up.
func latest(tools []*Tool) (_ *Tool, link string) {
	for _, tool := range tools {
		if tool.Reply == tools[len(tools)-1].Reply {
			return tool, tool.Span
		}
	}
	return nil, ""
}

// WithID finds a call by its ID, which models reuse, and so by its arguments too where those are known.
func (t *Tools) WithID(sought ToolCall, isEligible func(*Tool) bool) (tool *Tool, link string) {
	// Another run's call is taken only if it is the same call, as when each step has a new handle.
	fitting := where(t.list, func(tool *Tool) bool {
		return sought.mayHaveIDOf(tool) && isEligible(tool) && (sought.sharesRun(tool) || sought.MayBe(tool.ToolCall))
	})
	fitting = preferring(fitting, func(tool *Tool) bool { return sought.ID == tool.ID || sought.ID == sought.Name })
	fitting = preferring(preferring(fitting, sought.sharesRun), func(tool *Tool) bool { return !tool.IsSent })
	if same := where(fitting, sought.isSameAs); same != nil {
		return latest(same)
	}
	fitting = preferring(fitting, func(tool *Tool) bool { return tool.Name == sought.Name })
	if tool, link = latest(fitting); len(fitting) > 1 {
		link = ""
	}
	return tool, link
}

// Begin joins the open call that the application is about to run. If there is none, it remembers a
// new one with that span ID, which gets newID unless it has an ID.
func (t *Tools) Begin(call ToolCall, newID, newSpan string) (tool *Tool, callID, link string) {
	if call.ID != "" {
		tool, link = t.WithID(call, func(tool *Tool) bool {
			mayBeStale := (tool.isPassed || tool.Name != call.Name) && (tool.ID == tool.Name || countedID.MatchString(tool.ID))
			return tool.IsOpen() && (!mayBeStale || call.isSameAs(tool))
		})
	}
	if tool == nil {
		tool, link = latest(preferring(where(where(t.list, (*Tool).IsOpen), call.isSameAs), call.sharesRun))
	}
	if tool == nil {
		tool, link = t.Add(&Tool{ToolCall: call, Span: newSpan, begunAt: time.Now(), hasRandomID: call.ID == ""}), newSpan
		if tool.hasRandomID {
			tool.ID = newID
		}
	}
	tool.State, tool.givenID, tool.givenLink = Running, strings.Clone(tool.ID), link
	return tool, tool.givenID, link
}

// Parent gives the link to the call that starts an agent. Go cannot tell which tool it is inside,
// but [Tools.Begin] gives each run its own copy of the ID. An ID that is that very copy names that
// run, however many calls have an equal one.
func (t *Tools) Parent(sought ToolCall) (link string) {
	isGiven := func(tool *Tool) bool {
		return tool.givenID == sought.ID && reflect.ValueOf(tool.givenID).Pointer() == reflect.ValueOf(sought.ID).Pointer()
	}
	if tool := t.First(isGiven); tool != nil {
		return tool.givenLink
	}
	_, link = t.WithID(sought, (*Tool).IsUnfinished)
	return link
}

// Adopt reports whether the application has recorded a reply's call itself since the model was asked,
// and makes that call the reply's. A zero askedAt means that it has not.
func (t *Tools) Adopt(call ToolCall, reply string, askedAt time.Time) bool {
	tool := t.First(func(tool *Tool) bool {
		if askedAt.IsZero() || tool.begunAt.Before(askedAt) || !call.sharesRun(tool) {
			return false
		}
		if tool.hasRandomID || call.ID == call.Name {
			return call.isSameAs(tool)
		}
		return tool.ID == call.ID
	})
	if tool != nil {
		tool.ID, tool.Asks, tool.Reply, tool.begunAt = call.ID, call.Asks, reply, time.Time{}
	}
	return tool != nil
}
