package nexus

import (
	"cmp"
	"container/list"
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
