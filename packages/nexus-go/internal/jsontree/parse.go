package jsontree

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Parse reads JSON. Of a repeated key the last value counts. Strings may share the text's memory.
func Parse(text string) (value any, ok bool) {
	// The strict check is several times faster, and passes nearly every text.
	if protocol.CheckStrictJSON(text) != nil && !json.Valid([]byte(text)) {
		return nil, false
	}
	return (&reader{text: text}).value(), true
}

// ParseObject gives nil unless text is a JSON object.
func ParseObject(text string) *Object {
	value, _ := Parse(text)
	return AsObject(value)
}

// Parsed lets a string that holds JSON stand for that value.
func Parsed(value any) any {
	if text, isText := AsText(value); isText {
		if inner, isJSON := Parse(text); isJSON {
			return inner
		}
	}
	return value
}

// A Part is one member of an object or one item of a list, exactly as it was written.
type Part struct {
	// Name is the member's key, and Key its spelling with the quotes. An item has neither.
	Name, Key string
	Text      string
}

// Split cuts an object or a list, which must be valid JSON, into its parts.
func Split(text string) (parts []Part) {
	r := reader{text: text}
	r.members(func(key string) {
		part := Part{Key: key, Text: r.skipValue()}
		if key != "" {
			part.Name = unquote(key)
		}
		parts = append(parts, part)
	})
	return parts
}

// reader goes through text that is known to be valid.
type reader struct {
	text string
	at   int
}

// next passes over space and separators, and gives the byte after them.
func (r *reader) next() byte {
	for c := r.text[r.at]; c <= ' ' || c == ',' || c == ':'; c = r.text[r.at] {
		r.at++
	}
	return r.text[r.at]
}

// members calls read at each value of a container, with its key as written.
func (r *reader) members(read func(key string)) {
	isObject := r.next() == '{'
	for r.at++; r.next() != '}' && r.next() != ']'; {
		key := ""
		if isObject {
			key = r.skipValue()
		}
		read(key)
	}
	r.at++
}

func (r *reader) skipValue() string {
	first := r.next()
	start := r.at
	switch first {
	case '{', '[':
		r.members(func(string) { r.skipValue() })
	case '"':
		for isEscaped := true; isEscaped; {
			r.at += 1 + strings.IndexByte(r.text[r.at+1:], '"')
			before := r.text[start:r.at]
			isEscaped = (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1
		}
		r.at++
	default:
		for r.at < len(r.text) && r.text[r.at] > ' ' && strings.IndexByte(",]}", r.text[r.at]) < 0 {
			r.at++
		}
	}
	return r.text[start:r.at]
}

func (r *reader) value() any {
	switch r.next() {
	case '{':
		object := &Object{}
		r.members(func(key string) { object.Set(unquote(key), r.value()) })
		return object
	case '[':
		list := []any{}
		r.members(func(string) { list = append(list, r.value()) })
		return list
	}
	switch text := r.skipValue(); text[0] {
	case '"':
		return unquote(text)
	case 't', 'f':
		return text == "true"
	case 'n':
		return nil
	default:
		return Number(text)
	}
}

var unescaped = [...]byte{'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '/': '/'}

// unquote is not json.Unmarshal, which would replace half a surrogate pair.
func unquote(quoted string) string {
	rest := quoted[1 : len(quoted)-1]
	if strings.IndexByte(rest, '\\') < 0 {
		return rest
	}
	text := make([]byte, 0, len(rest))
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		if text = append(text, plain...); !found {
			return joinPairs(string(text))
		}
		if escape[0] != 'u' {
			text, rest = append(text, unescaped[escape[0]]), escape[1:]
			continue
		}
		unit, _ := strconv.ParseUint(escape[1:5], 16, 16)
		if rest = escape[5:]; utf16.IsSurrogate(rune(unit)) {
			text = append(text, surrogateLead, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
		} else {
			text = utf8.AppendRune(text, rune(unit))
		}
	}
}
