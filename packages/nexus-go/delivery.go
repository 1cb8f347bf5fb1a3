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

// deliver makes one attempt with a lease, and settles it.
func (s *sender) deliver(lease *Lease) {
	stopRenewing := s.keepRenewed(lease)
	defer stopRenewing()
	acks, failure := s.send(lease.Batch)
	if failure != nil && s.ctx.Err() != nil {
		s.settle(lease, slices.Repeat([]decide.Verdict{{Action: decide.Release}}, len(lease.Rows)), nil)
		return
	}
	decision := s.judge(lease, acks, failure)
	// Before the rows leave, so that a flush returns only after the application has heard of them.
	s.explain(lease, decision, acks, failure)
	s.settle(lease, decision.Verdicts, acks)
	if decision.Wait > 0 {
		time.AfterFunc(decision.Wait, s.sendAll)
	} else if failure != nil {
		s.sendAll()
	}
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
				if err := s.spool.Renew(lease); err != nil {
					s.report(asAPIError(err, CodeSpoolUnavailable))
				}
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

func (s *sender) send(batch Batch) (acks []protocol.Ack, failure *APIError) {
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
	acks = make([]protocol.Ack, len(batch.Rows))
	for i, ack := range result.Acknowledgements {
		if acks[i] = protocol.Ack(ack); ack.EventKey != batch.Rows[i].EventKey || !acks[i].HasOneOutcome() {
			return nil, invalidAck(errors.New("does not answer each event in its turn"))
		}
	}
	return acks, nil
}

func (s *sender) judge(lease *Lease, acks []protocol.Ack, failure *APIError) (decision decide.Decision) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, found := s.troubled[lease.OperationID]
	if !found {
		known.state = decide.Fresh
	}
	if failure == nil {
		decision = decide.OnAck(known.state, acks)
	} else {
		decision = decide.OnError(known.state, len(lease.Rows), failure.Code, failure.StatusCode, failure.RetryAfter)
	}
	now := time.Now()
	// Another request's success never shortens a wait that has begun.
	if known.state = decision.State; known.until.Before(now.Add(decision.Wait)) {
		known.until = now.Add(decision.Wait)
	}
	if known.state == decide.Fresh && !known.until.After(now) {
		delete(s.troubled, lease.OperationID)
	} else {
		s.troubled[lease.OperationID] = known
	}
	return decision
}

// explain reports each event that is set aside or put off, and a request that makes the sender wait.
func (s *sender) explain(lease *Lease, decision decide.Decision, acks []protocol.Ack, failure *APIError) {
	for i, verdict := range decision.Verdicts {
		if verdict.ErrorCode == "" {
			continue
		}
		about := &APIError{Code: verdict.ErrorCode, Message: "an event was set aside", OperationID: lease.OperationID, EventKey: lease.Rows[i].EventKey}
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
		s.report(about)
	}
	if failure != nil && decision.Wait > 0 && decision.Verdicts[0].Action == decide.Release {
		about := *failure
		about.OperationID = lease.OperationID
		s.report(&about)
	}
}

func (s *sender) settle(lease *Lease, decided []decide.Verdict, acks []protocol.Ack) {
	if err := s.settleAndTally(lease, decided, acks); err != nil {
		s.report(asAPIError(err, CodeSpoolUnavailable))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.settled)
	s.settled = make(chan struct{})
}

func (s *sender) settleAndTally(lease *Lease, decided []decide.Verdict, acks []protocol.Ack) error {
	verdicts := make([]Verdict, len(decided))
	for i, verdict := range decided {
		verdicts[i] = Verdict(verdict)
	}
	s.counting.Lock()
	defer s.counting.Unlock()
	if held, err := s.spool.Settle(lease, verdicts); err != nil || !held {
		return err
	}
	for i, verdict := range verdicts {
		switch {
		case verdict.Action == VerdictReject:
			s.totals.Rejected++
		case verdict.Action == VerdictRetire && acks[i].Accepted:
			s.totals.Accepted++
		case verdict.Action == VerdictRetire:
			s.totals.Duplicate++
		}
	}
	return nil
}
