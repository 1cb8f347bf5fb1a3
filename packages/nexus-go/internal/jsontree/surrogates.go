package jsontree

import (
	"strings"
	"unicode/utf16"
)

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
