package nexus

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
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
