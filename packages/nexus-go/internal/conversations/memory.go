// Package conversations is what a recorder remembers between events, so that each tool call and
// each part of a request is recorded once.
package conversations

import (
	"container/list"
	"sync"
)

const (
	// MaxBytes has room for the largest request that is kept whole, and as much again for the rest.
	MaxBytes = 64 << 20
	// conversationBytes covers a conversation's own objects, and so bounds the number of small ones.
	conversationBytes = 8 << 10
)

// Key names a conversation: one agent, in one session of one customer.
type Key struct{ SessionID, Customer, Agent string }

// Conversation is what is remembered under one [Key].
type Conversation struct {
	Tools Tools
	// Calls belongs to the package capture, which keeps its model calls here.
	Calls interface{ Bytes() int }
}

// Memory holds conversations within [MaxBytes]. The one that was used longest ago goes first. The
// zero value is ready for concurrent use.
type Memory struct {
	mu    sync.Mutex
	held  map[Key]*list.Element
	byUse list.List
	bytes int
}

type entry struct {
	key Key
	// bytes is guarded by the memory's lock.
	bytes int
	// A lock of its own, so that comparing one large request holds up no other conversation.
	mu           sync.Mutex
	conversation Conversation
}

// Use lets change work on a conversation, and then weighs it again. The conversation is locked
// meanwhile, so change must not call the application's code.
func (m *Memory) Use(key Key, change func(*Conversation)) {
	element := m.touch(key)
	e := element.Value.(*entry)
	e.mu.Lock()
	defer e.mu.Unlock()
	defer m.weigh(element)
	change(&e.conversation)
}

func (m *Memory) touch(key Key) *list.Element {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.held == nil {
		m.held = map[Key]*list.Element{}
	}
	if m.held[key] == nil {
		m.held[key] = m.byUse.PushFront(&entry{key: key})
	}
	m.byUse.MoveToFront(m.held[key])
	return m.held[key]
}

func (m *Memory) weigh(element *list.Element) {
	e := element.Value.(*entry)
	bytes := conversationBytes + e.conversation.Tools.bytes()
	if calls := e.conversation.Calls; calls != nil {
		bytes += calls.Bytes()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	// Others may have pushed it out while it was in use.
	if m.held[e.key] != element {
		return
	}
	m.bytes, e.bytes = m.bytes+bytes-e.bytes, bytes
	for m.bytes > MaxBytes {
		oldest := m.byUse.Remove(m.byUse.Back()).(*entry)
		delete(m.held, oldest.key)
		m.bytes -= oldest.bytes
	}
}
