package conversations

import (
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

const (
	// maxTools is more than any model asks for in one turn.
	maxTools = 256
	// toolBytes covers a tool call's own object.
	toolBytes = 128
)

type toolState int

const (
	open toolState = iota
	running
	done
)

// ToolCall is a call by the model or the application.
type ToolCall struct {
	ID string
	// asks is of the name and the arguments. It is zero if those could not be encoded.
	asks Digest
}

// NewToolCall takes the arguments as a value of the package jsontree.
func NewToolCall(id, name string, arguments any) ToolCall {
	if arguments == nil || arguments == "" {
		arguments = jsontree.Of()
	}
	if text, isText := arguments.(string); isText {
		// A provider may send JSON in a string, or plain text.
		if inner, isJSON := jsontree.Parse(text); isJSON {
			arguments = inner
		}
	}
	return ToolCall{id, DigestOf(jsontree.Canonical([]any{name, arguments}))}
}

func (c ToolCall) asksTheSame(other ToolCall) bool { return c.asks != Digest{} && c.asks == other.asks }

// Tool is a remembered call. Use it only inside [Cache.Use].
type Tool struct {
	ToolCall
	state toolState
	// begunAt is set if the application ran it with no open call, perhaps ahead of the reply that asks for it.
	begunAt     time.Time
	hasRandomID bool
}

// SetDone notes whether the call's result is recorded.
func (t *Tool) SetDone(isDone bool) {
	if t.state = running; isDone {
		t.state = done
	}
}

// Tools is a conversation's last tool calls, oldest first.
type Tools struct{ list []*Tool }

func (t *Tools) bytes() (sum int) {
	for _, tool := range t.list {
		sum += toolBytes + len(tool.ID)
	}
	return sum
}

func (t *Tools) add(tool *Tool) *Tool {
	if len(t.list) == maxTools {
		t.list = slices.Delete(t.list, 0, 1)
	}
	t.list = append(t.list, tool)
	return tool
}

func (t *Tools) first(matches func(*Tool) bool) *Tool {
	if at := slices.IndexFunc(t.list, matches); at >= 0 {
		return t.list[at]
	}
	return nil
}

func (t *Tools) forget(matches func(*Tool) bool) { t.list = slices.DeleteFunc(t.list, matches) }

// Open remembers a call. Models reuse IDs, so it ends what was known under this one.
func (t *Tools) Open(call ToolCall) *Tool {
	t.forget(func(tool *Tool) bool { return tool.ID == call.ID })
	return t.add(&Tool{ToolCall: call})
}

// Begin joins the open call that the application is about to run. If there is none, it remembers a
// new one, which gets newID unless it has an ID.
func (t *Tools) Begin(call ToolCall, newID string) (tool *Tool, isNew bool) {
	tool = t.first(func(tool *Tool) bool { return tool.state == open && call.ID != "" && tool.ID == call.ID })
	if tool == nil {
		tool = t.first(func(tool *Tool) bool { return tool.state == open && tool.asksTheSame(call) })
	}
	if isNew = tool == nil; isNew {
		hasRandomID := call.ID == ""
		if hasRandomID {
			call.ID = newID
		}
		tool = t.Open(call)
		tool.begunAt, tool.hasRandomID = time.Now(), hasRandomID
	}
	tool.state = running
	return tool, isNew
}

// Finish makes done the oldest call with that ID which is not.
func (t *Tools) Finish(id string) *Tool {
	tool := t.first(func(tool *Tool) bool { return tool.ID == id && tool.state != done })
	if tool == nil {
		tool = t.add(&Tool{ToolCall: ToolCall{ID: id}})
	}
	tool.state = done
	return tool
}

// SawResult notes a result in a request or reply, and reports whether it is recorded already.
func (t *Tools) SawResult(id string) (isRecorded bool) {
	t.forget(func(tool *Tool) bool { return tool.ID == id && tool.state == open })
	return t.first(func(tool *Tool) bool { return tool.ID == id && tool.state == done }) != nil
}

// Reply gives the function that opens each call of one reply, and reports whether the application
// has recorded that call itself since the model was asked. A zero askedAt means that it has not.
func (t *Tools) Reply(askedAt time.Time) func(ToolCall) (isRecorded bool) {
	ofThisReply := map[*Tool]bool{}
	return func(call ToolCall) bool {
		tool := t.first(func(tool *Tool) bool {
			if askedAt.IsZero() || tool.begunAt.Before(askedAt) {
				return false
			}
			if tool.hasRandomID {
				return tool.asksTheSame(call)
			}
			return tool.ID == call.ID
		})
		isRecorded := tool != nil
		if !isRecorded {
			tool = t.add(&Tool{ToolCall: call})
		}
		tool.ID, tool.begunAt, ofThisReply[tool] = call.ID, time.Time{}, true
		t.forget(func(other *Tool) bool { return other.ID == call.ID && !ofThisReply[other] })
		return isRecorded
	}
}
