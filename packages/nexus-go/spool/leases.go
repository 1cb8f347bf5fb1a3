package spool

import (
	"encoding/json"
	"fmt"
	"slices"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// isLiveLease is a condition whose first parameter is the time.
var isLiveLease = fmt.Sprint("expires_at BETWEEN ?1 + 1 AND ?1 + ", protocol.MaxLeaseAhead.Milliseconds())

type leasedRows struct {
	lane int64
	ids  []int64
}

type rowVerdict struct {
	decide.Verdict
	id, lane, recorder int64
	isSiblings         bool
}

func (v rowVerdict) endsRow() bool { return v.Action == decide.Retire || v.Action == decide.Reject }

func (s *sqliteSpool) readLease(db *database, token string) (rows leasedRows, found bool) {
	var ids []byte
	if db.row("SELECT lane, event_ids FROM leases WHERE "+isLiveLease+" AND token = ?2", s.nowMs(), token)(&rows.lane, &ids) {
		db.err = json.Unmarshal(ids, &rows.ids)
	}
	return rows, len(rows.ids) > 0
}

func (s *sqliteSpool) Renew(lease *nexus.Lease) error {
	return s.file.use(func(db *database) {
		db.write(func() {
			db.exec("UPDATE leases SET expires_at = ?1 + ?2 WHERE token = ?3 AND "+isLiveLease, s.nowMs(), protocol.LeaseDuration.Milliseconds(), lease.Token)
		})
		if db.forgiveFullDisk() {
			if rows, found := s.readLease(db, lease.Token); found {
				s.leasedInMemory[lease.Token] = rows
			}
		}
	})
}

func (s *sqliteSpool) Settle(lease *nexus.Lease, verdicts []nexus.Verdict) (held bool, err error) {
	decided := make([]decide.Verdict, len(verdicts))
	for i, verdict := range verdicts {
		decided[i] = decide.Verdict{Action: verdict.Action, ErrorCode: verdict.ErrorCode}
	}
	return s.SettleDecided(lease, decided)
}

func (s *sqliteSpool) SettleDecided(lease *nexus.Lease, verdicts []decide.Verdict) (held bool, err error) {
	err = s.file.use(func(db *database) {
		var rows []rowVerdict
		leased, inMemory := s.leasedInMemory[lease.Token]
		if held = inMemory; inMemory {
			rows = s.verdictsFor(db, leased, verdicts)
		} else {
			db.write(func() {
				if leased, held = s.readLease(db, lease.Token); held {
					rows = s.verdictsFor(db, leased, verdicts)
					db.exec("DELETE FROM leases WHERE token = ?", lease.Token)
					s.writeVerdicts(db, rows)
				}
			})
			inMemory = db.forgiveFullDisk()
		}
		if db.err != nil {
			return
		}
		delete(s.leasedInMemory, lease.Token)
		for _, row := range rows {
			if m := s.recorders.withID(row.recorder); m != nil && row.endsRow() {
				m.outstanding--
			}
			if inMemory && row.endsRow() {
				s.unsaved[row.id] = row
			}
		}
	})
	return held && err == nil, err
}

// verdictsFor leaves out a row that was purged meanwhile.
func (s *sqliteSpool) verdictsFor(db *database, leased leasedRows, verdicts []decide.Verdict) (rows []rowVerdict) {
	var at int
	var recorder int64
	var recorders []int64
	db.each(`SELECT key, CAST(coalesce(recorder, 0) AS INTEGER) FROM json_each(?) CROSS JOIN events ON events.id = value`, jsonList(leased.ids))(func() bool {
		rows = append(rows, rowVerdict{Verdict: verdicts[at], id: leased.ids[at], lane: leased.lane, recorder: recorder})
		recorders = append(recorders, recorder)
		return true
	}, &at, &recorder)
	siblings := s.recorders.siblingsAmong(db, recorders)
	for i := range rows {
		rows[i].isSiblings = slices.Contains(siblings, rows[i].recorder)
	}
	return rows
}

func (s *sqliteSpool) writeVerdicts(db *database, rows []rowVerdict) {
	var retired, lanes []int64
	for _, row := range rows {
		switch row.Action {
		case decide.Retire:
			retired, lanes = append(retired, row.id), append(lanes, row.lane)
			if row.Duplicate && row.isSiblings {
				db.exec("UPDATE recorders SET duplicates = duplicates + 1 WHERE id = ?", row.recorder)
			}
		case decide.Reject:
			db.exec("UPDATE events SET available_at = NULL, error_code = ?, recorder = iif(?, recorder, NULL) WHERE id = ?", row.ErrorCode, row.isSiblings, row.id)
		case decide.Defer:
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
