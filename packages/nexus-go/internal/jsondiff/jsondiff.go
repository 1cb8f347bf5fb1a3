// Package jsondiff finds where two values of the package jsontree differ, and the edits between them.
package jsondiff

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// These are in code points: enough to find the place in a prompt, and short enough for one line.
const contextBefore, excerptLength = 40, 160

type nothing struct{}

// Nothing stands where a value has no member, since nil is null.
var Nothing any = nothing{}

// Difference has each side's value at a place, or [Nothing].
type Difference struct {
	Path        []string
	Left, Right any
}

var (
	unescapeKey = strings.NewReplacer("~1", "/", "~0", "~")
	wholeNumber = regexp.MustCompile(`^-?[1-9]\d*$`)
)

// Pointer gives the JSON Pointer of a path.
func Pointer(path []string) (pointer string) {
	for _, key := range path {
		pointer += protocol.PointerStep(key)
	}
	return pointer
}

// Keys gives the path of a JSON Pointer.
func Keys(pointer string) []string {
	keys := strings.Split(pointer, "/")[1:]
	for at, key := range keys {
		keys[at] = unescapeKey.Replace(key)
	}
	return keys
}

// Member gives what an object or a list has under this key, or [Nothing].
func Member(holder any, key string) any {
	if list, isList := holder.([]any); isList {
		if at, _ := strconv.Atoi(key); strconv.Itoa(at) == key && at >= 0 {
			return item(list, at)
		}
	} else if object := jsontree.AsObject(holder); object.Has(key) {
		return object.Get(key)
	}
	return Nothing
}

func item(list []any, at int) any {
	if at < len(list) {
		return list[at]
	}
	return Nothing
}

func sortedKeys(a, b *jsontree.Object) []string {
	keys := make([]string, 0, a.Len()+b.Len())
	for _, object := range [...]*jsontree.Object{a, b} {
		for key := range object.All() {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func isSameNumber(a, b jsontree.Number) bool {
	if a == b || wholeNumber.MatchString(string(a)) && wholeNumber.MatchString(string(b)) {
		return a == b
	}
	return jsontree.Canonical(a) == jsontree.Canonical(b)
}

// IsEqual passes over the order of members and the spelling of numbers.
func IsEqual(left, right any) bool {
	switch a := left.(type) {
	case *jsontree.Object:
		b := jsontree.AsObject(right)
		if a == b || b == nil || a.Len() != b.Len() {
			return a == b
		}
		for key, value := range a.All() {
			if !IsEqual(value, Member(b, key)) {
				return false
			}
		}
		return true
	case []any:
		b, isList := right.([]any)
		return isList && slices.EqualFunc(a, b, IsEqual)
	case jsontree.Number:
		b, isNumber := right.(jsontree.Number)
		return isNumber && isSameNumber(a, b)
	}
	return left == right
}

// First gives the first difference that isAllowed does not pass over, or nil. Lists go in order,
// and members by sorted name.
func First(left, right any, isAllowed func(Difference) bool) *Difference {
	return comparison(isAllowed).values(nil, left, right)
}

type comparison func(Difference) bool

func (isAllowed comparison) values(path []string, left, right any) *Difference {
	if IsEqual(left, right) {
		return nil
	}
	if a, b := jsontree.AsObject(left), jsontree.AsObject(right); a != nil && b != nil {
		return isAllowed.members(slices.Clip(path), a, b)
	}
	a, isList := left.([]any)
	if b, areLists := right.([]any); isList && areLists {
		for at := range max(len(a), len(b)) {
			if found := isAllowed.values(append(slices.Clip(path), strconv.Itoa(at)), item(a, at), item(b, at)); found != nil {
				return found
			}
		}
		return nil
	}
	if found := (Difference{path, left, right}); !isAllowed(found) {
		return &found
	}
	return nil
}

func (isAllowed comparison) members(path []string, a, b *jsontree.Object) (first *Difference) {
	removed, added := jsontree.Of(), jsontree.Of()
	for _, key := range sortedKeys(a, b) {
		if first != nil && a.Has(key) && b.Has(key) {
			continue
		}
		found := isAllowed.values(append(path, key), Member(a, key), Member(b, key))
		if found != nil && !b.Has(key) {
			removed.Set(key, a.Get(key))
		} else if found != nil && !a.Has(key) {
			added.Set(key, b.Get(key))
		}
		if first == nil {
			first = found
		}
	}
	if removed.Len() > 0 && added.Len() > 0 {
		// A member may have been renamed, and then the reader needs both names.
		return &Difference{path, removed, added}
	}
	return first
}

func excerpt(text string, start int) (shown string) {
	points := []rune(text)
	end := min(start+excerptLength, len(points))
	if shown = string(points[start:end]); start > 0 {
		shown = "…" + shown
	}
	if end < len(points) {
		shown += "…"
	}
	return shown
}

// Show gives each side on one line. Two texts are shown from just before the place where they part.
func Show(left, right any) (string, string) {
	leftText, _ := left.(string)
	rightText, _ := right.(string)
	a, b, common := []rune(leftText), []rune(rightText), 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	show := func(value any) string {
		if text, isText := value.(string); isText {
			return jsontree.Encode(excerpt(text, max(0, common-contextBefore)))
		}
		if value == Nothing {
			return "nothing"
		}
		return excerpt(jsontree.Encode(value), 0)
	}
	return show(left), show(right)
}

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
