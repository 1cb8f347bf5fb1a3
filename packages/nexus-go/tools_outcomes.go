package nexus

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/conversations"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// toolEnding is how a tool ended.
type toolEnding struct {
	kind  aievent.Kind
	value any
	ai    aievent.Attribute
	// ranWith has the tool's arguments, if those are not the model's.
	ranWith any
}

var (
	unknownEnding   = toolEnding{kind: aievent.ToolCompleted, ai: aievent.Attribute{Outcome: aievent.Unknown}}
	abandonedEnding = toolEnding{
		kind:  aievent.ToolFailed,
		value: json.RawMessage(`{"name":"Abandoned","message":"the recorder closed before the tool ended"}`),
		ai:    aievent.Attribute{Finish: aievent.Abandoned},
	}
)

// endingOf reads what a tool's function returned. Frameworks pause a tool, or jump to another node,
// with an error of a known type.
func endingOf(result any, err error) toolEnding {
	switch typ := reflect.TypeOf(result); {
	case hasTypeNamed(err, "GraphInterrupt", "NodeInterrupt", "ApprovalRequired", "CallDeferred"):
		return toolEnding{kind: aievent.ToolPaused, value: err}
	case hasTypeNamed(err, "ParentCommand"):
		return unknownEnding
	case err != nil:
		return toolEnding{kind: aievent.ToolFailed, value: err}
	case typ != nil && (typ.Kind() == reflect.Chan || typ.Kind() == reflect.Func && (typ.CanSeq() || typ.CanSeq2())):
		// Its values cannot be seen without taking them from the caller.
		return unknownEnding
	}
	return toolEnding{kind: aievent.ToolCompleted, value: result}
}

func hasTypeNamed(err error, names ...string) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		value := reflect.Indirect(reflect.ValueOf(err))
		// A nil pointer has nothing to unwrap, and might panic if it were asked.
		if !value.IsValid() || slices.Contains(names, value.Type().Name()) {
			return value.IsValid()
		}
	}
	return false
}

// treeOf gives a value as the package jsontree holds it. Its event tells of any fault.
func treeOf(value any) (tree any, isJSON bool) {
	var text []byte
	_ = guard("", func() (err error) {
		text, err = appendValue(nil, value, "", maxUnredactedBytes)
		return err
	})
	return jsontree.Parse(string(text))
}

// read makes an MCP failure a failure, and gives the digests by which the outcome is known when a model is sent it.
func (e *toolEnding) read() []conversations.Digest {
	tree, isJSON := treeOf(e.value)
	if !isJSON {
		return nil
	}
	// A struct's empty list of content may be a nil slice, which is written as null.
	object, isStruct := jsontree.AsObject(tree), reflect.Indirect(reflect.ValueOf(e.value)).Kind() == reflect.Struct
	if isStruct && object.Get("isError") == true && object.Has("content") && object.Get("content") == nil {
		object.Set("content", []any{})
	}
	if e.kind == aievent.ToolCompleted && conversations.IsMCPFailure(tree) {
		e.kind = aievent.ToolFailed
	}
	return conversations.OutcomeDigests(tree, e.kind == aievent.ToolFailed)
}
