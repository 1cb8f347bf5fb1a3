package nexus

import (
	"crypto/rand"
	"encoding/hex"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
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

type clock struct{ protocol.Clock }

func (c *clock) timestamp() string { return c.TimestampAt(time.Now()) }
