// Package jsontree holds JSON as values that keep the order of keys and the spelling of numbers,
// both of which encoding/json's maps lose.
//
// A value is nil, a bool, a [Number], a string, a []any or an [*Object]. Half a surrogate pair is
// kept in a string as the three bytes that UTF-8's scheme would give it, because a stream may send
// the other half in its next frame.
package jsontree

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// maxScannedKeys is the size past which an object is worth an index.
const maxScannedKeys = 16

// Object is a JSON object. A nil one reads as empty, so look-ups can be chained.
type Object struct {
	members []member
	index   map[string]int
}

type member struct {
	key   string
	value any
}

// Of makes an object from keys and values, in turn.
func Of(pairs ...any) *Object {
	o := &Object{members: make([]member, 0, len(pairs)/2)}
	for at := 0; at < len(pairs); at += 2 {
		o.Set(pairs[at].(string), pairs[at+1])
	}
	return o
}

func (o *Object) find(key string) int {
	if o == nil {
		return -1
	}
	if o.index == nil {
		return slices.IndexFunc(o.members, func(m member) bool { return m.key == key })
	}
	if at, found := o.index[key]; found {
		return at
	}
	return -1
}

// Len counts the members.
func (o *Object) Len() int {
	if o == nil {
		return 0
	}
	return len(o.members)
}

// Has tells a member that is null from one that is absent.
func (o *Object) Has(key string) bool { return o.find(key) >= 0 }

// Get gives a member, or nil.
func (o *Object) Get(key string) any {
	if at := o.find(key); at >= 0 {
		return o.members[at].value
	}
	return nil
}

// Object gives a member if it is an object.
func (o *Object) Object(key string) *Object { return AsObject(o.Get(key)) }

// List gives a member if it is a list.
func (o *Object) List(key string) []any {
	list, _ := o.Get(key).([]any)
	return list
}

// Text gives a member if it is a string.
func (o *Object) Text(key string) string {
	text, _ := AsText(o.Get(key))
	return text
}

// Count gives a member if it is a whole number from 0 to 2^53-1.
func (o *Object) Count(key string) *int64 {
	number, _ := o.Get(key).(Number)
	return number.count()
}

// Set replaces a member in its place, or adds it at the end.
func (o *Object) Set(key string, value any) {
	if at := o.find(key); at >= 0 {
		o.members[at].value = value
		return
	}
	o.members = append(o.members, member{key, value})
	if o.index == nil && len(o.members) > maxScannedKeys {
		o.index = map[string]int{}
	}
	for at := len(o.index); o.index != nil && at < len(o.members); at++ {
		o.index[o.members[at].key] = at
	}
}

// SetGiven is Set unless the value is nil, and returns o.
func (o *Object) SetGiven(key string, value any) *Object {
	if value != nil {
		o.Set(key, value)
	}
	return o
}

// Merge sets each member of the others, and returns o.
func (o *Object) Merge(others ...*Object) *Object {
	for _, other := range others {
		for key, value := range other.All() {
			o.Set(key, value)
		}
	}
	return o
}

// All yields the members in order.
func (o *Object) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for at := range o.Len() {
			if !yield(o.members[at].key, o.members[at].value) {
				return
			}
		}
	}
}

// Where gives a copy with the members that keep accepts. It shares their values.
func (o *Object) Where(keep func(key string, value any) bool) *Object {
	kept := &Object{}
	for key, value := range o.All() {
		if keep(key, value) {
			kept.Set(key, value)
		}
	}
	return kept
}

// Without gives a copy that lacks these members. It shares the values of the others.
func (o *Object) Without(keys ...string) *Object {
	return o.Where(func(key string, _ any) bool { return !slices.Contains(keys, key) })
}

// Number is a JSON number as it was spelled.
type Number string

// Int gives the number for n.
func Int[N int | int64](n N) Number { return Number(strconv.FormatInt(int64(n), 10)) }

func (n Number) float() float64 {
	value, _ := strconv.ParseFloat(string(n), 64) // One that is too large reads as infinite.
	return value
}

// count gives nil unless the number is whole, from 0 to 2^53-1.
func (n Number) count() *int64 {
	value := n.float()
	if count := int64(value); n != "" && value >= 0 && value <= protocol.MaxSequence && float64(count) == value {
		return &count
	}
	return nil
}

// AsObject gives value if it is an object, or nil.
func AsObject(value any) *Object {
	object, _ := value.(*Object)
	return object
}

// AsText gives value if it is a string. A *strings.Builder stands for one that is still growing.
func AsText(value any) (string, bool) {
	if growing, isGrowing := value.(*strings.Builder); isGrowing {
		return growing.String(), true
	}
	text, isText := value.(string)
	return text, isText
}

// First gives the first value that is not null.
func First(values ...any) any {
	for _, value := range values {
		if value != nil {
			return value
		}
	}
	return nil
}

// IsSet is false for null, false, 0 and "", which providers send in place of leaving a field out.
func IsSet(value any) bool {
	if text, isText := AsText(value); isText {
		return text != ""
	}
	if number, isNumber := value.(Number); isNumber {
		return number.float() != 0
	}
	return value != nil && value != false
}

// Key gives a string as it is and any other value as JSON, for use as an ID or in a map.
func Key(value any) string {
	if text, isText := AsText(value); isText {
		return text
	}
	return Encode(value)
}

// Canonical gives the same text for equal values, whatever the order of their keys and the spelling
// of their numbers.
func Canonical(value any) string { return string(encoder{isCanonical: true}.value(nil, value)) }

// Walk visits a value and then all that it holds, in order. With replace, visit can put another
// value in the place of any but the first, then or later.
func Walk(root any, visit func(value any, replace func(any))) {
	var walk func(value any, replace func(any))
	walk = func(value any, replace func(any)) {
		visit(value, replace)
		items, _ := value.([]any)
		for at, item := range items {
			walk(item, func(other any) { items[at] = other })
		}
		object := AsObject(value)
		for key, member := range object.All() {
			walk(member, func(other any) { object.Set(key, other) })
		}
	}
	walk(root, func(any) {})
}
