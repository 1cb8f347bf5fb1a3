package nexus

import (
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
)

// countingWait is ample for a settlement, unless another process holds the spool's lock. A count
// then goes on without it.
const countingWait = 250 * time.Millisecond

// FlushResult counts events. All but Pending are totals since the recorder was made.
type FlushResult struct {
	Accepted  int `json:"accepted"`
	Duplicate int `json:"duplicate"`
	// Rejected events are set aside in the spool, and never sent again by themselves.
	Rejected int `json:"rejected"`
	// Pending events are in the spool, and not yet acknowledged.
	Pending int `json:"pending"`
	// Dropped events of model calls and tools never reached the spool. [WithOnError] was told why.
	Dropped int `json:"dropped"`
}

// RecorderStats adds what never got on its way.
type RecorderStats struct {
	FlushResult
	// Refused counts the calls that returned an error and recorded nothing.
	Refused int `json:"refused"`
	// Foreign events wait in the spool for another key or base URL. See [WithAdoptFrom].
	Foreign int `json:"foreign"`
	// OldestPendingAge is how long the oldest pending event has waited, or 0 if none waits.
	OldestPendingAge time.Duration `json:"oldest_pending_age_ns,omitempty"`
	// LastError is the last that [WithOnError] was given, or nil. It stays after a recovery.
	LastError *APIError `json:"-"`
}

// totals is what became of a recorder's own rows.
type totals struct {
	// Settlements share counting from their step of the spool to its tally, so that a count sees both or neither.
	counting sync.RWMutex
	mu       sync.Mutex
	sum      FlushResult
}

func (t *totals) add(more FlushResult) FlushResult {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sum.Accepted += more.Accepted
	t.sum.Duplicate += more.Duplicate
	t.sum.Rejected += more.Rejected
	return t.sum
}

func (s *sender) settleAndTally(d *delivery, verdicts []decide.Verdict) error {
	public := make([]Verdict, len(verdicts))
	for i, verdict := range verdicts {
		public[i] = Verdict(verdict)
	}
	s.totals.counting.RLock()
	defer s.totals.counting.RUnlock()
	if held, err := s.spool.Settle(d.lease, public); err != nil || !held {
		return err
	}
	var settled FlushResult
	for i, verdict := range verdicts {
		switch {
		case !d.isOwn(i):
		case verdict.Action == decide.Reject:
			settled.Rejected++
		case verdict.Duplicate:
			settled.Duplicate++
		case verdict.Action == decide.Retire:
			settled.Accepted++
		}
	}
	s.totals.add(settled)
	return nil
}

func (s *sender) betweenSettlements(work func()) {
	locked, done := make(chan struct{}), make(chan struct{})
	defer close(done)
	// A goroutine holds the lock for the work, since a wait for a mutex cannot be given up.
	go func() {
		s.totals.counting.Lock()
		defer s.totals.counting.Unlock()
		close(locked)
		<-done
	}()
	select {
	case <-locked:
	case <-time.After(countingWait):
	}
	work()
}

// collect counts the recorder's rows that other senders have settled.
func (s *sender) collect() {
	settled, err := s.spool.Collect(s.destination)
	s.complain(err)
	s.totals.add(FlushResult{Accepted: settled.Accepted, Duplicate: settled.Duplicate, Rejected: len(settled.Rejected)})
	for _, row := range settled.Rejected {
		s.onError(&APIError{Code: row.ErrorCode, Message: "an event was set aside", OperationID: row.OperationID, EventKey: row.EventKey})
	}
}

// count is what became of a recorder's rows, and what waits in its spool.
type count struct {
	FlushResult
	foreign int
	oldest  time.Time
}

func (s *sender) count() (counted count, err error) {
	s.betweenSettlements(func() {
		s.collect()
		counted.FlushResult = s.totals.add(FlushResult{})
		var waiting SpoolCounts
		waiting, err = s.spool.Counts(s.destination)
		counted.Pending, counted.foreign, counted.oldest = waiting.Pending, waiting.Foreign, waiting.Oldest
	})
	return counted, err
}
