package jsontree

import (
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
