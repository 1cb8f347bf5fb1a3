package jsontree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Encode writes compact JSON. Half a surrogate pair is written as its escape.
func Encode(value any) string { return string(encoder{}.value(nil, value)) }

// EncodeWellFormed is [Encode], with U+FFFD for half a surrogate pair.
func EncodeWellFormed(value any) string { return string(encoder{mends: true}.value(nil, value)) }

type encoder struct{ mends, isCanonical bool }

func (e encoder) value(dst []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(dst, "null"...)
	case bool:
		return strconv.AppendBool(dst, value)
	case Number:
		if e.isCanonical {
			return strconv.AppendFloat(dst, value.float()+0, 'g', -1, 64)
		}
		return append(dst, value...)
	case []any:
		dst = append(dst, '[')
		for at, item := range value {
			dst = e.value(separate(dst, at), item)
		}
		return append(dst, ']')
	case *Object:
		dst = append(dst, '{')
		members := value.members
		if e.isCanonical {
			members = slices.SortedFunc(slices.Values(members), func(a, b member) int { return strings.Compare(a.key, b.key) })
		}
		for at, member := range members {
			dst = e.value(append(e.text(separate(dst, at), member.key), ':'), member.value)
		}
		return append(dst, '}')
	}
	text, _ := AsText(value)
	return e.text(dst, text)
}

func separate(dst []byte, at int) []byte {
	if at > 0 {
		return append(dst, ',')
	}
	return dst
}

func (e encoder) text(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for text = joinPairs(text); text != ""; {
		before, half, after := cutSurrogate(text)
		dst, text = protocol.AppendEscaped(dst, before), after
		if half != 0 && e.mends {
			dst = utf8.AppendRune(dst, utf8.RuneError)
		} else if half != 0 {
			dst = fmt.Appendf(dst, `\u%04x`, half)
		}
	}
	return append(dst, '"')
}

// Half a surrogate pair takes three bytes, and begins with this one.
const surrogateLead, surrogateBytes = 0xed, 3

// surrogateAt gives the half of a pair that text begins with, or 0.
func surrogateAt(text string) rune {
	if len(text) < surrogateBytes || text[0] != surrogateLead || text[1] < 0xa0 {
		return 0
	}
	return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f)
}

// cutSurrogate cuts text around its first half of a pair. The half is 0 if there is none.
func cutSurrogate(text string) (before string, half rune, after string) {
	for at := 0; ; at++ {
		offset := strings.IndexByte(text[at:], surrogateLead)
		if offset < 0 {
			return text, 0, ""
		}
		at += offset
		if half := surrogateAt(text[at:]); half != 0 {
			return text[:at], half, text[at+surrogateBytes:]
		}
	}
}

// joinPairs makes one character of each two halves that stand together.
func joinPairs(text string) string {
	var joined strings.Builder
	for {
		before, half, after := cutSurrogate(text)
		if half == 0 && joined.Len() == 0 {
			return text
		}
		if whole := utf16.DecodeRune(half, surrogateAt(after)); utf16.RuneLen(whole) == 2 {
			joined.WriteString(before)
			joined.WriteRune(whole)
			text = after[surrogateBytes:]
			continue
		}
		joined.WriteString(text[:len(text)-len(after)])
		if text = after; text == "" {
			return joined.String()
		}
	}
}
