// Package conversations is what a recorder remembers between events, so that each tool call and
// each part of a request is recorded once. It keeps digests, not texts.
package conversations

import (
	"container/list"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"time"
)

const (
	// MaxBytes has room for over ten thousand conversations.
	MaxBytes = 64 << 20
	// MaxBodyAge is short because retention removes old events, and with them what others refer to.
	MaxBodyAge = time.Hour
	// conversationBytes covers a conversation's own objects, and so bounds the number of small ones.
	conversationBytes = 4 << 10
	// bodyEventBytes covers the record of a body's event, and its place in the cache's index.
	bodyEventBytes = 128
)

// Digest stands for a text. With 128 bits, no accident gives two texts one digest.
type Digest [16]byte

// DigestOf gives the start of the text's SHA-256.
func DigestOf(text string) Digest {
	sum := sha256.Sum256([]byte(text))
	return Digest(sum[:])
}

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// SharedStart counts the digests that both lists begin with.
func SharedStart(a, b []Digest) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

// Key names a conversation: one agent, in one session of one customer.
type Key struct{ SessionID, Customer, Agent string }

// Conversation is what is remembered under one [Key].
type Conversation struct {
	Tools Tools
	// Calls belongs to the package capture, which keeps its model calls here.
	Calls interface {
		Bytes() int
		ForgetBodies()
	}

	key   Key
	cache *Cache
	// A lock of its own, so that comparing one large request holds up no other conversation.
	mu sync.Mutex
	// The rest is guarded by the cache's lock. element is nil once the conversation is pushed out.
	element    *list.Element
	bytes      int
	bodyEvents []bodyEvent
}

type bodyEvent struct {
	spanID string
	at     time.Time
}

// Cache holds conversations within [MaxBytes]. The one that was used longest ago goes first. The
// zero value is ready for concurrent use.
type Cache struct {
	mu     sync.Mutex
	byKey  map[Key]*Conversation
	bySpan map[string]*Conversation
	byUse  list.List
	bytes  int
}

// Use lets change work on a conversation, and then weighs it again. The conversation is locked
// meanwhile, so change must not call the application's code.
func (cache *Cache) Use(key Key, change func(*Conversation)) {
	c := cache.touch(key)
	c.mu.Lock()
	defer c.mu.Unlock()
	defer cache.weigh(c)
	change(c)
}

func (cache *Cache) touch(key Key) *Conversation {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.byKey == nil {
		cache.byKey, cache.bySpan = map[Key]*Conversation{}, map[string]*Conversation{}
	}
	c := cache.byKey[key]
	if c == nil {
		c = &Conversation{key: key, cache: cache}
		cache.byKey[key], c.element = c, cache.byUse.PushFront(c)
	}
	cache.byUse.MoveToFront(c.element)
	return c
}

func (cache *Cache) weigh(c *Conversation) {
	bytes := conversationBytes + c.Tools.bytes()
	if c.Calls != nil {
		bytes += c.Calls.Bytes()
	}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if c.element == nil {
		return
	}
	bytes += len(c.bodyEvents) * bodyEventBytes
	cache.bytes, c.bytes = cache.bytes+bytes-c.bytes, bytes
	for cache.bytes > MaxBytes {
		oldest := cache.byUse.Remove(cache.byUse.Back()).(*Conversation)
		delete(cache.byKey, oldest.key)
		for _, event := range oldest.bodyEvents {
			delete(cache.bySpan, event.spanID)
		}
		cache.bytes, oldest.element = cache.bytes-oldest.bytes, nil
	}
}

// RestOn notes the events of a body, which later bodies may refer to, for [Cache.Rejected].
func (c *Conversation) RestOn(spanIDs []string, now time.Time) {
	c.cache.mu.Lock()
	defer c.cache.mu.Unlock()
	if c.element == nil {
		return
	}
	for ; len(c.bodyEvents) > 0 && now.Sub(c.bodyEvents[0].at) >= MaxBodyAge; c.bodyEvents = c.bodyEvents[1:] {
		delete(c.cache.bySpan, c.bodyEvents[0].spanID)
	}
	for _, spanID := range spanIDs {
		c.cache.bySpan[spanID], c.bodyEvents = c, append(c.bodyEvents, bodyEvent{spanID, now})
	}
}

// Rejected makes the conversation that rests on that event, if any does, forget its bodies.
func (cache *Cache) Rejected(spanID string) {
	cache.mu.Lock()
	c := cache.bySpan[spanID]
	cache.mu.Unlock()
	if c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.Calls.ForgetBodies()
	}
}
