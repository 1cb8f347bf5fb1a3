package spool

import (
	"cmp"
	"os"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// savedAtOnce is so few verdicts that their pages fit in what little of the log can be written again.
const savedAtOnce = 10

// Upkeep never warns of an outdated SQLite: go.mod requires one without the WAL-reset bug.
func (s *sqliteSpool) Upkeep() (warnings []*nexus.APIError, err error) {
	if err := s.file.ifOpen(s.replaceIfLost); err != nil {
		return nil, err
	}
	s.saveVerdicts()
	joinErr := s.file.ifOpen(s.recorders.joinAgain)
	logErr := s.file.ifOpen(func(db *database) {
		warnings, s.warnings = append(warnings, s.warnings...), nil
		s.emptyIdleLog(db)
	})
	return warnings, cmp.Or(unlessPassing(joinErr), unlessPassing(logErr))
}

// emptyIdleLog is needed because delivered bodies can be read back from the log until it is emptied.
func (s *sqliteSpool) emptyIdleLog(db *database) {
	now := activity{others: db.version()}
	db.row("SELECT total_changes()")(&now.own)
	if log, err := os.Stat(db.realPath + "-wal"); err == nil && log.Size() > 0 && now == s.lastActivity {
		db.exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	s.lastActivity = now
}

// activity changes with every write to the file.
type activity struct {
	others version
	own    int64
}

// saveVerdicts writes what a full disk kept in memory, until a write fails.
func (s *sqliteSpool) saveVerdicts() {
	for more, first := true, true; more; first = false {
		more = false
		_ = s.file.ifOpen(func(db *database) { // What fails stays unsaved, for the next try.
			var rows []rowVerdict
			for _, row := range s.unsaved {
				if rows = append(rows, row); len(rows) == savedAtOnce {
					break
				}
			}
			if len(rows) == 0 {
				return
			}
			if first {
				db.restartLog()
			}
			db.write(func() { s.writeVerdicts(db, rows) })
			if more = db.err == nil; more {
				for _, row := range rows {
					delete(s.unsaved, row.id)
				}
			}
		})
	}
}
