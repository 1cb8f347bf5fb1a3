package nexus

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// delivery is one attempt with one lease.
type delivery struct {
	lease *Lease
	// size is the bytes of its items.
	size    int
	request decide.Request
}

func (d *delivery) isOwn(row int) bool { return d.lease.Siblings == nil || !d.lease.Siblings[row] }

func isDamaged(row SpoolRow) bool { return row.Item == nil }

// deliver makes the attempt, and settles the lease. What is not decided otherwise is released.
func (s *sender) deliver(d *delivery) {
	stopRenewing := s.keepRenewed(d.lease)
	defer stopRenewing()
	verdicts := slices.Repeat([]decide.Verdict{{Action: decide.Release}}, len(d.lease.Rows))
	if slices.ContainsFunc(d.lease.Rows, isDamaged) {
		damage := &APIError{Code: CodeSpoolRowDamaged, Message: "its bytes in the spool are not those recorded"}
		for i, row := range d.lease.Rows {
			if isDamaged(row) {
				verdicts[i] = decide.Verdict{Action: decide.Reject, ErrorCode: damage.Code}
			}
		}
		s.explainRows(d, verdicts, nil, damage)
	} else {
		copy(verdicts, s.attempt(d))
	}
	s.complain(s.settleAndTally(d, verdicts))
	s.wakeFlushes()
	if slices.Contains(verdicts, decide.Verdict{Action: decide.Release}) {
		s.sendAll()
	}
}

// attempt tells the application of any trouble before the rows leave, so that a flush returns only
// after it has heard.
func (s *sender) attempt(d *delivery) []decide.Verdict {
	started := time.Now()
	acks, failure := s.send(d.lease.Batch)
	attempt := decide.Attempt{Elapsed: time.Since(started), Deadline: s.requestTimeout, Verdicts: make([]decide.Verdict, len(acks))}
	for i, ack := range acks {
		attempt.Verdicts[i] = decide.JudgeAck(ack.ErrorCode, ack.Duplicate, ack.Retryable)
	}
	if failure != nil {
		if s.ctx.Err() != nil {
			return nil
		}
		attempt.Failure = &decide.Failure{Code: failure.Code, Status: failure.StatusCode, RetryAfter: failure.RetryAfter}
	}
	decision := s.pace.Learn(d.lease.OperationID, d.request, attempt)
	for _, wait := range []time.Duration{decision.Wait, decision.DestinationWait} {
		if wait > 0 {
			time.AfterFunc(wait, s.sendAll)
		}
	}
	s.explainRows(d, decision.Verdicts, acks, failure)
	// A batch that is halved at once is no trouble yet.
	if failure != nil && decision.Wait > 0 && decision.Verdicts[0].Action == decide.Release {
		about := *failure
		about.OperationID = d.lease.OperationID
		s.onError(&about)
	}
	return decision.Verdicts
}

func (s *sender) keepRenewed(lease *Lease) (stop func()) {
	done, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		renewal := time.NewTicker(protocol.LeaseDuration / 3)
		defer renewal.Stop()
		for {
			select {
			case <-renewal.C:
				s.complain(s.spool.Renew(lease))
			case <-done:
				return
			case <-s.ctx.Done():
				return
			}
		}
	}()
	return func() {
		close(done)
		<-ended
	}
}

func (s *sender) send(batch Batch) (acks []EvidenceAcknowledgement, failure *APIError) {
	// A panic on this goroutine would end the whole program.
	defer func() {
		if recover() != nil {
			acks, failure = nil, &APIError{Code: CodeNetworkError, Message: "the transport panicked", Retryable: true}
		}
	}()
	result, err := s.transport.SendBatch(s.ctx, batch)
	if err != nil {
		return nil, asAPIError(err, CodeNetworkError)
	}
	if result == nil || len(result.Acknowledgements) != len(batch.Rows) {
		return nil, invalidAck(errors.New("does not have one item for each event"))
	}
	// The sender may be the application's own, and a row must leave only on an answer that names it.
	for i, ack := range result.Acknowledgements {
		if ack.EventKey != batch.Rows[i].EventKey || !ack.hasOneOutcome() {
			return nil, invalidAck(errors.New("does not answer each event in its turn"))
		}
	}
	return result.Acknowledgements, nil
}

// explainRows tells of each of the recorder's own events that is set aside or put off.
func (s *sender) explainRows(d *delivery, verdicts []decide.Verdict, acks []EvidenceAcknowledgement, failure *APIError) {
	for i, verdict := range verdicts {
		if verdict.ErrorCode == "" || !d.isOwn(i) {
			continue
		}
		about := &APIError{Code: verdict.ErrorCode, Message: "an event was set aside", OperationID: d.lease.OperationID, EventKey: d.lease.Rows[i].EventKey}
		if verdict.Action == decide.Defer {
			about.Message, about.Retryable = "an event will be sent again", true
		}
		if failure != nil {
			about.Message += ": " + failure.Message
			about.StatusCode, about.Err = failure.StatusCode, failure
		} else {
			about.Message += fmt.Sprintf(": %.512q", acks[i].ErrorMessage)
			about.StatusCode = http.StatusOK
		}
		s.onError(about)
	}
}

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
