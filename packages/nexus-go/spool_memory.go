package nexus

import (
	"bytes"
	"cmp"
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
	s := &memorySpool{maxBytes: defaultMemoryBytes, byName: map[Lane]*memoryLane{}, leases: map[string]*memoryLease{}, live: map[string]bool{}, now: time.Now}
	for _, option := range options {
		option(s)
	}
	return s
}

type memorySpool struct {
	now               func() time.Time
	mu                sync.Mutex
	maxBytes, bytes   int64
	lastID, lastToken int64
	byName            map[Lane]*memoryLane
	turns             list.List // Of *memoryLane, the next to be served first.
	leases            map[string]*memoryLease
	live              map[string]bool // The destinations that a recorder is using.
}

type memoryLease struct {
	lane      *memoryLane
	rows      []*memoryRow
	expiresAt int64
}

// UseClock is for the vectors.
func (s *memorySpool) UseClock(now func() time.Time) { s.now = now }

func (s *memorySpool) nowMs() int64 { return s.now().UnixMilli() }

func (s *memorySpool) lanes(yield func(*memoryLane) bool) {
	for turn := s.turns.Front(); turn != nil && yield(turn.Value.(*memoryLane)); turn = turn.Next() {
	}
}

func (s *memorySpool) Attach(destination string, adopt bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live[destination] = true
	s.takeLanes(destination, func(old string) bool { return old == "" || adopt && !s.live[old] })
	return nil
}

func (s *memorySpool) AdoptFrom(destination, former string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.takeLanes(destination, func(old string) bool { return old == former })
	return nil
}

func (s *memorySpool) takeLanes(destination string, isTaken func(old string) bool) {
	clear(s.byName)
	for lane := range s.lanes {
		if isTaken(lane.Destination) {
			lane.Destination = destination
		}
		if named := s.byName[lane.Lane]; named == nil || lane.id < named.id {
			s.byName[lane.Lane] = lane
		}
	}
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
	s.live[name.Destination] = true
	if lane == nil {
		lane = &memoryLane{Lane: name, id: s.lastID, byKey: map[string]*memoryRow{}}
		lane.turn, s.byName[name] = s.turns.PushBack(lane), lane
	}
	s.lastID++
	s.bytes += int64(len(row.Item))
	row.ID = s.lastID
	held := &memoryRow{SpoolRow: row, recordedAt: s.nowMs()}
	lane.byKey[row.EventKey], lane.fresh = held, append(lane.fresh, held)
	return nil
}

func (s *memorySpool) Claim(destination string, limitFor func(string) int, maxBytes int) (*Lease, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for token, held := range s.leases {
		if s.liveLease(token) == nil {
			delete(s.leases, token)
			for _, row := range held.rows {
				row.leased = false
			}
		}
	}
	now := s.nowMs()
	for lane := range s.lanes {
		if lane.Destination != destination {
			continue
		}
		rows := lane.take(limitFor(lane.OperationID), maxBytes, now)
		if len(rows) == 0 {
			continue
		}
		s.turns.MoveToBack(lane.turn)
		s.lastToken++
		lease := &Lease{Token: strconv.FormatInt(s.lastToken, 10), Batch: Batch{lane.OperationID, lane.CustomerAccountID, make([]SpoolRow, len(rows))}}
		for i, row := range rows {
			lease.Rows[i] = row.SpoolRow
		}
		s.leases[lease.Token] = &memoryLease{lane, rows, now + protocol.LeaseDuration.Milliseconds()}
		return lease, nil
	}
	return nil, nil
}

func (s *memorySpool) liveLease(token string) *memoryLease {
	if held := s.leases[token]; held != nil && isAhead(held.expiresAt, s.nowMs(), protocol.MaxLeaseAhead) {
		return held
	}
	return nil
}

func (s *memorySpool) Renew(lease *Lease) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if held := s.liveLease(lease.Token); held != nil {
		held.expiresAt = s.nowMs() + protocol.LeaseDuration.Milliseconds()
	}
	return nil
}

func (s *memorySpool) Settle(lease *Lease, verdicts []Verdict) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.liveLease(lease.Token)
	if held == nil {
		return false, nil
	}
	delete(s.leases, lease.Token)
	lane := held.lane
	for i, row := range held.rows {
		if row.leased = false; verdicts[i].Action != VerdictRelease {
			lane.dequeue(row)
		}
		switch verdicts[i].Action {
		case VerdictRetire:
			delete(lane.byKey, row.EventKey)
			s.bytes -= int64(len(row.Item))
		case VerdictDefer:
			lane.putOff(row, s.nowMs())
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

func (s *memorySpool) Mark() (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastID, nil
}

func (s *memorySpool) HasPending(destination string, mark int64) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for lane := range s.lanes {
		if first := lane.first(); first != nil && first.ID <= mark && lane.Destination == destination {
			return true, nil
		}
	}
	return false, nil
}

func (s *memorySpool) Counts(destination string) (counts SpoolCounts, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	lowest := s.lastID
	for lane := range s.lanes {
		waiting := len(lane.fresh) + len(lane.deferred)
		if lane.Destination != destination {
			counts.Foreign += waiting
			continue
		}
		counts.Pending += waiting
		if first := lane.first(); first != nil && first.ID <= lowest {
			lowest, counts.Oldest = first.ID, time.UnixMilli(first.recordedAt)
		}
	}
	return counts, nil
}

func (*memorySpool) Durable() bool                            { return false }
func (*memorySpool) Collect(string) (SettledElsewhere, error) { return SettledElsewhere{}, nil }
func (*memorySpool) Upkeep() ([]*APIError, error)             { return nil, nil }
func (*memorySpool) WaitOnlyUntil(<-chan struct{})            {}

func (s *memorySpool) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.live)
	return nil
}

type memoryLane struct {
	Lane
	// id puts lanes of one name in the order of their making.
	id   int64
	turn *list.Element
	// byKey also holds the rows that were set aside.
	byKey map[string]*memoryRow
	// fresh is in the order of IDs, and deferred in that of due times.
	fresh, deferred []*memoryRow
}

type memoryRow struct {
	SpoolRow
	leased bool
	// Both are Unix milliseconds.
	recordedAt, due int64
	deferrals       int
}

// isAhead tells whether a time is still to come. One beyond the most that a step could have set
// shows that the clock went back, and counts as past.
func isAhead(moment, now int64, most time.Duration) bool {
	return now < moment && moment <= now+most.Milliseconds()
}

func (l *memoryLane) take(limit, maxBytes int, now int64) (rows []*memoryRow) {
	size := 0
	for _, queue := range [][]*memoryRow{l.fresh, l.deferred} {
		for _, row := range queue {
			if row.leased || isAhead(row.due, now, protocol.MaxDeferral) {
				continue
			}
			size += len(row.Item)
			if len(rows) >= limit || len(rows) > 0 && size > maxBytes {
				return rows
			}
			row.leased, rows = true, append(rows, row)
		}
	}
	return rows
}

// first gives the pending row with the lowest ID, or nil.
func (l *memoryLane) first() (first *memoryRow) {
	if len(l.fresh) > 0 {
		first = l.fresh[0]
	}
	for _, row := range l.deferred {
		if first == nil || row.ID < first.ID {
			first = row
		}
	}
	return first
}

// dequeue moves the few rows before a leased one, which is near the front, and never the backlog behind it.
func (l *memoryLane) dequeue(row *memoryRow) {
	queue := &l.fresh
	if row.deferrals > 0 {
		queue = &l.deferred
	}
	rows := *queue
	copy(rows[1:], rows[:slices.Index(rows, row)])
	rows[0], *queue = nil, rows[1:]
}

func (l *memoryLane) putOff(row *memoryRow, now int64) {
	row.due = now + protocol.DeferFor(row.deferrals).Milliseconds()
	row.deferrals++
	at, _ := slices.BinarySearchFunc(l.deferred, row, func(a, b *memoryRow) int { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.ID, b.ID)) })
	l.deferred = slices.Insert(l.deferred, at, row)
}
