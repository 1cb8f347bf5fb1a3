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
	// linger is how long a new event waits for others to share its request.
	linger = 20 * time.Millisecond
	// pollInterval finds rows that came due, or that another process left, and notices a deleted file in time.
	pollInterval      = 500 * time.Millisecond
	flushPollInterval = 50 * time.Millisecond
	// stopGrace is ample for abandoned requests to release their rows. It ends the wait for a
	// callback or a transport that blocks; the leases then run out by themselves.
	stopGrace = time.Second
)

// sender moves one destination's rows from the spool to the server.
type sender struct {
	destination    string
	spool          Spool
	transport      BatchSender
	requestTimeout time.Duration
	onError        func(*APIError)

	ctx     context.Context
	cancel  context.CancelFunc
	stopped chan struct{}
	wake    chan struct{}
	// fresh counts the rows appended and not yet claimed. Unless eager, only a full batch is sent.
	fresh     atomic.Int64
	eager     atomic.Bool
	lingering atomic.Bool

	pace   *decide.Pace
	totals totals
	// settled is closed and replaced after each request, to wake the flushes.
	settled atomic.Pointer[chan struct{}]
}

func startSender(destination string, spool Spool, transport BatchSender, requestTimeout time.Duration, onError func(*APIError)) *sender {
	s := &sender{
		destination: destination, spool: spool, transport: transport, requestTimeout: requestTimeout, onError: onError,
		stopped: make(chan struct{}), wake: make(chan struct{}, 1), pace: decide.NewPace(),
	}
	s.wakeFlushes()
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
			s.upkeep()
			if s.pace.IsIdle() {
				s.betweenSettlements(s.collect)
			}
			s.pace.ForgetFinished()
			s.eager.Store(true)
		case <-s.wake:
		}
		for s.ctx.Err() == nil {
			maxBytes, probing := s.pace.Room()
			if maxBytes == 0 {
				break
			}
			if s.eager.Swap(false) {
				// If the spool is broken, the claim will say so.
				mark, _ = s.spool.Mark()
				inPass = true
			}
			if !inPass && s.fresh.Load() < protocol.MaxBatchItems {
				break
			}
			d := s.claim(maxBytes, probing)
			if d == nil {
				s.pace.Rest()
				inPass = false
				continue
			}
			// Having caught up with a busy producer, wait for it, and not send its events one by one.
			if rows := d.lease.Rows; len(rows) < protocol.MaxBatchItems && d.size < maxBytes/2 && rows[len(rows)-1].ID > mark && s.lingering.Load() {
				inPass = false
			}
			d.request = s.pace.Start(len(d.lease.Rows), d.size)
			deliveries.Add(1)
			go func() {
				defer deliveries.Done()
				s.deliver(d)
				s.pace.End(d.request)
				s.poke()
			}()
			// Back through the select, or a sender that is never idle would never do its upkeep.
			s.poke()
			break
		}
	}
}

func (s *sender) claim(maxBytes int, probing bool) *delivery {
	claim := func(evenIfFailing bool) *Lease {
		limitFor := func(operationID string) int { return s.pace.Limit(operationID, evenIfFailing) }
		lease, err := s.spool.Claim(s.destination, limitFor, maxBytes)
		if s.complain(err); err != nil {
			return nil
		}
		return lease
	}
	fresh := s.fresh.Load()
	// Otherwise one bad operation could take every probe, and keep the others waiting.
	lease := claim(!probing)
	if lease == nil && probing {
		lease = claim(true)
	}
	if lease == nil {
		s.fresh.Add(-fresh)
		return nil
	}
	s.fresh.Add(-min(fresh, int64(len(lease.Rows))))
	d := &delivery{lease: lease}
	for _, row := range lease.Rows {
		d.size += len(row.Item)
	}
	return d
}

func (s *sender) upkeep() {
	warnings, err := s.spool.Upkeep()
	for _, warning := range warnings {
		s.onError(warning)
	}
	s.complain(err)
}

// complain passes a failure of the spool, if there is one, to the application.
func (s *sender) complain(err error) {
	if err != nil {
		s.onError(asAPIError(err, CodeSpoolUnavailable))
	}
}

func (s *sender) wakeFlushes() {
	next := make(chan struct{})
	if last := s.settled.Swap(&next); last != nil {
		close(*last)
	}
}

// drain sends until none of the recorder's rows that are pending now is, or until ctx ends.
func (s *sender) drain(ctx context.Context, unlessStalled bool) error {
	started := time.Now()
	if s.ctx.Err() != nil {
		return nil
	}
	mark, err := s.spool.Mark()
	// An empty spool has nothing to save, and its folder may have been removed on purpose.
	if mark > 0 {
		s.upkeep()
		mark, err = s.spool.Mark()
	}
	for err == nil {
		settled := *s.settled.Load()
		var pending bool
		if pending, err = s.spool.HasPending(s.destination, mark); !pending || unlessStalled && s.pace.IsStalled(started) {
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

// stop abandons the requests in flight. Their rows stay pending.
func (s *sender) stop() {
	s.cancel()
	select {
	case <-s.stopped:
	case <-time.After(stopGrace):
	}
}
