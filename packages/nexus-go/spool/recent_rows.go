package spool

import nexus "github.com/rainlib/nexus/packages/nexus-go"

// maxRecentBytes is a few batches of ordinary events: about what a sender that keeps up is behind by.
const maxRecentBytes = 1_000_000

type recentRow struct {
	nexus.SpoolRow
	recorder int64
}

// recentRows are those that a connection committed last, so that a lease need not read them back and
// check them. An ID is never reused and an item never changes, so they hold whatever other processes do.
type recentRows struct {
	byID  map[int64]recentRow
	bytes int
}

func (r *recentRows) add(row recentRow) {
	// Full, so the sender is far behind or another process is sending: these will not be asked for.
	if r.byID == nil || r.bytes+len(row.Item) > maxRecentBytes {
		*r = recentRows{byID: map[int64]recentRow{}}
	}
	r.byID[row.ID] = row
	r.bytes += len(row.Item)
}

func (r *recentRows) forget(ids []int64) {
	for _, id := range ids {
		r.bytes -= len(r.byID[id].Item)
		delete(r.byID, id)
	}
}
