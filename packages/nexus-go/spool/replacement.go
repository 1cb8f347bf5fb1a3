package spool

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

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
