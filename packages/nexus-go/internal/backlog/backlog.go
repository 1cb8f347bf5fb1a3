// Package backlog holds the writes that nobody could retry, until the spool has taken them.
// "Waiting for the spool" in conformance/capture/README.md has the rules.
package backlog

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// writeBytes covers a write's goroutine.
	writeBytes = 8 << 10
	// ticksUntilStuck is how many turns on the processor the spool gets before it counts as stuck.
	ticksUntilStuck = 100
)

// Backlog holds the unfinished writes of one recorder. It is safe for concurrent use.
type Backlog struct {
	// MaxBytes bounds what waits.
	MaxBytes int
	// Stalled and Stuck are how long the spool may finish no write before callers stop waiting for
	// their own writes, and for room.
	Stalled, Stuck time.Duration

	mu         sync.Mutex
	unfinished map[chan struct{}]struct{}
	bytes      int
	// idle is the time, in whole ticks, since the spool last finished a write or was given one while it had none.
	idle      time.Duration
	isTicking bool
	// room is closed when the bytes are within the limit again. It is nil while they are.
	room chan struct{}
}

// New makes a backlog with the limits that every SDK has.
func New() *Backlog {
	return &Backlog{MaxBytes: 64 << 20, Stalled: time.Second, Stuck: 10 * time.Second, unfinished: map[chan struct{}]struct{}{}}
}

// A Line keeps the writes of one trace in order. The zero value is ready for concurrent use.
type Line struct {
	mu   sync.Mutex
	last chan struct{}
}

// Run calls store after the line's earlier writes, and then report, which may write to the line
// itself. It waits for both unless the spool stalls or left is closed. It returns false, and calls
// neither, if there is no room.
func (b *Backlog) Run(left <-chan struct{}, line *Line, bytes int, store, report func()) bool {
	bytes += writeBytes
	finished, stored := make(chan struct{}), make(chan struct{})
	for limit := b.MaxBytes; ; {
		room := b.admit(finished, bytes, limit)
		if room == nil {
			break
		}
		if limit > b.MaxBytes || !b.await(room, left, b.Stuck) && b.idleFor() >= b.Stuck {
			return false
		}
		select {
		case <-left:
			// A caller that cannot wait loses nothing to a spool that is only slow.
			limit *= 2
		default:
		}
	}
	line.mu.Lock()
	before := line.last
	line.last = stored
	line.mu.Unlock()
	go func() {
		if before != nil {
			<-before
		}
		store()
		b.change(func() { b.bytes -= bytes })
		close(stored)
		report()
		b.change(func() { delete(b.unfinished, finished) })
		close(finished)
	}()
	b.await(finished, left, b.Stalled)
	return true
}

// admit gives nil if the write is taken, and otherwise what to wait for.
func (b *Backlog) admit(finished chan struct{}, bytes, limit int) (room chan struct{}) {
	b.change(func() {
		if b.bytes > limit {
			room = b.room
			return
		}
		if b.bytes == 0 {
			b.idle = 0
		}
		if !b.isTicking {
			b.isTicking = true
			time.AfterFunc(b.Stuck/ticksUntilStuck, b.tick)
		}
		b.unfinished[finished], b.bytes = struct{}{}, b.bytes+bytes
	})
	return room
}

// tick takes the place of the clock. In a burst on little CPU, the goroutine that writes waits
// seconds for each turn, and the clock would call a healthy spool stuck. A tick waits in the same queue.
func (b *Backlog) tick() {
	runtime.Gosched()
	b.change(func() {
		b.idle += b.Stuck / ticksUntilStuck
		if b.isTicking = len(b.unfinished) > 0; b.isTicking {
			time.AfterFunc(b.Stuck/ticksUntilStuck, b.tick)
		}
	})
}

func (b *Backlog) change(apply func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	apply()
	if isFull := b.bytes > b.MaxBytes; isFull && b.room == nil {
		b.room = make(chan struct{})
	} else if !isFull && b.room != nil {
		close(b.room)
		b.room = nil
	}
}

// Moved notes that the spool has finished a write.
func (b *Backlog) Moved() { b.change(func() { b.idle = 0 }) }

func (b *Backlog) idleFor() (idle time.Duration) {
	b.change(func() { idle = b.idle })
	return idle
}

// await reports whether done was closed before left, and before the spool was idle for that long.
func (b *Backlog) await(done, left <-chan struct{}, patience time.Duration) bool {
	for {
		select {
		case <-done:
			return true
		default:
		}
		rest := patience - b.idleFor()
		if rest <= 0 {
			return false
		}
		select {
		case <-done:
		case <-time.After(rest):
		case <-left:
			return false
		}
	}
}

// AwaitLine reports whether the line's writes so far were stored before the spool was stuck.
func (b *Backlog) AwaitLine(line *Line) bool {
	line.mu.Lock()
	last := line.last
	line.mu.Unlock()
	return last == nil || b.await(last, nil, b.Stuck)
}

// AwaitAll reports whether the writes so far finished before left was closed.
func (b *Backlog) AwaitAll(left <-chan struct{}) bool {
	var writes []chan struct{}
	b.change(func() { writes = slices.Collect(maps.Keys(b.unfinished)) })
	const forEver = 1<<63 - 1
	return !slices.ContainsFunc(writes, func(finished chan struct{}) bool { return !b.await(finished, left, forEver) })
}
