package protocol

import (
	"sync/atomic"
	"time"
)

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
			return formatMicros(next)
		}
	}
}

func formatMicros(micros int64) string {
	// time has a fast path for RFC3339, and none for a layout with a fixed fraction.
	text := time.UnixMicro(micros).UTC().AppendFormat(make([]byte, 0, 32), time.RFC3339)
	text = append(text[:len(text)-1], ".000000Z"...)
	for at, rest := len(text)-2, micros%1e6; rest > 0; at, rest = at-1, rest/10 {
		text[at] += byte(rest % 10)
	}
	return string(text)
}
