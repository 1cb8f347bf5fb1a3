package backlog_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/backlog"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

// held is a backlog with room for two writes, whose spool takes one for each value sent on take.
type held struct {
	*backlog.Backlog
	line   backlog.Line
	take   chan struct{}
	stored []int
}

func newHeld(stalled, stuck time.Duration) *held {
	h := &held{Backlog: backlog.New(), take: make(chan struct{})}
	h.MaxBytes, h.Stalled, h.Stuck = 3<<20, stalled, stuck
	return h
}

func (h *held) write(left <-chan struct{}, n int) bool {
	return h.Run(left, &h.line, 2<<20, func() { <-h.take; h.stored = append(h.stored, n); h.Moved() }, func() {})
}

func TestAStuckBacklogDropsPastItsLimitAndRecovers(t *testing.T) {
	h := newHeld(0, time.Millisecond)
	nt.Equal(t, []bool{h.write(nil, 1), h.write(nil, 2), h.write(nil, 3)}, []bool{true, true, false})
	nt.Equal(t, h.AwaitLine(&h.line), false)
	close(h.take)
	nt.Equal(t, h.AwaitAll(nil) && h.write(nil, 4) && h.AwaitAll(nil), true)
	nt.Equal(t, h.stored, []int{1, 2, 4})
}

func TestCallersWaitForRoomWhileTheSpoolMoves(t *testing.T) {
	h := newHeld(0, time.Hour)
	var callers sync.WaitGroup
	for n := range 50 {
		callers.Add(1)
		go func() {
			defer callers.Done()
			h.write(nil, n)
		}()
	}
	for range 50 {
		h.take <- struct{}{}
	}
	callers.Wait()
	h.AwaitAll(nil)
	nt.Equal(t, len(h.stored), 50)
}

func TestACallerThatHasLeftWaitsForNothingAndGetsMoreRoom(t *testing.T) {
	h, left := newHeld(time.Hour, time.Hour), make(chan struct{})
	close(left)
	nt.Equal(t, []bool{h.write(left, 1), h.write(left, 2), h.write(left, 3), h.write(left, 4)}, []bool{true, true, true, false})
	nt.Equal(t, h.AwaitAll(left), false)
	close(h.take)
	h.AwaitAll(nil)
	nt.Equal(t, h.stored, []int{1, 2, 3})
}

func TestASpoolThatOnlyWaitsForTheProcessorIsNotStuck(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	h := newHeld(0, 100*time.Millisecond)
	nt.Equal(t, h.write(nil, 1) && h.write(nil, 2), true)
	for range 20 {
		go func() {
			for t.Context().Err() == nil {
				for began := time.Now(); time.Since(began) < time.Millisecond; {
				}
				runtime.Gosched()
			}
		}()
	}
	// The first write needs ten turns, and each comes only after those of the twenty others.
	go func() {
		for range 10 {
			runtime.Gosched()
		}
		close(h.take)
	}()
	nt.Equal(t, h.write(nil, 3) && h.AwaitAll(nil), true)
	nt.Equal(t, h.stored, []int{1, 2, 3})
}
