package nexus

import (
	"bytes"
	"container/list"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// defaultMemoryBytes rides out a long outage without putting a small host at risk.
const defaultMemoryBytes = 256 << 20

// A MemoryOption configures [NewMemorySpool].
type MemoryOption func(*memorySpool)

// WithMaxBytes caps the bytes of all items in a memory spool. The default is 256 MiB.
func WithMaxBytes(maxBytes int64) MemoryOption { return func(s *memorySpool) { s.maxBytes = maxBytes } }

// NewMemorySpool makes a spool that outlasts an outage, but not the process.
func NewMemorySpool(options ...MemoryOption) Spool {
	s := &memorySpool{maxBytes: defaultMemoryBytes, byName: map[Lane]*memoryLane{}, leases: map[string]memoryLease{}}
	for _, option := range options {
		option(s)
	}
	return s
}

// Its leases never expire, since their holders cannot die without it.
type memorySpool struct {
	mu                sync.Mutex
	maxBytes, bytes   int64
	lastID, lastToken int64
	byName            map[Lane]*memoryLane
	turns             list.List // Of *memoryLane, the next to be served first.
	leases            map[string]memoryLease
}

type memoryLane struct {
	Lane
	turn *list.Element
	// byKey also holds the rows that were set aside.
	byKey map[string]*memoryRow
	// fresh is in the order of IDs, and deferred in that of due times.
	fresh, deferred []*memoryRow
}

type memoryRow struct {
	SpoolRow
	leased bool
	// leaving marks a row that Settle is about to take out of its queue.
	leaving   bool
	due       time.Time
	deferrals int
}

type memoryLease struct {
	lane *memoryLane
	rows []*memoryRow
}

func (s *memorySpool) lanes(yield func(*memoryLane) bool) {
	for turn := s.turns.Front(); turn != nil && yield(turn.Value.(*memoryLane)); turn = turn.Next() {
	}
}

func (s *memorySpool) Attach(destination string, adopt bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.byName)
	for lane := range s.lanes {
		if adopt || lane.Destination == "" {
			lane.Destination = destination
		}
		if s.byName[lane.Lane] == nil {
			s.byName[lane.Lane] = lane
		}
	}
	return nil
}

func (s *memorySpool) Append(name Lane, row SpoolRow) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	lane := s.byName[name]
	if lane != nil && lane.byKey[row.EventKey] != nil {
		if bytes.Equal(lane.byKey[row.EventKey].Item, row.Item) {
			return nil
		}
		return &APIError{Code: CodeIdempotencyConflict, Message: "the spool holds other bytes under that event key"}
	}
	if s.bytes+int64(len(row.Item)) > s.maxBytes {
		return &APIError{Code: CodeSpoolFull, Message: fmt.Sprintf("the event would take the spool over %d bytes", s.maxBytes)}
	}
	if lane == nil {
		lane = &memoryLane{Lane: name, byKey: map[string]*memoryRow{}}
		lane.turn, s.byName[name] = s.turns.PushBack(lane), lane
	}
	s.lastID++
	s.bytes += int64(len(row.Item))
	row.ID = s.lastID
	held := &memoryRow{SpoolRow: row}
	lane.byKey[row.EventKey], lane.fresh = held, append(lane.fresh, held)
	return nil
}

func (s *memorySpool) Claim(destination string, limitFor func(string) int) (*Lease, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for lane := range s.lanes {
		if lane.Destination != destination {
			continue
		}
		rows := lane.take(limitFor(lane.OperationID))
		if len(rows) == 0 {
			continue
		}
		s.turns.MoveToBack(lane.turn)
		s.lastToken++
		lease := &Lease{strconv.FormatInt(s.lastToken, 10), Batch{lane.OperationID, lane.CustomerAccountID, make([]SpoolRow, len(rows))}}
		for i, row := range rows {
			lease.Rows[i] = row.SpoolRow
		}
		s.leases[lease.Token] = memoryLease{lane, rows}
		return lease, nil
	}
	return nil, nil
}

func (l *memoryLane) take(limit int) (rows []*memoryRow) {
	now, size := time.Now(), 0
	for _, queue := range [][]*memoryRow{l.fresh, l.deferred} {
		for _, row := range queue {
			if row.leased {
				continue
			}
			size += len(row.Item)
			if len(rows) >= limit || row.due.After(now) || len(rows) > 0 && size > protocol.MaxLeaseBytes {
				return rows
			}
			row.leased, rows = true, append(rows, row)
		}
	}
	return rows
}

func (s *memorySpool) Renew(*Lease) error { return nil }

func (s *memorySpool) Settle(lease *Lease, verdicts []Verdict) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held, found := s.leases[lease.Token]
	if !found {
		return false, nil
	}
	delete(s.leases, lease.Token)
	lane := held.lane
	var leftFresh, leftDeferred int
	for i, row := range held.rows {
		row.leased, row.leaving = false, verdicts[i].Action != VerdictRelease
		if row.leaving && row.deferrals == 0 {
			leftFresh++
		} else if row.leaving {
			leftDeferred++
		}
	}
	lane.fresh, lane.deferred = dropLeaving(lane.fresh, leftFresh), dropLeaving(lane.deferred, leftDeferred)
	for i, row := range held.rows {
		switch verdicts[i].Action {
		case VerdictRetire:
			delete(lane.byKey, row.EventKey)
			s.bytes -= int64(len(row.Item))
		case VerdictDefer:
			lane.putOff(row)
		}
	}
	if len(lane.byKey) == 0 {
		s.turns.Remove(lane.turn)
		if s.byName[lane.Lane] == lane {
			delete(s.byName, lane.Lane)
		}
	}
	return true, nil
}

// dropLeaving removes count rows. Leased rows are near the front, so it moves the few rows before
// them and never the backlog behind.
func dropLeaving(queue []*memoryRow, count int) []*memoryRow {
	end := 0
	for found := 0; found < count; end++ {
		if queue[end].leaving {
			found++
		}
	}
	staying := slices.DeleteFunc(queue[:end], func(row *memoryRow) bool { return row.leaving })
	copy(queue[count:end], staying)
	clear(queue[:count])
	return queue[count:]
}

func (l *memoryLane) putOff(row *memoryRow) {
	row.leaving, row.due = false, time.Now().Add(protocol.DeferFor(row.deferrals))
	row.deferrals++
	at, _ := slices.BinarySearchFunc(l.deferred, row.due, func(other *memoryRow, due time.Time) int { return other.due.Compare(due) })
	l.deferred = slices.Insert(l.deferred, at, row)
}

func (s *memorySpool) Mark() (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastID, nil
}

func (s *memorySpool) HasPending(destination string, mark int64) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	covered := func(row *memoryRow) bool { return row.ID <= mark }
	for lane := range s.lanes {
		if lane.Destination == destination && (len(lane.fresh) > 0 && covered(lane.fresh[0]) || slices.ContainsFunc(lane.deferred, covered)) {
			return true, nil
		}
	}
	return false, nil
}

func (s *memorySpool) Counts(destination string) (pending, foreign int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for lane := range s.lanes {
		if waiting := len(lane.fresh) + len(lane.deferred); lane.Destination == destination {
			pending += waiting
		} else {
			foreign += waiting
		}
	}
	return pending, foreign, nil
}

func (s *memorySpool) Close() error { return nil }
