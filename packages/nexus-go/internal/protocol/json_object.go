package protocol

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
)

// Value is strict JSON text, without space around it. Replies are read through it, because
// encoding/json matches names ignoring case. The empty Value is a member that is absent.
type Value string

// ParseObject checks text, which must hold an object.
func ParseObject(text string) (Value, error) {
	if err := CheckStrictJSON(text); err != nil {
		return "", err
	}
	s := scanner{text: text}
	if value := Value(text[s.space(0):]); value.IsObject() {
		return value, nil
	}
	return "", errors.New("is not a JSON object")
}

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v != "" && v[0] == '{' }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v != "" && v[0] == '[' }

// IsUnset reports whether v is absent or null.
func (v Value) IsUnset() bool { return v == "" || v == "null" }

// Members yields the names and values of an object, or the elements of an array with empty names.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() && !v.IsArray() {
			return
		}
		s := scanner{text: string(v)}
		for at := s.space(1); v[at] != '}' && v[at] != ']'; {
			name := ""
			if v.IsObject() {
				end := s.quoted(at)
				name, at = unquote(s.text[at:end]), s.space(s.space(end)+1)
			}
			end := s.value(at, 0)
			if !yield(name, v[at:end]) {
				return
			}
			if at = s.space(end); v[at] == ',' {
				at = s.space(at + 1)
			}
		}
	}
}

// Member gives the value of one member of an object.
func (v Value) Member(name string) Value {
	for found, value := range v.Members() {
		if found == name {
			return value
		}
	}
	return ""
}

// Fields converts the members of a reply and keeps the first fault. A member that is absent or
// null reads as false, 0 or empty; any other wrong type is a fault.
type Fields struct{ Err error }

// Expect records a fault unless ok holds or v is unset.
func (f *Fields) Expect(name string, v Value, ok bool) {
	if !ok && !v.IsUnset() && f.Err == nil {
		f.Err = fmt.Errorf("has the wrong type for %s", name)
	}
}

// Text reads a string.
func (f *Fields) Text(name string, v Value) string {
	if v != "" && v[0] == '"' {
		return unquote(string(v))
	}
	f.Expect(name, v, false)
	return ""
}

// Flag reads a boolean.
func (f *Fields) Flag(name string, v Value) bool {
	f.Expect(name, v, v == "true" || v == "false")
	return v == "true"
}

// Count reads a number whose value as a double is whole and not negative.
func (f *Fields) Count(name string, v Value) int64 {
	count, err := strconv.ParseFloat(string(v), 64)
	if err == nil && count >= 0 && count <= MaxSequence && count == float64(int64(count)) {
		return int64(count)
	}
	f.Expect(name, v, false)
	return 0
}
