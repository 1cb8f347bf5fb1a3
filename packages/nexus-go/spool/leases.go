package spool

import (
	"fmt"
	"slices"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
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
	decide.Verdict
	id, lane, recorder int64
	isSiblings         bool
}

func (v rowVerdict) endsRow() bool { return v.Action == decide.Retire || v.Action == decide.Reject }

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
	decided := make([]decide.Verdict, len(verdicts))
	for i, verdict := range verdicts {
		decided[i] = decide.Verdict{Action: verdict.Action, ErrorCode: verdict.ErrorCode}
	}
	return s.SettleDecided(lease, decided)
}

// settlement is the end of one lease, on its way into the file.
type settlement struct {
	token    string
	verdicts []decide.Verdict
	rows     []rowVerdict
	// held tells whether the lease had not expired.
	held     bool
	isShared chan bool
}

func (s *sqliteSpool) SettleDecided(lease *nexus.Lease, verdicts []decide.Verdict) (held bool, err error) {
	settling := &settlement{token: lease.Token, verdicts: verdicts, isShared: make(chan bool, 1)}
	if s.shareCommit(settling) {
		return settling.held, nil
	}
	err = s.file.use(func(db *database) {
		leased := s.leases[lease.Token]
		if settling.held = leased != nil; !settling.held {
			return
		}
		if !leased.inMemory {
			db.write(func() { s.writeSettlement(db, settling) })
		}
		inMemory := leased.inMemory || db.forgiveFullDisk()
		if inMemory {
			settling.held, settling.rows = true, s.verdictsFor(db, leased, verdicts)
		}
		if db.err == nil {
			s.endLease(settling, inMemory)
		}
	})
	return settling.held && err == nil, err
}

// writeSettlement runs inside a transaction.
func (s *sqliteSpool) writeSettlement(db *database, settling *settlement) {
	leased := s.leases[settling.token]
	settling.held = leased != nil &&
		(db.exec("DELETE FROM leases WHERE "+isLiveLease+" AND token = ?2", s.nowMs(), settling.token) > 0 || leased.inMemory)
	if settling.held {
		settling.rows = s.verdictsFor(db, leased, settling.verdicts)
		s.writeVerdicts(db, settling.rows)
	}
}

// endLease is for a settlement that is committed, or that a full disk keeps in memory.
func (s *sqliteSpool) endLease(settling *settlement, inMemory bool) {
	if delete(s.leases, settling.token); !settling.held {
		return
	}
	for _, row := range settling.rows {
		if m := s.recorders.withID(row.recorder); m != nil && row.endsRow() {
			m.outstanding--
		}
		if inMemory && row.endsRow() {
			s.unsaved[row.id] = row
		}
	}
}

func (s *sqliteSpool) verdictsFor(db *database, leased *heldLease, verdicts []decide.Verdict) []rowVerdict {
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
