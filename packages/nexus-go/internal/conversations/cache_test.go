package conversations

import (
	"strconv"
	"testing"
	"time"
)

func TestTheCacheLetsGoOfTheOldestAndOfItsEvents(t *testing.T) {
	const room = MaxBytes / (conversationBytes + bodyEventBytes)
	var cache Cache
	for n := range 2 * room {
		id := strconv.Itoa(n)
		cache.Use(Key{SessionID: id}, func(c *Conversation) {
			c.RestOn([]string{"old-" + id}, time.Unix(0, 0))
			c.RestOn([]string{id}, time.Unix(0, 0).Add(MaxBodyAge))
		})
	}
	if len(cache.byKey) != room || len(cache.bySpan) != room || cache.bySpan[strconv.Itoa(room)] == nil {
		t.Errorf("it holds %d conversations and %d events, and has room for %d", len(cache.byKey), len(cache.bySpan), room)
	}
}
