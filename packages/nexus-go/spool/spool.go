// Package spool keeps a recorder's events in a SQLite file until the server has acknowledged them.
//
// The format is the same in every SDK, so any of them, or the nexus spool command, drains any file.
// Several processes may share one. Never open or copy a live spool other than through SQLite:
// closing any other handle to the file drops the process's locks, and rows can then be lost.
package spool

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// defaultMaxBytes is days of outage for most applications, and little of most disks.
const defaultMaxBytes = 1 << 30

// An Option configures [Open].
type Option func(*sqliteSpool)

// WithMaxBytes caps the bytes of all items, those set aside included. The default is 1 GiB.
func WithMaxBytes(maxBytes int64) Option { return func(s *sqliteSpool) { s.maxBytes = maxBytes } }

// WithFsync waits for the disk on every commit, so that events survive a power loss as well as the
// end of the process.
func WithFsync() Option { return func(s *sqliteSpool) { s.file.fsync = true } }

type sqliteSpool struct {
	file     file
	maxBytes int64
	now      func() time.Time

	// The file's turn guards these.
	lastLane  int64
	recorders recorders
	// isLost is set while the files are deleted, and their rows are not yet in a new one.
	isLost       bool
	lastActivity activity
	warnings     []*nexus.APIError
	leases       map[string]*heldLease
	// settledInMemory has the verdicts that a full disk kept out of the file, by the IDs of their rows.
	settledInMemory map[int64]rowVerdict

	mu        sync.Mutex
	gathering *appendGroup
	// lastShared waits for the goroutines of the last commit, if it held more than one append.
	lastShared atomic.Pointer[sync.WaitGroup]
}

// Open opens the spool at path, and makes it, private to its owner, if it is missing. A file that is
// damaged, or of a newer format, is refused and left as it is.
func Open(path string, options ...Option) (nexus.Spool, error) {
	// Fixed now, in case the process changes its directory before a reopening.
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, spoolError(err, path)
	}
	s := &sqliteSpool{
		file: file{path: absolute, turn: make(chan struct{}, 1)}, maxBytes: defaultMaxBytes, now: time.Now,
		recorders: recorders{}, leases: map[string]*heldLease{}, settledInMemory: map[int64]rowVerdict{},
	}
	for _, option := range options {
		option(s)
	}
	if path == "" || s.maxBytes < 1 {
		return nil, &nexus.APIError{Code: nexus.CodeConfigInvalid, Message: "a spool needs a path, and a cap of at least one byte"}
	}
	if err := s.file.use(func(*database) {}); err != nil {
		return nil, err
	}
	return s, nil
}

// UseClock is for the vectors.
func (s *sqliteSpool) UseClock(now func() time.Time) { s.now = now }

func (s *sqliteSpool) nowMs() int64 { return s.now().UnixMilli() }

func (*sqliteSpool) Durable() bool { return true }

func (s *sqliteSpool) Attach(destination string, adopt bool) error {
	return s.file.use(func(db *database) {
		db.write(func() {
			db.exec("UPDATE lanes SET destination = ?1 WHERE destination = '' OR ?2 AND destination NOT IN (SELECT value FROM json_each(?3))",
				destination, adopt, jsonList(append(liveDestinations(db), destination)))
		})
		if db.err == nil {
			// Delivery needs neither of these, and is what frees a full disk.
			db.write(func() { forgetTheDead(db) })
			s.recorders.join(db, destination)
			db.forgiveFullDisk()
		}
	})
}

func (s *sqliteSpool) AdoptFrom(destination, former string) error {
	return s.file.use(func(db *database) {
		db.exec("UPDATE lanes SET destination = ? WHERE destination = ?", destination, former)
	})
}

func (s *sqliteSpool) Mark() (mark int64, err error) {
	err = s.file.use(func(db *database) { db.row("SELECT coalesce(max(id), 0) FROM events")(&mark) })
	return mark, err
}

func (s *sqliteSpool) WaitOnlyUntil(done <-chan struct{}) { s.file.giveUp.Store(&done) }

func (s *sqliteSpool) Close() error {
	defer s.file.giveUp.Store(nil)
	// If the rows cannot move, the connection stays open: it is all that holds them. Without any, a
	// folder that the application has removed is not made again.
	if err := s.file.ifOpen(func(db *database) {
		if db.row("SELECT 1 FROM events LIMIT 1")(new(int)) || db.takeError() != nil {
			s.replaceIfLost(db)
		}
	}); err != nil {
		return err
	}
	s.writeVerdictsFromMemory()
	return s.file.ifOpen(func(db *database) {
		s.recorders.leave(db, true)
		// A process that is still using the file will do it when it closes. On a full disk the rows
		// stay in the WAL, where the next opening finds them. So a failure here is none of ours.
		db.exec("PRAGMA wal_checkpoint(TRUNCATE)")
		s.file.db, s.isLost, db.err = nil, false, db.close()
	})
}

// OpenDefault opens nexus/spool.db in the user's state directory. Give it to [nexus.WithSpool].
func OpenDefault() (nexus.Spool, error) {
	state, err := stateDirectory()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(state, "nexus")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return Open(filepath.Join(folder, "spool.db"))
}

func stateDirectory() (string, error) {
	for _, name := range []string{"XDG_STATE_HOME", "LOCALAPPDATA"} {
		if path := os.Getenv(name); filepath.IsAbs(path) {
			return path, nil
		}
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}
