package jsondiff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// lookAhead is more messages than an agent drops or puts in at once, and it keeps the work linear.
const lookAhead = 64

// Apply makes an edit, which is a list of a kind of JSON Patch, a pointer and a value. It gives a
// copy that shares all that the edit leaves alone, or [Nothing] if the edit does not fit.
func Apply(value, edit any) any {
	kind, _ := Member(edit, "0").(string)
	pointer, _ := Member(edit, "1").(string)
	if _, isList := edit.([]any); !isList || !slices.Contains([]string{"add", "replace", "remove"}, kind) || !strings.HasPrefix(pointer, "/") {
		return Nothing
	}
	return edited(value, Keys(pointer), kind, Member(edit, "2"))
}

func edited(holder any, keys []string, kind string, value any) any {
	key, old := keys[0], Member(holder, keys[0])
	if len(keys) > 1 {
		kind, value = "replace", edited(old, keys[1:], kind, value)
	}
	object := jsontree.AsObject(holder)
	list, isList := holder.([]any)
	hasRoom := object != nil || isList && key == strconv.Itoa(len(list))
	switch at, _ := strconv.Atoi(key); {
	case value == Nothing && kind != "remove", old == Nothing && (kind != "add" || !hasRoom):
		return Nothing
	case !isList && kind == "remove":
		return object.Without(key)
	case !isList:
		return jsontree.Of().Merge(object, jsontree.Of(key, value))
	case kind == "remove":
		return slices.Concat(list[:at], list[at+1:])
	case kind == "add":
		return slices.Concat(list[:at], []any{value}, list[at:])
	default:
		return slices.Concat(list[:at], []any{value}, list[at+1:])
	}
}

// Edits gives those that make after of before.
func Edits(before, after any) []any {
	var e editor
	e.value("", before, after)
	return e
}

type editor []any

func (e *editor) add(edit ...any) { *e = append(*e, edit) }

func (e *editor) value(pointer string, before, after any) {
	a, isList := before.([]any)
	b, areLists := after.([]any)
	switch old, now := jsontree.AsObject(before), jsontree.AsObject(after); {
	case IsEqual(before, after):
	case before == Nothing:
		e.add("add", pointer, after)
	case after == Nothing:
		e.add("remove", pointer)
	case isList && areLists:
		e.list(pointer, a, b)
	case old != nil && now != nil:
		for _, key := range sortedKeys(old, now) {
			e.value(pointer+protocol.PointerStep(key), Member(old, key), Member(now, key))
		}
	default:
		e.add("replace", pointer, after)
	}
}

// distanceTo gives how many places on in the rest of one list is the first item of the other's, or 0.
func distanceTo(rest, other []any) int {
	if len(rest) == 0 || len(other) == 0 {
		return len(rest)
	}
	return 1 + slices.IndexFunc(rest[1:min(len(rest), 1+lookAhead)], func(each any) bool { return IsEqual(each, other[0]) })
}

func (e *editor) list(pointer string, a, b []any) {
	place := func(at int) string { return pointer + "/" + strconv.Itoa(at) }
	for i, j := 0, 0; i < len(a) || j < len(b); {
		if IsEqual(item(a, i), item(b, j)) {
			i, j = i+1, j+1
			continue
		}
		switch dropped, inserted := distanceTo(a[i:], b[j:]), distanceTo(b[j:], a[i:]); {
		case inserted > 0 && (dropped == 0 || inserted < dropped):
			for end := j + inserted; j < end; j++ {
				e.add("add", place(j), b[j])
			}
		case dropped > 0:
			for end := i + dropped; i < end; i++ {
				e.add("remove", place(j))
			}
		default:
			e.value(place(j), a[i], b[j])
			i, j = i+1, j+1
		}
	}
}
