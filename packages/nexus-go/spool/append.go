package spool

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

type pendingAppend struct {
	lane     nexus.Lane
	row      nexus.SpoolRow
	checksum int64
	member   *member
	isNew    bool
	err      error
}

// appendGroup is the appends that share one commit.
type appendGroup struct {
	appends []*pendingAppend
	done    chan struct{}
}

// Append shares a commit among the goroutines that wait together, since a commit costs as much as
// many rows. The first of them waits for the file's turn, and writes for all.
func (s *sqliteSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	checksum := checksumOf(lane.OperationID, lane.CustomerAccountID, row)
	return s.file.patiently(lockTimeout, func() error {
		own := &pendingAppend{lane: lane, row: row, checksum: checksum}
		s.mu.Lock()
		isFirst := s.gathering == nil
		if isFirst {
			s.gathering = &appendGroup{done: make(chan struct{})}
		}
		group := s.gathering
		group.appends = append(group.appends, own)
		s.mu.Unlock()
		if isFirst {
			s.commit(group)
		}
		<-group.done
		return own.err
	})
}

func (s *sqliteSpool) commit(group *appendGroup) {
	defer close(group.done)
	runtime.Gosched()
	s.file.turn <- struct{}{}
	defer s.file.endTurn()
	s.mu.Lock()
	s.gathering = nil
	s.mu.Unlock()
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

func (s *sqliteSpool) appendRows(db *database, group []*pendingAppend) {
	var used int64
	db.row("SELECT bytes FROM usage")(&used)
	laneIDs, now := map[nexus.Lane]int64{}, s.nowMs()
	for _, pending := range group {
		lane, row := pending.lane, pending.row
		laneID, fits := laneIDs[lane], used+int64(len(row.Item)) <= s.maxBytes
		if laneID == 0 {
			if laneID = findLane(db, lane); laneID == 0 && fits {
				laneID = addLane(db, lane)
			}
			laneIDs[lane] = laneID
		}
		var recorder any
		if pending.member != nil {
			recorder = pending.member.id
		}
		if fits && db.exec("INSERT INTO events (lane, event_key, item, checksum, recorded_at, recorder) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
			laneID, row.EventKey, row.Item, pending.checksum, now, recorder) > 0 {
			used, pending.isNew = used+int64(len(row.Item)), true
			continue
		}
		var held []byte
		if !db.row("SELECT item FROM events WHERE lane = ? AND event_key = ?", laneID, row.EventKey)(&held) {
			pending.err = &nexus.APIError{Code: nexus.CodeSpoolFull, Message: fmt.Sprintf("the event would take the spool over %d bytes", s.maxBytes)}
		} else if !bytes.Equal(held, row.Item) {
			pending.err = &nexus.APIError{Code: nexus.CodeIdempotencyConflict, Message: "the spool holds other bytes under that event key"}
		}
	}
}
