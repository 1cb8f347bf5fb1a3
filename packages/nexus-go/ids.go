package nexus

import (
	"crypto/rand"
	"encoding/hex"
	"sync/atomic"
	"time"
)

// newEventIDs gives a version 4 UUID and a span ID, from one read and in one allocation.
func newEventIDs() (eventID, spanID string) {
	var random [24]byte
	rand.Read(random[:])
	random[6], random[8] = random[6]&0x0f|0x40, random[8]&0x3f|0x80
	text := make([]byte, 0, 64)
	for _, group := range [][]byte{random[:4], random[4:6], random[6:8], random[8:10], random[10:16]} {
		text = append(hex.AppendEncode(text, group), '-')
	}
	both := string(hex.AppendEncode(text, random[16:]))
	return both[:36], both[37:]
}

// clock gives strictly increasing times, even when the system's clock stands still or steps back.
type clock struct{ lastMicros atomic.Int64 }

func (c *clock) timestamp() string {
	for {
		last := c.lastMicros.Load()
		if next := max(last+1, time.Now().UnixMicro()); c.lastMicros.CompareAndSwap(last, next) {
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
