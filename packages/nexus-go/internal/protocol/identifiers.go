package protocol

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// TextRule completes a sentence about a refused identifier or short string.
func TextRule(maxBytes int) string {
	return fmt.Sprintf("must be 1 to %d bytes of valid UTF-8, with no control character and no whitespace at either end", maxBytes)
}

// HexRule completes a sentence about a refused trace or span ID.
func HexRule(digits int) string {
	return fmt.Sprintf("must be %d lowercase hex digits, not all zero", digits)
}

func isText(value string, maxBytes int) bool {
	if value == "" || len(value) > maxBytes {
		return false
	}
	for i := range len(value) {
		if value[i] < ' ' || value[i] == 0x7f {
			return false
		}
	}
	// TrimSpace uses Unicode's White_Space set, which is the contract's.
	return utf8.ValidString(value) && len(strings.TrimSpace(value)) == len(value)
}

// IsIdentifier reports whether value can be a session ID, an event ID, a type or a schema.
func IsIdentifier(value string) bool { return isText(value, MaxIdentifierBytes) }

// IsShortString reports whether value can be a name, a customer or a filter.
func IsShortString(value string) bool { return isText(value, MaxShortStringBytes) }

// CheckOperationID also refuses "." and "..", which URL parsers resolve away in a path.
func CheckOperationID(value string) error {
	if IsIdentifier(value) && value != "." && value != ".." {
		return nil
	}
	return fmt.Errorf(`the operation ID %s, and not "." or ".."`, TextRule(MaxIdentifierBytes))
}

// CheckCustomer takes the empty string as no customer.
func CheckCustomer(value string) error {
	if value == "" || IsShortString(value) {
		return nil
	}
	return fmt.Errorf("the customer account ID %s", TextRule(MaxShortStringBytes))
}

// CheckEventKeys refuses a list of keys that no valid acknowledgement could answer. A key may be
// padded: it is echoed as sent, and trimmed to identify the event.
func CheckEventKeys(keys []string) error {
	if len(keys) < 1 || len(keys) > MaxBatchItems {
		return fmt.Errorf("a batch holds 1 to %d items, not %d", MaxBatchItems, len(keys))
	}
	seen := make(map[string]bool, len(keys))
	for i, key := range keys {
		if len(key) > MaxShortStringBytes || !IsShortString(strings.TrimSpace(key)) {
			return fmt.Errorf("the event key of item %d must be 1 to %d bytes of valid UTF-8, not blank, with no control character", i, MaxShortStringBytes)
		}
		if seen[key] {
			return fmt.Errorf("item %d repeats an earlier event key", i)
		}
		seen[key] = true
	}
	return nil
}

func isHex(value string, digits int) bool {
	return len(value) == digits && strings.TrimLeft(value, "0123456789abcdef") == ""
}

// IsTraceID reports whether value is a W3C trace ID.
func IsTraceID(value string) bool {
	return isHex(value, 32) && value != "00000000000000000000000000000000"
}

// IsSpanID reports whether value is a W3C span ID.
func IsSpanID(value string) bool { return isHex(value, 16) && value != "0000000000000000" }

// IsOutputDigest reports whether value is "sha256:" and 64 lowercase hex digits.
func IsOutputDigest(value string) bool {
	digits, ok := strings.CutPrefix(value, "sha256:")
	return ok && isHex(digits, 64)
}

// LabelNameRule completes a sentence about a refused name of a label or a score.
var LabelNameRule = TextRule(MaxLabelNameBytes) + ", and none of = < > !"

// IsLabelName also judges a score's name. A filter such as thumbs<0 ends the name at its operator.
func IsLabelName(name string) bool {
	return isText(name, MaxLabelNameBytes) && !strings.ContainsAny(name, "=<>!")
}
