package spool

import (
	"errors"
	"fmt"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// file is a connection that opens when it is needed, serves one goroutine at a time, and fails with
// the SDK's errors.
type file struct {
	path  string
	fsync bool
	// turn is a lock that can be waited for in a select.
	turn chan struct{}
	db   *database
}

func (f *file) endTurn() { <-f.turn }

func (f *file) read(work func(*database)) error {
	f.turn <- struct{}{}
	defer f.endTurn()
	return f.inTurn(work)
}

func (f *file) write(work func(*database)) error { return f.read(atomically(work)) }

func atomically(work func(*database)) func(*database) {
	return func(db *database) { db.transact("BEGIN IMMEDIATE", work) }
}

func (f *file) inTurn(work func(*database)) (err error) {
	if f.db == nil {
		if f.db, err = openDatabase(f.path, f.fsync); err != nil {
			return spoolError(err, f.path)
		}
	}
	work(f.db)
	return spoolError(f.db.takeError(), f.path)
}

// close first empties the WAL, where delivered bodies could otherwise still be read.
func (f *file) close() error {
	f.turn <- struct{}{}
	defer f.endTurn()
	db := f.db
	if f.db = nil; db == nil {
		return nil
	}
	// A process that is still using the file will do it when it closes. On a full disk the rows
	// stay in the WAL, where the next opening finds them. So a failure here is none of ours.
	db.exec("PRAGMA busy_timeout = 0")
	db.exec("PRAGMA wal_checkpoint(TRUNCATE)")
	return spoolError(db.close(), f.path)
}

func damaged(path string) *nexus.APIError {
	return &nexus.APIError{Code: nexus.CodeSpoolDamaged, Message: path + " is damaged or not a spool; it was left as it is"}
}

// resultCode gives SQLite's extended code, whose low byte is the primary one, or 0.
func resultCode(err error) int {
	if failure := (*sqlite.Error)(nil); errors.As(err, &failure) {
		return failure.Code()
	}
	return 0
}

// spoolError names the file and the cause. SQLite's messages never quote a bound value.
func spoolError(err error, path string) error {
	var own *nexus.APIError
	switch code := resultCode(err); {
	case err == nil || errors.As(err, &own):
		return err
	case code&0xff == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return damaged(path)
	case code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR_SHMSIZE || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return &nexus.APIError{Code: nexus.CodeSpoolFull, Message: "the disk that holds " + path + " is full", Err: err}
	}
	return &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Message: fmt.Sprintf("%s cannot be used: %v", path, err), Err: err}
}
