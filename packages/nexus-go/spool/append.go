package spool

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"runtime"
	"slices"
	"strings"
	"sync"

	sqlite3 "modernc.org/sqlite/lib"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// maxGroupBytes keeps a commit short. On a busy machine, a long one would pass for a stuck spool.
const maxGroupBytes = 4 << 20

// appendGroup is the appends that share one commit.
type appendGroup struct {
	appends []*pendingAppend
	bytes   int
	done    chan struct{}
	// asleep counts the goroutines that have yet to see done.
	asleep *sync.WaitGroup
}

// Append shares a commit among the goroutines that wait together, since a commit costs as much as
// many rows. The first of them waits for the file's turn, and writes for all.
func (s *sqliteSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	checksum := checksumOf(lane.OperationID, lane.CustomerAccountID, row)
	return s.file.patiently(lockTimeout, func() error {
		own := &pendingAppend{lane: lane, row: row, checksum: checksum}
		s.mu.Lock()
		isFirst := s.gathering == nil || s.gathering.bytes >= maxGroupBytes
		if isFirst {
			s.gathering = &appendGroup{done: make(chan struct{}), asleep: new(sync.WaitGroup)}
		}
		group := s.gathering
		group.appends = append(group.appends, own)
		group.bytes += len(row.Item)
		group.asleep.Add(1)
		s.mu.Unlock()
		if isFirst {
			s.commit(group)
		}
		<-group.done
		group.asleep.Done()
		return own.err
	})
}

func (s *sqliteSpool) commit(group *appendGroup) {
	defer close(group.done)
	if last := s.lastShared.Load(); last != nil {
		// The goroutines that the last commit released are about to append again, and can then join.
		last.Wait()
		runtime.Gosched()
	}
	s.file.turn <- struct{}{}
	defer s.file.endTurn()
	s.mu.Lock()
	if s.gathering == group {
		s.gathering = nil
	}
	s.mu.Unlock()
	if s.lastShared.Store(nil); len(group.appends) > 1 {
		s.lastShared.Store(group.asleep)
	}
	err := s.file.inTurn(func(db *database) {
		if s.isLost {
			db.err = &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Message: s.file.path + " was deleted, and cannot be made again"}
		}
		for _, pending := range group.appends {
			pending.member = s.recorders.join(db, pending.lane.Destination)
		}
		db.write(func() { s.appendRows(db, group.appends) })
	})
	for _, pending := range group.appends {
		if pending.err = cmp.Or(err, pending.err); pending.err == nil && pending.isNew && pending.member != nil {
			pending.member.outstanding++
		}
	}
}

type pendingAppend struct {
	lane     nexus.Lane
	row      nexus.SpoolRow
	checksum int64
	member   *member
	isNew    bool
	err      error
}

func checksumOf(operationID, customer string, row nexus.SpoolRow) int64 {
	names := crc32.ChecksumIEEE([]byte(operationID + "\n" + customer + "\n" + row.EventKey + "\n"))
	return int64(crc32.Update(names, crc32.IEEETable, row.Item))
}

// findLane gives 0 if there is none.
func findLane(db *database, lane nexus.Lane) (id int64) {
	db.row("SELECT coalesce(min(id), 0) FROM lanes WHERE operation_id = ? AND customer_account_id = ? AND destination = ?",
		lane.OperationID, lane.CustomerAccountID, lane.Destination)(&id)
	return id
}

func addLane(db *database, lane nexus.Lane) (id int64) {
	db.row("INSERT INTO lanes (operation_id, customer_account_id, destination) VALUES (?, ?, ?) RETURNING id",
		lane.OperationID, lane.CustomerAccountID, lane.Destination)(&id)
	return id
}

// rowsAtOnce share one statement, and with it the cost of its journal and its call. More gain little.
const rowsAtOnce = 16

const insertRow, rowValues = "INSERT INTO events (lane, event_key, item, checksum, recorded_at, recorder) VALUES ", "(?, ?, ?, ?, ?, ?)"

// rowWriter inserts rows inside one transaction.
type rowWriter struct {
	db             *database
	used, maxBytes int64
	nowMs          int64
	laneIDs        map[nexus.Lane]int64
}

func (s *sqliteSpool) appendRows(db *database, group []*pendingAppend) {
	var used int64
	db.row("SELECT bytes FROM usage")(&used)
	w := rowWriter{db, used, s.maxBytes, s.nowMs(), map[nexus.Lane]int64{}}
	for some := range slices.Chunk(group, rowsAtOnce) {
		if len(some) > 1 && w.insert(some...) {
			continue
		}
		for _, pending := range some {
			if !w.insert(pending) {
				pending.err = w.refusalOf(pending)
			}
		}
	}
}

// insert stores all of the rows, or none if they do not fit or a key is held.
func (w *rowWriter) insert(rows ...*pendingAppend) bool {
	used := w.used
	for _, pending := range rows {
		used += int64(len(pending.row.Item))
	}
	if used > w.maxBytes {
		return false
	}
	values := make([]any, 0, 6*len(rows))
	for _, pending := range rows {
		var recorder any
		if pending.member != nil {
			recorder = pending.member.id
		}
		values = append(values, w.laneID(pending.lane), pending.row.EventKey, pending.row.Item, pending.checksum, w.nowMs, recorder)
	}
	w.db.exec(insertRow+rowValues+strings.Repeat(", "+rowValues, len(rows)-1), values...)
	if resultCode(w.db.err) == sqlite3.SQLITE_CONSTRAINT_UNIQUE {
		w.db.err = nil
		return false
	}
	w.used = used
	for _, pending := range rows {
		pending.isNew = true
	}
	return true
}

func (w *rowWriter) laneID(lane nexus.Lane) int64 {
	id := w.laneIDs[lane]
	if id == 0 {
		if id = findLane(w.db, lane); id == 0 {
			id = addLane(w.db, lane)
		}
		w.laneIDs[lane] = id
	}
	return id
}

// refusalOf gives nil for a row that the spool holds already.
func (w *rowWriter) refusalOf(pending *pendingAppend) error {
	var held []byte
	switch {
	case !w.db.row("SELECT item FROM events WHERE lane = ? AND event_key = ?", findLane(w.db, pending.lane), pending.row.EventKey)(&held):
		return &nexus.APIError{Code: nexus.CodeSpoolFull, Message: fmt.Sprintf("the event would take the spool over %d bytes", w.maxBytes)}
	case !bytes.Equal(held, pending.row.Item):
		return &nexus.APIError{Code: nexus.CodeIdempotencyConflict, Message: "the spool holds other bytes under that event key"}
	}
	return nil
}
