package spool

import (
	"sync/atomic"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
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
