package spool

import (
	"crypto/rand"
	"encoding/json"
	"math"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

func (s *sqliteSpool) Claim(destination string, limitFor func(string) int) (lease *nexus.Lease, err error) {
	err = s.file.write(func(db *database) {
		now := time.Now()
		db.exec("DELETE FROM leases WHERE expires_at <= ?", now.UnixMilli())
		// Starting after the lane last served.
		for _, turn := range [][2]int64{{s.lastLane, math.MaxInt64}, {0, s.lastLane}} {
			var batch nexus.Batch
			var lane int64
			db.each(`SELECT id, operation_id, customer_account_id FROM lanes WHERE id > ? AND id <= ? AND destination = ?
				AND EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at <= ?) ORDER BY id`,
				turn[0], turn[1], destination, now.UnixMilli())(func() bool {
				batch.Rows = dueRows(db, lane, limitFor(batch.OperationID), now)
				return len(batch.Rows) == 0 && db.err == nil
			}, &lane, &batch.OperationID, &batch.CustomerAccountID)
			if len(batch.Rows) > 0 {
				// A counter would not do: it could name another sender's lease.
				s.lastLane, lease = lane, &nexus.Lease{Token: rand.Text(), Batch: batch}
				db.exec("INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)",
					lease.Token, lane, time.Now().Add(protocol.LeaseDuration).UnixMilli(), idList(batch.Rows))
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return lease, nil
}

func dueRows(db *database, lane int64, limit int, now time.Time) (rows []nexus.SpoolRow) {
	if limit < 1 {
		return nil
	}
	var row nexus.SpoolRow
	size := 0
	db.each(`SELECT id, event_key, item FROM events WHERE lane = ?1 AND available_at <= ?2
		AND id NOT IN (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = ?1)
		ORDER BY available_at, id`, lane, now.UnixMilli())(func() bool {
		if size += len(row.Item); size > protocol.MaxLeaseBytes && len(rows) > 0 {
			return false
		}
		rows = append(rows, row)
		return len(rows) < limit
	}, &row.ID, &row.EventKey, &row.Item)
	return rows
}

func idList(rows []nexus.SpoolRow) string {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	text, _ := json.Marshal(ids) // Numbers always encode.
	return string(text)
}

func (s *sqliteSpool) Renew(lease *nexus.Lease) error {
	return s.file.write(func(db *database) {
		now := time.Now()
		db.exec("UPDATE leases SET expires_at = ? WHERE token = ? AND expires_at > ?",
			now.Add(protocol.LeaseDuration).UnixMilli(), lease.Token, now.UnixMilli())
	})
}

func (s *sqliteSpool) Settle(lease *nexus.Lease, verdicts []nexus.Verdict) (held bool, err error) {
	err = s.file.write(func(db *database) {
		now := time.Now()
		var lane int64
		if held = db.row("DELETE FROM leases WHERE token = ? AND expires_at > ? RETURNING lane", lease.Token, now.UnixMilli())(&lane); !held {
			return
		}
		var retired []nexus.SpoolRow
		for i, row := range lease.Rows {
			switch verdict := verdicts[i]; verdict.Action {
			case nexus.VerdictRetire:
				retired = append(retired, row)
			case nexus.VerdictReject:
				db.exec("UPDATE events SET available_at = NULL, error_code = ? WHERE id = ?", verdict.ErrorCode, row.ID)
			case nexus.VerdictDefer:
				var deferrals int
				db.row("SELECT deferrals FROM events WHERE id = ?", row.ID)(&deferrals)
				db.exec("UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?",
					now.Add(protocol.DeferFor(deferrals)).UnixMilli(), deferrals+1, verdict.ErrorCode, row.ID)
			}
		}
		db.exec("DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))", idList(retired))
		db.exec("DELETE FROM lanes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM events WHERE lane = ?1)", lane)
	})
	return held && err == nil, err
}
