package spool

import (
	"errors"
	"fmt"
	"sync/atomic"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

const (
	// lockTimeout is long because commits take milliseconds: a lock held this long has a stuck owner.
	lockTimeout = 10 * time.Second
	// briefWait is for a step that a flush waits on, and that can as well be done later.
	briefWait                = 250 * time.Millisecond
	firstPause, longestPause = 500 * time.Microsecond, 20 * time.Millisecond
)

// file is a connection that opens when it is needed, serves one goroutine at a time, and fails with
// the SDK's errors.
type file struct {
	path  string
	fsync bool
	// giveUp, once it is closed, ends every wait for another process.
	giveUp atomic.Pointer[<-chan struct{}]
	// turn is a lock that serves in order, so that appends cannot keep the sender out. It guards the rest, and the spool's own state.
	turn chan struct{}
	db   *database
}

func (f *file) endTurn() { <-f.turn }

// patiently tries again while another process holds the lock. The waiting is done here and not in
// SQLite, so that other goroutines can read meanwhile.
func (f *file) patiently(wait time.Duration, try func() error) error {
	var giveUp <-chan struct{}
	for deadline, pause := time.Now().Add(wait), firstPause; ; pause = min(2*pause, longestPause) {
		err := try()
		if !hasCode(err, sqlite3.SQLITE_BUSY) || time.Now().After(deadline) {
			return err
		}
		if given := f.giveUp.Load(); given != nil {
			giveUp = *given
		}
		select {
		case <-giveUp:
			return err
		case <-time.After(pause):
		}
	}
}

func (f *file) use(work func(*database)) error {
	return f.patiently(lockTimeout, func() error {
		f.turn <- struct{}{}
		defer f.endTurn()
		return f.inTurn(work)
	})
}

// ifOpen is for upkeep, which neither opens a closed file nor waits long.
func (f *file) ifOpen(work func(*database)) error {
	return f.patiently(briefWait, func() error {
		f.turn <- struct{}{}
		defer f.endTurn()
		if f.db == nil {
			return nil
		}
		return f.inTurn(work)
	})
}

func (f *file) inTurn(work func(*database)) (err error) {
	if f.db == nil {
		if f.db, err = openDatabase(f.path, f.fsync); err != nil {
			return spoolError(err, f.path)
		}
	}
	db := f.db
	work(db)
	if err = db.takeError(); isFull(err) {
		db.restartLog()
	}
	return spoolError(err, f.path)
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
	case isFull(err):
		return &nexus.APIError{Code: nexus.CodeSpoolFull, Message: "the disk that holds " + path + " is full", Err: err}
	}
	return &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Message: fmt.Sprintf("%s cannot be used: %v", path, err), Retryable: hasCode(err, sqlite3.SQLITE_BUSY), Err: err}
}

func hasCode(err error, primary int) bool { return err != nil && resultCode(err)&0xff == primary }

func isFull(err error) bool {
	return err != nil && (hasCode(err, sqlite3.SQLITE_FULL) || resultCode(err) == sqlite3.SQLITE_IOERR_SHMSIZE ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT))
}

// unlessPassing drops the failure of a step that can be done later, when the lock or the disk is free.
func unlessPassing(err error) error {
	if isFull(err) || hasCode(err, sqlite3.SQLITE_BUSY) {
		return nil
	}
	return err
}
