package spool

import (
	"crypto/rand"
	"maps"
	"math"
	"slices"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// dueBatch is the rows that a claim has found.
type dueBatch struct {
	nexus.Batch
	heldLease
}

func (s *sqliteSpool) Claim(destination string, limitFor func(string) int, maxBytes int) (lease *nexus.Lease, err error) {
	// A counter would not do: it could name another sender's lease.
	token := rand.Text()
	err = s.file.use(func(db *database) {
		var batch *dueBatch
		find := func() { batch = s.nextBatch(db, destination, limitFor, maxBytes) }
		db.write(func() {
			db.exec("DELETE FROM leases WHERE NOT "+isLiveLease, s.nowMs())
			if find(); batch != nil {
				db.exec("INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)",
					token, batch.lane, s.nowMs()+protocol.LeaseDuration.Milliseconds(), jsonList(batch.ids))
			}
		})
		if db.forgiveFullDisk() {
			if db.read(find); batch != nil {
				batch.inMemory = true
			}
		}
		if batch == nil || db.err != nil {
			return
		}
		s.leases[token] = new(batch.heldLease)
		s.lastLane, lease = batch.lane, &nexus.Lease{Token: token, Batch: batch.Batch}
		if live := s.recorders.siblingsAmong(db, batch.recorders); len(live) > 0 {
			for _, id := range batch.recorders {
				lease.Siblings = append(lease.Siblings, slices.Contains(live, id))
			}
		}
	})
	return lease, err
}

// nextBatch gives the due rows of the first lane that has any, after the one last served.
func (s *sqliteSpool) nextBatch(db *database, destination string, limitFor func(string) int, maxBytes int) *dueBatch {
	now, taken := s.nowMs(), slices.Collect(maps.Keys(s.settledInMemory))
	for _, lease := range s.leases {
		if lease.inMemory {
			taken = append(taken, lease.ids...)
		}
	}
	passedOver, farFuture := jsonList(taken), now+protocol.MaxDeferral.Milliseconds()
	var batch dueBatch
	fill := func(limit int) {
		var row nexus.SpoolRow
		// Of any type, since an editor or a bad disk may have changed them.
		var checksum, recorder any
		size := 0
		// The index has this order, so no body is read but those that are asked for.
		db.each(`SELECT id, event_key, item, checksum, recorder FROM events INDEXED BY events_by_turn
			WHERE lane = ?2 AND available_at IS NOT NULL AND available_at NOT BETWEEN ?1 + 1 AND ?3
			AND id NOT IN (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = ?2 AND `+isLiveLease+`
				UNION ALL SELECT value FROM json_each(?4))
			ORDER BY available_at, id`, now, batch.lane, farFuture, passedOver)(func() bool {
			if size += len(row.Item); size > maxBytes && len(batch.Rows) > 0 {
				return false
			}
			if checksum != checksumOf(batch.OperationID, batch.CustomerAccountID, row) {
				row.Item = nil
			}
			recorderID, _ := recorder.(int64)
			batch.Rows, batch.ids, batch.recorders = append(batch.Rows, row), append(batch.ids, row.ID), append(batch.recorders, recorderID)
			return len(batch.Rows) < limit
		}, &row.ID, &row.EventKey, &row.Item, &checksum, &recorder)
	}
	for _, turn := range [][2]int64{{s.lastLane, math.MaxInt64}, {0, s.lastLane}} {
		db.each(`SELECT id, operation_id, customer_account_id FROM lanes WHERE id > ? AND id <= ? AND destination = ?
			AND (EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at <= ?)
				OR EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at > ?)) ORDER BY id`,
			turn[0], turn[1], destination, now, farFuture)(func() bool {
			if limit := limitFor(batch.OperationID); limit > 0 {
				fill(limit)
			}
			return len(batch.Rows) == 0 && db.err == nil
		}, &batch.lane, &batch.OperationID, &batch.CustomerAccountID)
		if len(batch.Rows) > 0 {
			return &batch
		}
	}
	return nil
}
