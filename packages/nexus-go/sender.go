package nexus

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

const (
	// maxInFlight hides the round trip without crowding a small server.
	maxInFlight = 4
	// linger is how long a new event waits for others to share its request.
	linger = 20 * time.Millisecond
	// pollInterval finds rows that came due, or that another process left behind.
	pollInterval      = time.Second
	flushPollInterval = 50 * time.Millisecond
	// stopGrace is ample for abandoned requests to release their rows. It ends the wait for a
	// callback or a transport that blocks; the leases then run out by themselves.
	stopGrace = time.Second
)

// sender moves one destination's rows from the spool to the server.
type sender struct {
	destination string
	spool       Spool
	transport   BatchSender
	report      func(*APIError)

	ctx     context.Context
	cancel  context.CancelFunc
	stopped chan struct{}
	wake    chan struct{}
	// fresh counts the rows appended and not yet claimed. Unless eager, only a full batch is sent.
	fresh     atomic.Int64
	eager     atomic.Bool
	lingering atomic.Bool
	inFlight  atomic.Int32

	mu sync.Mutex
	// troubled has only the operations that are not in the fresh state.
	troubled map[string]trouble
	// settled is closed and replaced after each request, to wake the flushes.
	settled chan struct{}

	// counting is held over a settlement and its tally, so that a count never sees half of them.
	counting sync.Mutex
	totals   FlushResult
}

type trouble struct {
	state decide.State
	until time.Time
}

func startSender(destination string, spool Spool, transport BatchSender, report func(*APIError)) *sender {
	s := &sender{
		destination: destination, spool: spool, transport: transport, report: report,
		stopped: make(chan struct{}), wake: make(chan struct{}, 1), settled: make(chan struct{}),
		troubled: map[string]trouble{},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.sendAll()
	go s.run()
	return s
}

func (s *sender) poke() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *sender) sendAll() {
	s.eager.Store(true)
	s.poke()
}

func (s *sender) notify() {
	if s.fresh.Add(1) == protocol.MaxBatchItems {
		s.poke()
	}
	if !s.lingering.Load() && !s.lingering.Swap(true) {
		time.AfterFunc(linger, func() {
			s.lingering.Store(false)
			s.sendAll()
		})
	}
}

func (s *sender) run() {
	var deliveries sync.WaitGroup
	defer close(s.stopped)
	defer deliveries.Wait()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	// While a pass lasts, short batches go too. It is for the rows up to mark.
	var inPass bool
	var mark int64
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-poll.C:
			s.eager.Store(true)
		case <-s.wake:
		}
		for s.inFlight.Load() < maxInFlight && s.ctx.Err() == nil {
			if s.eager.Swap(false) {
				// If the spool is broken, the claim will say so.
				mark, _ = s.spool.Mark()
				inPass = true
			}
			if !inPass && s.fresh.Load() < protocol.MaxBatchItems {
				break
			}
			lease := s.claim()
			if lease == nil {
				inPass = false
				continue
			}
			// Having caught up with a busy producer, wait for it, and not send its events one by one.
			if rows := len(lease.Rows); rows < protocol.MaxBatchItems && lease.Rows[rows-1].ID > mark && s.lingering.Load() {
				inPass = false
			}
			s.inFlight.Add(1)
			deliveries.Add(1)
			go func() {
				defer deliveries.Done()
				s.deliver(lease)
				s.inFlight.Add(-1)
				s.poke()
			}()
		}
	}
}

func (s *sender) claim() *Lease {
	fresh := s.fresh.Load()
	lease, err := s.spool.Claim(s.destination, func(operationID string) int {
		if known := s.troubleOf(operationID); time.Now().After(known.until) {
			return known.state.Limit
		}
		return 0
	})
	if err != nil {
		s.report(asAPIError(err, CodeSpoolUnavailable))
	}
	if err != nil || lease == nil {
		s.fresh.Add(-fresh)
		return nil
	}
	s.fresh.Add(-min(fresh, int64(len(lease.Rows))))
	return lease
}

func (s *sender) troubleOf(operationID string) trouble {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, found := s.troubled[operationID]; found {
		return known
	}
	return trouble{state: decide.Fresh}
}

// drain sends until no row that is in the spool now is pending, or until ctx ends.
func (s *sender) drain(ctx context.Context) error {
	if _, hasDeadline := ctx.Deadline(); !hasDeadline {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultFlushTimeout)
		defer cancel()
	}
	if s.ctx.Err() != nil {
		return nil
	}
	mark, err := s.spool.Mark()
	for err == nil {
		s.mu.Lock()
		settled := s.settled
		s.mu.Unlock()
		var pending bool
		if pending, err = s.spool.HasPending(s.destination, mark); !pending {
			break
		}
		s.sendAll()
		select {
		case <-settled:
		case <-time.After(flushPollInterval):
		case <-ctx.Done():
			return nil
		case <-s.ctx.Done():
			return nil
		}
	}
	return err
}

func (s *sender) count() (stats RecorderStats, err error) {
	s.counting.Lock()
	defer s.counting.Unlock()
	stats.FlushResult = s.totals
	stats.Pending, stats.Foreign, err = s.spool.Counts(s.destination)
	return stats, err
}

// stop abandons the requests in flight. Their rows stay pending.
func (s *sender) stop() {
	s.cancel()
	select {
	case <-s.stopped:
	case <-time.After(stopGrace):
	}
}
