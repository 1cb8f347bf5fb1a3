package spool

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"os"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"
)

// maxRecorderID is the largest that every language holds exactly.
const maxRecorderID = 1<<48 - 1

// member is a spool object's place in the file, for one destination.
type member struct {
	id int64
	// lock holds an empty file for as long as the recorder lives.
	lock *database
	// Whether it should have a row in the table recorders, and whether it has.
	wanted, listed bool
	// outstanding counts the rows that it inserted, and has neither settled nor heard of since.
	outstanding int
	collectedAt version
}

// recorders has a spool object's members, by destination.
type recorders map[string]*member

func lockPath(db *database, id int64) string { return fmt.Sprint(db.realPath, "-recorder-", id) }

// join gives nil for rows that have no destination yet.
func (r recorders) join(db *database, destination string) *member {
	m := r[destination]
	if m != nil && m.listed || destination == "" {
		return m
	}
	if m == nil {
		var random [8]byte
		rand.Read(random[:]) // It never fails.
		m = &member{id: 1 + int64(binary.BigEndian.Uint64(random[:])%maxRecorderID)}
		r[destination] = m
	}
	// In one transaction, so that no attach takes the new file for that of a dead recorder.
	db.write(func() {
		if m.lock == nil {
			m.lock, db.err = takeLock(db, m.id)
		}
		db.exec("INSERT OR IGNORE INTO recorders (id, destination) VALUES (?, ?)", m.id, destination)
	})
	m.wanted, m.listed = true, db.err == nil
	return m
}

// joinAgain finishes each join that a full disk put off, or that a new file has undone.
func (r recorders) joinAgain(db *database) {
	for destination, m := range r {
		if m.wanted {
			r.join(db, destination)
		}
	}
}

func takeLock(db *database, id int64) (*database, error) {
	path := lockPath(db, id)
	if err := cmp.Or(makeFolderFor(db.realPath), createPrivately(path)); err != nil {
		return nil, err
	}
	lock, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	lock.exec("PRAGMA journal_mode = MEMORY")
	if lock.exec("BEGIN EXCLUSIVE"); lock.err != nil {
		_ = lock.close() // The first failure is the one to tell.
		return nil, lock.err
	}
	return lock, nil
}

func (r recorders) leave(db *database, forGood bool) {
	for _, m := range r {
		if m.lock != nil {
			// Nothing was written, and a file that stays behind means nothing without its lock.
			_, _ = m.lock.close(), os.Remove(lockPath(db, m.id))
		}
		m.lock, m.listed, m.wanted = nil, false, m.wanted && !forGood
	}
}

func (r recorders) withID(id int64) *member {
	for _, m := range r {
		if m.id == id {
			return m
		}
	}
	return nil
}

func isLive(db *database, id int64) bool {
	probe, err := connect(lockPath(db, id), "ro")
	if err == nil {
		probe.exec("PRAGMA user_version")
		err, _ = probe.err, probe.close()
	}
	return hasCode(err, sqlite3.SQLITE_BUSY)
}

// siblingsAmong gives those of the recorders that are live, and are not this object.
func (r recorders) siblingsAmong(db *database, ids []int64) []int64 {
	distinct := slices.Compact(slices.Sorted(slices.Values(ids)))
	return slices.DeleteFunc(distinct, func(id int64) bool { return id == 0 || r.withID(id) != nil || !isLive(db, id) })
}

// liveDestinations gives those of the recorders that are running.
func liveDestinations(db *database) (live []string) {
	var id int64
	var destination string
	db.each("SELECT id, destination FROM recorders")(func() bool {
		if isLive(db, id) {
			live = append(live, destination)
		}
		return true
	}, &id, &destination)
	return live
}

func forgetTheDead(db *database) {
	for _, id := range db.ids("SELECT id FROM recorders") {
		if !isLive(db, id) {
			db.exec("DELETE FROM recorders WHERE id = ?", id)
			_ = os.Remove(lockPath(db, id)) // It is usually gone already.
		}
	}
}
