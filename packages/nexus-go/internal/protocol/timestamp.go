package protocol

import (
	"strings"
	"sync/atomic"
	"time"
)

// TimestampRule completes a sentence about a refused timestamp.
const TimestampRule = "must be a real date and time with a zone, like 2026-01-31T09:30:00Z; format a time.Time with time.RFC3339Nano"

// IsTimestamp applies the contract's grammar. time.Parse alone is no judge: it takes year 0, an hour
// of one digit, a comma before the fraction, over nine fraction digits, and an offset of 24:60.
func IsTimestamp(text string) bool {
	const toMinutes, toSeconds, toNanoseconds = len("2006-01-02T15"), len("2006-01-02T15:04:05"), len("2006-01-02T15:04:05.123456789")
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil || moment.Year() == 0 || text[toMinutes] != ':' || text[toSeconds] == ',' {
		return false
	}
	zone := strings.TrimLeft(text[toSeconds:], ".0123456789")
	return len(text)-len(zone) <= toNanoseconds && (zone == "Z" || zone[1:3] < "24" && zone[4:] < "60")
}

// maxClockLead is how far a timestamp may be ahead of the clock. One further ahead came from a wrong
// reading, and is not followed.
const maxClockLead = 2 * time.Hour

// Clock gives strictly increasing timestamps, even when the system's clock stands still or steps
// back a little.
type Clock struct{ lastMicros atomic.Int64 }

// TimestampAt gives the next timestamp, for a reading of the system's clock.
func (c *Clock) TimestampAt(reading time.Time) string {
	for {
		last, next := c.lastMicros.Load(), reading.UnixMicro()
		if lead := last - next; lead >= 0 && lead <= maxClockLead.Microseconds() {
			next = last + 1
		}
		if c.lastMicros.CompareAndSwap(last, next) {
			return time.UnixMicro(next).UTC().Format("2006-01-02T15:04:05.000000Z")
		}
	}
}
