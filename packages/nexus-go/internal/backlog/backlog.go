// Package backlog runs writes to a spool for callers that must not be held up by it.
//
// A caller waits for its write, so that all is in order and on disk while the spool is well. But it
// waits only briefly, and while any write is overdue nobody waits: the writes queue in memory.
package backlog

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// patience is far more than a healthy write takes, and little beside a model call.
	patience = 100 * time.Millisecond
	// MaxBytes bounds what is queued while the spool is stuck.
	MaxBytes = 64 << 20
	// writeBytes covers a write's goroutine.
	writeBytes = 8 << 10
)

// Backlog holds the unfinished writes of one recorder. The zero value is ready for concurrent use.
type Backlog struct {
	mu         sync.Mutex
	unfinished map[*write]struct{}
	bytes      int
	overdue    int
}

// A Line keeps the writes of one trace in order. The zero value is ready for concurrent use.
type Line struct {
	mu   sync.Mutex
	last chan struct{}
}

type write struct {
	bytes     int
	isOverdue bool
	finished  chan struct{}
}

// Wait returns once the line's writes so far are stored.
func (l *Line) Wait() {
	l.mu.Lock()
	last := l.last
	l.mu.Unlock()
	if last != nil {
		<-last
	}
}

func (l *Line) join() (before, stored chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before, l.last = l.last, make(chan struct{})
	return before, l.last
}

// Run calls store after the line's earlier writes, and then report, which may write to the line
// itself. It returns false, and calls neither, if the backlog is full.
func (b *Backlog) Run(line *Line, bytes int, store, report func()) bool {
	w := &write{bytes: bytes + writeBytes, finished: make(chan struct{})}
	isAdmitted, isStuck := b.admit(w)
	if !isAdmitted {
		return false
	}
	before, stored := line.join()
	go func() {
		defer b.finish(w)
		if before != nil {
			<-before
		}
		store()
		close(stored)
		report()
	}()
	if !isStuck {
		select {
		case <-w.finished:
		case <-time.After(patience):
			b.markOverdue(w)
		}
	}
	return true
}

func (b *Backlog) admit(w *write) (isAdmitted, isStuck bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if isStuck = b.overdue > 0; isStuck && b.bytes+w.bytes > MaxBytes {
		return false, true
	}
	if b.unfinished == nil {
		b.unfinished = map[*write]struct{}{}
	}
	b.unfinished[w], b.bytes = struct{}{}, b.bytes+w.bytes
	return true, isStuck
}

func (b *Backlog) markOverdue(w *write) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, w.isOverdue = b.unfinished[w]; w.isOverdue {
		b.overdue++
	}
}

func (b *Backlog) finish(w *write) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.unfinished, w)
	if b.bytes -= w.bytes; w.isOverdue {
		b.overdue--
	}
	close(w.finished)
}

// Wait returns once the writes so far have finished, or ctx ends. It fails only if the spool is
// still stuck then.
func (b *Backlog) Wait(ctx context.Context) error {
	b.mu.Lock()
	writes := slices.Collect(maps.Keys(b.unfinished))
	b.mu.Unlock()
	for _, w := range writes {
		select {
		case <-w.finished:
		case <-ctx.Done():
			b.mu.Lock()
			defer b.mu.Unlock()
			if b.overdue > 0 {
				return errors.New("the spool is not taking events, so some wait in memory")
			}
			return nil
		}
	}
	return nil
}
