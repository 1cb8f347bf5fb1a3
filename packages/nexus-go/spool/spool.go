// Package spool keeps a recorder's events in a SQLite file until the server has acknowledged them.
//
// The format is the same in every SDK, so any of them, or the nexus spool command, drains any file.
// Several processes may share one. Never open or copy a live spool other than through SQLite:
// closing any other handle to the file drops the process's locks, and rows can then be lost.
package spool

import (
	"path/filepath"
	"sync"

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
	// lastLane is used only by the holder of the file's turn.
	lastLane int64

	mu      sync.Mutex
	waiting []*pendingAppend
}

// Open opens the spool at path, and makes it, private to its owner, if it is missing. A file that is
// damaged, or of a newer format, is refused and left as it is.
func Open(path string, options ...Option) (nexus.Spool, error) {
	// Fixed now, in case the process changes its directory before a reopening.
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, spoolError(err, path)
	}
	s := &sqliteSpool{file: file{path: absolute, turn: make(chan struct{}, 1)}, maxBytes: defaultMaxBytes}
	for _, option := range options {
		option(s)
	}
	if path == "" || s.maxBytes < 1 {
		return nil, &nexus.APIError{Code: nexus.CodeConfigInvalid, Message: "a spool needs a path, and a cap of at least one byte"}
	}
	if err := s.file.read(func(*database) {}); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *sqliteSpool) Attach(destination string, adopt bool) error {
	return s.file.write(func(db *database) {
		db.exec("UPDATE lanes SET destination = ? WHERE destination = '' OR ?", destination, adopt)
	})
}

func (s *sqliteSpool) Mark() (mark int64, err error) {
	err = s.file.read(func(db *database) {
		db.row("SELECT coalesce(max(id), 0) FROM events")(&mark)
	})
	return mark, err
}

func (s *sqliteSpool) HasPending(destination string, mark int64) (pending bool, err error) {
	err = s.file.read(func(db *database) {
		// CROSS JOIN holds the planner to the index, so that it reads no bodies.
		pending = db.row(`SELECT 1 FROM lanes CROSS JOIN events INDEXED BY events_by_turn ON lane = lanes.id
			WHERE destination = ? AND available_at IS NOT NULL AND events.id <= ? LIMIT 1`, destination, mark)(new(int))
	})
	return pending, err
}

func (s *sqliteSpool) Counts(destination string) (pending, foreign int, err error) {
	err = s.file.read(func(db *database) {
		db.row(`SELECT count(*) FILTER (WHERE destination = ?1), count(*) FILTER (WHERE destination <> ?1)
			FROM lanes CROSS JOIN events ON lane = lanes.id WHERE available_at IS NOT NULL`, destination)(&pending, &foreign)
	})
	return pending, foreign, err
}

func (s *sqliteSpool) Close() error { return s.file.close() }
