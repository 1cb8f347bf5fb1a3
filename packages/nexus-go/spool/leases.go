package spool

import (
	"fmt"
	"slices"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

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
