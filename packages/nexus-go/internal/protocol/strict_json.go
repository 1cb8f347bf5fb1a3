package protocol

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The kinds of rule that a text can break, as the vectors name them.
const (
	FaultSyntax       = "syntax"
	FaultUnicode      = "unicode"
	FaultDepth        = "depth"
	FaultDuplicateKey = "duplicate_key"
)

var problems = map[string]string{
	FaultSyntax:       "is not valid JSON",
	FaultUnicode:      "is not valid Unicode",
	FaultDepth:        fmt.Sprintf("nests more than %d containers", MaxJSONDepth),
	FaultDuplicateKey: "repeats an object key",
}

// JSONError completes a sentence about a text ("... repeats an object key") without quoting it.
type JSONError struct {
	Fault  string
	Offset int
	// Pointer locates a fault other than one of syntax. For a bad key it is that of its object.
	Pointer string
}

// PointerStep is what one key adds to a JSON Pointer.
func PointerStep(key string) string {
	return "/" + strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

// within is called for each container on the way out of a fault.
func (e *JSONError) within(key string) {
	if e.Fault != FaultSyntax {
		e.Pointer = PointerStep(key) + e.Pointer
	}
}

func (e *JSONError) Error() string {
	return fmt.Sprintf("%s (at byte %d)", problems[e.Fault], e.Offset)
}

// Reason gives the reason for refusing a payload with this fault.
func (e *JSONError) Reason() string { return "payload_" + e.Fault }

// CheckStrictJSON applies RFC 8259, and asks for valid Unicode, no repeated key and bounded
// nesting. It returns the first fault, or nil.
func CheckStrictJSON(text string) *JSONError { return CheckNestedJSON(text, 0) }

// CheckNestedJSON is CheckStrictJSON for a value that will stand inside depth containers.
func CheckNestedJSON(text string, depth int) *JSONError {
	if !utf8.ValidString(text) {
		return invalidUTF8(text)
	}
	s := scanner{text: text}
	end := s.value(s.space(0), depth)
	if s.err == nil && s.space(end) < len(text) {
		s.fail(FaultSyntax, end)
	}
	return s.err
}

func invalidUTF8(text string) *JSONError {
	fault := &JSONError{Fault: FaultUnicode}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			fault.Offset = at
			break
		}
	}
	// The scanner does not look at encodings, but it stops at an unpaired escape in the same place.
	if twin := CheckStrictJSON(text[:fault.Offset] + `\ud800`); twin.Offset == fault.Offset {
		fault.Pointer = twin.Pointer
	}
	return fault
}

// Each method of scanner takes an offset in the text, and returns the offset after what it read.
// After a fault that is the end of the text, so the callers unwind by themselves.
type scanner struct {
	text string
	err  *JSONError
}

func (s *scanner) fail(fault string, at int) int {
	if s.err == nil {
		s.err = &JSONError{Fault: fault, Offset: at}
	}
	return len(s.text)
}

func (s *scanner) peek(at int) byte {
	if at < len(s.text) {
		return s.text[at]
	}
	return 0
}

func (s *scanner) space(at int) int {
	for ; at < len(s.text); at++ {
		if c := s.text[at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			break
		}
	}
	return at
}

func (s *scanner) value(at, depth int) int {
	switch first := s.peek(at); first {
	case '"':
		return s.quoted(at)
	case '{', '[':
		if depth == MaxJSONDepth {
			return s.fail(FaultDepth, at)
		}
		if first == '{' {
			return s.object(s.space(at+1), depth+1)
		}
		return s.array(s.space(at+1), depth+1)
	case 't':
		return s.literal(at, "true")
	case 'f':
		return s.literal(at, "false")
	case 'n':
		return s.literal(at, "null")
	}
	return s.number(at)
}

func (s *scanner) literal(at int, word string) int {
	if strings.HasPrefix(s.text[at:], word) {
		return at + len(word)
	}
	return s.fail(FaultSyntax, at)
}

func (s *scanner) digits(at int) int {
	end := at
	for '0' <= s.peek(end) && s.peek(end) <= '9' {
		end++
	}
	if end == at {
		return s.fail(FaultSyntax, at)
	}
	return end
}

func (s *scanner) number(at int) int {
	if s.peek(at) == '-' {
		at++
	}
	if s.peek(at) == '0' {
		at++
	} else {
		at = s.digits(at)
	}
	if s.peek(at) == '.' {
		at = s.digits(at + 1)
	}
	if c := s.peek(at); c == 'e' || c == 'E' {
		if at++; s.peek(at) == '+' || s.peek(at) == '-' {
			at++
		}
		at = s.digits(at)
	}
	return at
}

func (s *scanner) quoted(at int) int {
	for at++; ; {
		at = plainEnd(s.text, at)
		switch s.peek(at) {
		case '"':
			return at + 1
		case '\\':
			at = s.escape(at)
		default:
			return s.fail(FaultSyntax, at)
		}
	}
}

const unicodeEscapeBytes = len(`\u0000`)

func (s *scanner) escape(at int) int {
	switch s.peek(at + 1) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return at + 2
	}
	unit, ok := s.codeUnit(at)
	if !ok {
		return s.fail(FaultSyntax, at)
	}
	if !utf16.IsSurrogate(unit) {
		return at + unicodeEscapeBytes
	}
	if low, _ := s.codeUnit(at + unicodeEscapeBytes); utf16.DecodeRune(unit, low) == utf8.RuneError {
		return s.fail(FaultUnicode, at)
	}
	return at + 2*unicodeEscapeBytes
}

func (s *scanner) codeUnit(at int) (rune, bool) {
	if at+unicodeEscapeBytes > len(s.text) || s.text[at:at+2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(s.text[at+2:at+unicodeEscapeBytes], 16, 16)
	return rune(unit), err == nil
}

func (s *scanner) array(at, depth int) int {
	if s.peek(at) == ']' {
		return at + 1
	}
	for index := 0; ; index++ {
		if at = s.space(s.value(at, depth)); s.err != nil {
			s.err.within(strconv.Itoa(index))
			return at
		}
		if s.peek(at) != ',' {
			return s.literal(at, "]")
		}
		at = s.space(at + 1)
	}
}

func (s *scanner) object(at, depth int) int {
	if s.peek(at) == '}' {
		return at + 1
	}
	seen := map[string]bool{}
	for {
		if s.peek(at) != '"' {
			return s.fail(FaultSyntax, at)
		}
		end := s.quoted(at)
		if s.err != nil {
			return end
		}
		key := unquote(s.text[at:end])
		if seen[key] {
			return s.fail(FaultDuplicateKey, at)
		}
		seen[key] = true
		at = s.space(s.literal(s.space(end), ":"))
		if at = s.space(s.value(at, depth)); s.err != nil {
			s.err.within(key)
			return at
		}
		if s.peek(at) != ',' {
			return s.literal(at, "}")
		}
		at = s.space(at + 1)
	}
}
