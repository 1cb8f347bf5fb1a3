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
	// leaving marks a row that Settle is about to take out of its queue.
	leaving bool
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

func (l *memoryLane) putOff(row *memoryRow, now int64) {
	row.leaving, row.due = false, now+protocol.DeferFor(row.deferrals).Milliseconds()
	row.deferrals++
	at, _ := slices.BinarySearchFunc(l.deferred, row, func(a, b *memoryRow) int { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.ID, b.ID)) })
	l.deferred = slices.Insert(l.deferred, at, row)
}
