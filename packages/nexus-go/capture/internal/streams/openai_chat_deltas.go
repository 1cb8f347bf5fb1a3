package streams

import (
	"cmp"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

func mergeDelta(target, delta *jsontree.Object) *jsontree.Object {
	for key, value := range delta.All() {
		switch {
		case value == nil:
		case key == "role" || key == "id" || key == "type" || key == "name":
			// Some servers repeat these whole in every chunk. All other strings come piece by piece.
			if !jsontree.IsSet(target.Get(key)) {
				target.Set(key, value)
			}
		default:
			mergeField(target, key, value)
		}
	}
	return target
}

func mergeField(target *jsontree.Object, key string, value any) {
	earlier := target.List(key)
	switch value := value.(type) {
	case string:
		// A model may send its content as blocks while it thinks, and then as plain text.
		if earlier != nil {
			target.Set(key, appendToBlocks(earlier, value))
		} else {
			appendText(target, key, value)
		}
	case []any:
		if earlier == nil {
			earlier = appendToBlocks([]any{}, target.Text(key))
		}
		target.Set(key, append(earlier, value...))
	case *jsontree.Object:
		target.Set(key, mergeDelta(cmp.Or(target.Object(key), jsontree.Of()), value))
	default:
		target.Set(key, value)
	}
}

// appendToBlocks joins text to the text block that ends the list, or begins one.
func appendToBlocks(blocks []any, text string) []any {
	if len(blocks) > 0 {
		last := jsontree.AsObject(blocks[len(blocks)-1])
		if _, hasText := jsontree.AsText(last.Get("text")); hasText && last.Text("type") == "text" {
			appendText(last, "text", text)
			return blocks
		}
	}
	if text == "" {
		return blocks
	}
	return append(blocks, jsontree.Of("type", "text", "text", text))
}

// toolCalls gathers the calls of one choice.
type toolCalls struct {
	list    []any
	byIndex numbered[*jsontree.Object]
	last    *jsontree.Object
}

func (t *toolCalls) add(piece *jsontree.Object) {
	index := piece.Get("index")
	call := t.byIndex.at(index, func() *jsontree.Object { return nil })
	if index == nil {
		*call = cmp.Or(t.withID(piece.Get("id")), t.last)
	}
	if *call == nil || beginsAnother(*call, piece, index != nil) {
		*call = jsontree.Of()
		t.list = append(t.list, *call)
	}
	t.last = mergeDelta(*call, piece.Without("index"))
}

func (t *toolCalls) withID(id any) *jsontree.Object {
	for _, call := range objectsIn(t.list) {
		if jsontree.IsSet(id) && jsontree.Equal(id, call.Get("id")) {
			return call
		}
	}
	return nil
}

// Some servers give every call the same index, or none, and some give no ID either.
func beginsAnother(call, piece *jsontree.Object, isNumbered bool) bool {
	soFar, next := call.Object("function"), piece.Object("function")
	hasName := jsontree.IsSet(next.Get("name"))
	switch {
	case jsontree.IsSet(piece.Get("id")) && jsontree.IsSet(call.Get("id")):
		return !jsontree.Equal(piece.Get("id"), call.Get("id")) && (!isNumbered || hasName)
	case !hasName || !jsontree.IsSet(soFar.Get("name")):
		return false
	case !jsontree.Equal(next.Get("name"), soFar.Get("name")):
		return true
	}
	return jsontree.IsSet(next.Get("arguments")) && jsontree.ParseObject(soFar.Text("arguments")) != nil
}
