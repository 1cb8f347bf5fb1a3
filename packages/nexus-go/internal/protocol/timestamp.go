package protocol

import (
	"strings"
	"time"
)

// TimestampRule completes a sentence about a refused timestamp.
const TimestampRule = "must be a real date and time with a zone, like 2026-01-31T09:30:00Z; format a time.Time with time.RFC3339Nano"

const maxFractionDigits = 9

// IsTimestamp applies the contract's grammar. time.Parse is no judge: it takes year 0, a comma
// before the fraction, any number of fraction digits, and an offset of 24:60.
func IsTimestamp(text string) bool {
	const dateTime = "0000-00-00T00:00:00"
	if len(text) <= len(dateTime) || !hasShape(text[:len(dateTime)], dateTime) {
		return false
	}
	year, month, day := number(text[:4]), time.Month(number(text[5:7])), number(text[8:10])
	if year == 0 || month < time.January || month > time.December || day == 0 {
		return false
	}
	// A day past the end of its month rolls over into the next.
	if day > 28 && time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Day() != day {
		return false
	}
	if !isClock(text[11:16]) || text[17] > '5' {
		return false
	}
	zone := text[len(dateTime):]
	if fraction, ok := strings.CutPrefix(zone, "."); ok {
		digits := skipDigits(fraction, 0)
		if digits == 0 || digits > maxFractionDigits {
			return false
		}
		zone = fraction[digits:]
	}
	return zone == "Z" || zone != "" && (zone[0] == '+' || zone[0] == '-') && isClock(zone[1:])
}

func isClock(text string) bool {
	return hasShape(text, "00:00") && number(text[:2]) < 24 && number(text[3:]) < 60
}

// hasShape matches text against a shape in which 0 stands for any digit.
func hasShape(text, shape string) bool {
	if len(text) != len(shape) {
		return false
	}
	for i := range len(shape) {
		if text[i] != shape[i] && (shape[i] != '0' || !isDigit(text[i])) {
			return false
		}
	}
	return true
}

func number(digits string) (value int) {
	for i := range len(digits) {
		value = value*10 + int(digits[i]-'0')
	}
	return value
}

func isDigit(c byte) bool { return c-'0' < 10 }

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}
