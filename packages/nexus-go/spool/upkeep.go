package spool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"syscall"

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

// openFiles has the three files of a connection, by their paths.
type openFiles map[string]fs.FileInfo

func filesAt(realPath string) openFiles {
	files := openFiles{}
	for _, path := range []string{realPath, realPath + "-wal", realPath + "-shm"} {
		if info, err := os.Stat(path); err == nil {
			// Windows looks a file's identity up at the first comparison, which must be now.
			os.SameFile(info, info)
			files[path] = info
		}
	}
	return files
}

// remaining gives the paths that still lead to the same files.
func (files openFiles) remaining() (paths []string) {
	for path, opened := range files {
		info, err := os.Stat(path)
		isGone := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
		// After any other failure, as in a process that has given up its privileges, it is taken to be there.
		if !isGone && (err != nil || os.SameFile(opened, info)) {
			paths = append(paths, path)
		}
	}
	return paths
}

// replaceIfLost moves the rows to a new file, if any of the old ones was deleted.
func (s *sqliteSpool) replaceIfLost(old *database) {
	remaining := old.files.remaining()
	if s.isLost = len(remaining) < len(old.files); !s.isLost {
		return
	}
	for _, path := range remaining {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			old.err = err
			return
		}
	}
	fresh, err := openDatabase(s.file.path, s.file.fsync)
	if old.err = err; err != nil {
		return
	}
	if fresh.write(func() { moveRows(old, fresh) }); fresh.err != nil {
		old.err, _ = fresh.err, fresh.close()
		return
	}
	s.recorders.leave(old, false)
	clear(s.settledInMemory)
	clear(s.leases)
	message := s.file.path + " was deleted or replaced; the events that could still be read are in a new file there"
	s.warnings = append(s.warnings, &nexus.APIError{Code: nexus.CodeSpoolReplaced, Message: message})
	s.file.db, s.isLost = fresh, false
	_ = old.close() // Nothing in it is needed any more.
}

func moveRows(old, fresh *database) {
	var lane nexus.Lane
	var key, item, availableAt, deferrals, errorCode, checksum, recordedAt, recorder any
	insertInto := func(laneID int64) bool {
		return fresh.exec(`INSERT OR IGNORE INTO events (lane, event_key, item, available_at, deferrals, error_code, checksum, recorded_at, recorder)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, laneID, key, item, availableAt, deferrals, errorCode, checksum, recordedAt, recorder) > 0
	}
	old.each(`SELECT operation_id, customer_account_id, destination, event_key, item, available_at, deferrals, error_code, checksum, recorded_at, recorder
		FROM events CROSS JOIN lanes ON lanes.id = lane ORDER BY events.id`)(func() bool {
		// Each process that had the old file open brings the same rows.
		if fresh.row(`SELECT 1 FROM lanes CROSS JOIN events ON lanes.id = lane
			WHERE operation_id = ? AND customer_account_id = ? AND destination = ? AND event_key = ? AND item = ?`,
			lane.OperationID, lane.CustomerAccountID, lane.Destination, key, item)(new(int)) {
			return true
		}
		// Adopted lanes may hold other bytes under the same key.
		if laneID := findLane(fresh, lane); laneID == 0 || !insertInto(laneID) {
			insertInto(addLane(fresh, lane))
		}
		return fresh.err == nil
	}, &lane.OperationID, &lane.CustomerAccountID, &lane.Destination, &key, &item, &availableAt, &deferrals, &errorCode, &checksum, &recordedAt, &recorder)
	// What the old connection cannot read is lost, and must not keep the rest from moving.
	_ = old.takeError()
}
