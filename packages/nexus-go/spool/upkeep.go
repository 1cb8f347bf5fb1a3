package spool

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

const (
	// writtenAtOnce is so few verdicts that their pages fit in what little of the log can be written again.
	writtenAtOnce = 10
	// maxLogBytes is large because a checkpoint waits for the disk twice.
	maxLogBytes = 16 << 20
	// reserveBytes is what the file leaves free on its disk. Without room for the log, not even a delete can be written.
	reserveBytes = 64 << 20
)

// diskFree is a variable so that tests can have a small disk.
var diskFree = freeBytes

func (s *sqliteSpool) Upkeep() (warnings []*nexus.APIError, err error) {
	if err := s.file.ifOpen(s.replaceIfLost); err != nil {
		return nil, err
	}
	s.writeVerdictsFromMemory()
	joinErr := s.file.ifOpen(s.recorders.joinAgain)
	logErr := s.file.ifOpen(func(db *database) {
		warnings, s.warnings = append(warnings, s.warnings...), nil
		db.leaveRoom()
		s.emptyIdleLog(db)
	})
	return warnings, cmp.Or(unlessPassing(joinErr), unlessPassing(logErr))
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// leaveRoom stops the file from growing before the disk is so full that it could never shrink.
func (db *database) leaveRoom() {
	var pageBytes int64
	db.row("PRAGMA page_size")(&pageBytes)
	limit := func(pragma string, bytes int64) {
		if db.err == nil {
			// Not through exec, which would keep a statement for every number.
			_, db.err = db.conn.ExecContext(context.Background(), fmt.Sprint("PRAGMA ", pragma, " = ", min(max(1, bytes/pageBytes), math.MaxInt32)))
		}
	}
	reserve := int64(reserveBytes)
	if free, known := diskFree(db.realPath); known {
		room := free + sizeOf(db.realPath) + sizeOf(db.realPath+"-wal")
		reserve = min(reserve, room/2)
		limit("max_page_count", room-reserve)
	}
	limit("wal_autocheckpoint", min(maxLogBytes, reserve/4))
}

// emptyIdleLog is needed because delivered bodies can be read back from the log until it is emptied.
func (s *sqliteSpool) emptyIdleLog(db *database) {
	now := activity{others: db.version()}
	db.row("SELECT total_changes()")(&now.own)
	if sizeOf(db.realPath+"-wal") > 0 && now == s.lastActivity {
		db.exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	s.lastActivity = now
}

// activity changes with every write to the file.
type activity struct {
	others version
	own    int64
}

// writeVerdictsFromMemory writes what a full disk kept in memory, until a write fails.
func (s *sqliteSpool) writeVerdictsFromMemory() {
	for more, first := true, true; more; first = false {
		more = false
		_ = s.file.ifOpen(func(db *database) { // What fails stays in memory, for the next try.
			var rows []rowVerdict
			for _, row := range s.settledInMemory {
				if rows = append(rows, row); len(rows) == writtenAtOnce {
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
					delete(s.settledInMemory, row.id)
				}
			}
		})
	}
}
