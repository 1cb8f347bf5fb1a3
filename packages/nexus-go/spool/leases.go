package spool

import (
	"crypto/rand"
	"fmt"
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

// isLiveLease is a condition whose first parameter is the time.
var isLiveLease = fmt.Sprint("expires_at BETWEEN ?1 + 1 AND ?1 + ", protocol.MaxLeaseAhead.Milliseconds())

// heldLease is what a spool object remembers of a lease that it gave out.
type heldLease struct {
	lane int64
	// The ID of each row, and of the recorder that appended it.
	ids, recorders []int64
	// inMemory is set if a full disk kept the lease out of the file.
	inMemory bool
}

type rowVerdict struct {
	nexus.Verdict
	id, lane, recorder int64
	isSiblings         bool
}

func (v rowVerdict) endsRow() bool {
	return v.Action == nexus.VerdictRetire || v.Action == nexus.VerdictReject
}

func (s *sqliteSpool) Renew(lease *nexus.Lease) error {
	return s.file.use(func(db *database) {
		db.write(func() {
			db.exec("UPDATE leases SET expires_at = ?1 + ?2 WHERE token = ?3 AND "+isLiveLease, s.nowMs(), protocol.LeaseDuration.Milliseconds(), lease.Token)
		})
		if db.forgiveFullDisk() && s.leases[lease.Token] != nil {
			s.leases[lease.Token].inMemory = true
		}
	})
}

func (s *sqliteSpool) Settle(lease *nexus.Lease, verdicts []nexus.Verdict) (held bool, err error) {
	err = s.file.use(func(db *database) {
		leased := s.leases[lease.Token]
		if leased == nil {
			return
		}
		rows := s.verdictsFor(db, leased, verdicts)
		if !leased.inMemory {
			db.write(func() {
				if held = db.exec("DELETE FROM leases WHERE "+isLiveLease+" AND token = ?2", s.nowMs(), lease.Token) > 0; held {
					s.writeVerdicts(db, rows)
				}
			})
		}
		inMemory := leased.inMemory || db.forgiveFullDisk()
		if held = db.err == nil && (held || inMemory); db.err == nil {
			delete(s.leases, lease.Token)
		}
		for _, row := range rows {
			if !held || !row.endsRow() {
				continue
			}
			if m := s.recorders.withID(row.recorder); m != nil {
				m.outstanding--
			}
			if inMemory {
				s.settledInMemory[row.id] = row
			}
		}
	})
	return held, err
}

func (s *sqliteSpool) verdictsFor(db *database, leased *heldLease, verdicts []nexus.Verdict) []rowVerdict {
	rows, siblings := make([]rowVerdict, len(leased.ids)), s.recorders.siblingsAmong(db, leased.recorders)
	for i, recorder := range leased.recorders {
		rows[i] = rowVerdict{verdicts[i], leased.ids[i], leased.lane, recorder, slices.Contains(siblings, recorder)}
	}
	return rows
}

func (s *sqliteSpool) writeVerdicts(db *database, rows []rowVerdict) {
	var retired, lanes []int64
	for _, row := range rows {
		switch row.Action {
		case nexus.VerdictRetire:
			retired, lanes = append(retired, row.id), append(lanes, row.lane)
			if row.Duplicate && row.isSiblings {
				db.exec("UPDATE recorders SET duplicates = duplicates + 1 WHERE id = ?", row.recorder)
			}
		case nexus.VerdictReject:
			db.exec("UPDATE events SET available_at = NULL, error_code = ?, recorder = iif(?, recorder, NULL) WHERE id = ?", row.ErrorCode, row.isSiblings, row.id)
		case nexus.VerdictDefer:
			var deferrals int
			db.row("SELECT deferrals FROM events WHERE id = ?", row.id)(&deferrals)
			db.exec("UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?",
				s.nowMs()+protocol.DeferFor(deferrals).Milliseconds(), deferrals+1, row.ErrorCode, row.id)
		}
	}
	db.exec("DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))", jsonList(retired))
	for _, lane := range slices.Compact(lanes) {
		db.exec("DELETE FROM lanes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM events WHERE lane = ?1)", lane)
	}
}
