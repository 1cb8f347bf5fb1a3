package protocol

import (
	"encoding/json"
	"math/bits"
	"strings"
)

// plainEnd gives the offset of the first byte from at on that a JSON string cannot hold as it is:
// a quote, a backslash or a control character. Most bytes of an event pass through here two or
// three times, so it tests eight at once.
func plainEnd(text string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		s := text[at : at+8]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		// Each subtraction sets the high bit of the first ASCII byte that is below its operand.
		found := ((word - ones*' ') | (word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) &^ word & highs
		if found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(text) && text[at] >= ' ' && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

var shortEscapes = [...]byte{'\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '"': '"', '\\': '\\'}

// AppendString appends valid UTF-8 as the JSON string that JavaScript's JSON.stringify writes.
// encoding/json would also escape U+2028 and U+2029, and the SDKs' bytes would differ.
func AppendString(dst []byte, text string) []byte {
	return append(AppendEscaped(append(dst, '"'), text), '"')
}

// AppendEscaped is [AppendString] without the quotes.
func AppendEscaped(dst []byte, text string) []byte {
	const hex = "0123456789abcdef"
	for at := 0; ; {
		end := plainEnd(text, at)
		dst = append(dst, text[at:end]...)
		if end == len(text) {
			return dst
		}
		if c := text[end]; shortEscapes[c] != 0 {
			dst = append(dst, '\\', shortEscapes[c])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
		at = end + 1
	}
}

// unquote reads a JSON string that has been checked.
func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // A checked string always decodes.
	return text
}
