package spool

import (
	"database/sql"
	"maps"
	"slices"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// A recorder waits for, counts and hears of every row of its destination that is not a live sibling's.
const (
	notSettled = `events.id NOT IN (SELECT value FROM json_each(:settled))`
	// CROSS JOIN holds the planner to the index, so that it reads no bodies.
	pendingRows = ` FROM lanes CROSS JOIN events INDEXED BY events_by_turn ON lane = lanes.id WHERE available_at IS NOT NULL AND ` + notSettled
	// The first test spares a recorder without siblings from reading `recorder`, which lies behind the body.
	ownRows = pendingRows + ` AND destination = :destination
		AND (:siblings = '[]' OR coalesce(recorder, 0) NOT IN (SELECT value FROM json_each(:siblings)))`
)

func (s *sqliteSpool) settledIDs() sql.NamedArg {
	return sql.Named("settled", jsonList(slices.Collect(maps.Keys(s.settledInMemory))))
}

// askOfOwnRows runs a query that has ownRows in it, and scans its first row if there is one.
func (s *sqliteSpool) askOfOwnRows(destination, query string, mark int64, into ...any) (found bool, err error) {
	err = s.file.use(func(db *database) {
		siblings := sql.Named("siblings", jsonList(s.recorders.siblingsAmong(db, db.ids("SELECT id FROM recorders"))))
		found = db.row(query, sql.Named("destination", destination), sql.Named("mark", mark), siblings, s.settledIDs())(into...)
	})
	return found, err
}

func (s *sqliteSpool) HasPending(destination string, mark int64) (bool, error) {
	return s.askOfOwnRows(destination, "SELECT 1"+ownRows+" AND events.id <= :mark LIMIT 1", mark, new(int))
}

func (s *sqliteSpool) Counts(destination string) (counts nexus.SpoolCounts, err error) {
	const query = "SELECT pending, (SELECT count(*)" + pendingRows + ` AND destination <> :destination),
		coalesce((SELECT CAST(recorded_at AS INTEGER) FROM events WHERE id = first), 0)
		FROM (SELECT count(*) AS pending, min(events.id) AS first` + ownRows + ")"
	var oldestMs int64
	if _, err = s.askOfOwnRows(destination, query, 0, &counts.Pending, &counts.Foreign, &oldestMs); counts.Pending > 0 {
		counts.Oldest = time.UnixMilli(oldestMs)
	}
	return counts, err
}

func (s *sqliteSpool) Collect(destination string) (settled nexus.SettledElsewhere, err error) {
	err = s.file.ifOpen(func(db *database) {
		// Counting reads every row, so it is skipped unless another connection has written.
		m, current := s.recorders[destination], db.version()
		if m == nil || m.outstanding <= 0 || m.collectedAt == current {
			return
		}
		var seen collected
		if db.read(func() { seen = s.readCollected(db, m) }); len(seen.rejected) > 0 || seen.duplicates > 0 {
			db.write(func() {
				seen = s.readCollected(db, m)
				db.exec("UPDATE events SET recorder = NULL WHERE available_at IS NULL AND recorder = ?", m.id)
				db.exec("DELETE FROM purged WHERE recorder = ?", m.id)
				db.exec("UPDATE recorders SET duplicates = 0 WHERE id = ?", m.id)
			})
		}
		if db.err == nil {
			delivered := max(0, m.outstanding-len(seen.rejected)-seen.pending)
			duplicate := min(delivered, seen.duplicates)
			settled = nexus.SettledElsewhere{Accepted: delivered - duplicate, Duplicate: duplicate, Rejected: seen.rejected}
			m.outstanding, m.collectedAt = seen.pending, current
		}
	})
	return settled, unlessPassing(err)
}

// collected is what the file says of the rows that one member appended.
type collected struct {
	rejected            []nexus.RejectedRow
	pending, duplicates int
}

func (s *sqliteSpool) readCollected(db *database, m *member) (seen collected) {
	id, settled := sql.Named("id", m.id), s.settledIDs()
	var row nexus.RejectedRow
	db.each(`SELECT operation_id, event_key, coalesce(error_code, '') FROM lanes CROSS JOIN events ON lane = lanes.id
		WHERE available_at IS NULL AND recorder = :id AND `+notSettled+`
		UNION ALL SELECT operation_id, event_key, error_code FROM purged WHERE recorder = :id`, id, settled)(func() bool {
		seen.rejected = append(seen.rejected, row)
		return true
	}, &row.OperationID, &row.EventKey, &row.ErrorCode)
	db.row("SELECT count(*)"+pendingRows+" AND recorder = :id", id, settled)(&seen.pending)
	db.row("SELECT duplicates FROM recorders WHERE id = :id", id)(&seen.duplicates)
	return seen
}
