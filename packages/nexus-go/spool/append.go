package spool

import (
	"bytes"
	"cmp"
	"fmt"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

type pendingAppend struct {
	lane nexus.Lane
	row  nexus.SpoolRow
	err  error
	done chan struct{}
}

// Append shares a commit among the goroutines that wait together, since a commit costs as much as
// many rows. Whichever gets the file's turn writes for all of them.
func (s *sqliteSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	own := &pendingAppend{lane: lane, row: row, done: make(chan struct{})}
	s.mu.Lock()
	s.waiting = append(s.waiting, own)
	s.mu.Unlock()
	select {
	case <-own.done:
	case s.file.turn <- struct{}{}:
		s.commitWaiting()
	}
	return own.err
}

func (s *sqliteSpool) commitWaiting() {
	defer s.file.endTurn()
	s.mu.Lock()
	group := s.waiting
	s.waiting = nil
	s.mu.Unlock()
	if len(group) == 0 {
		return
	}
	err := s.file.inTurn(atomically(func(db *database) { appendRows(db, group, s.maxBytes) }))
	for _, pending := range group {
		pending.err = cmp.Or(err, pending.err)
		close(pending.done)
	}
}

func appendRows(db *database, group []*pendingAppend, maxBytes int64) {
	var used int64
	db.row("SELECT bytes FROM usage")(&used)
	laneIDs := map[nexus.Lane]*int64{}
	for _, pending := range group {
		lane, row := pending.lane, pending.row
		laneID := laneIDs[lane]
		if laneID == nil {
			db.row("SELECT min(id) FROM lanes WHERE operation_id = ? AND customer_account_id = ? AND destination = ?",
				lane.OperationID, lane.CustomerAccountID, lane.Destination)(&laneID)
		}
		fits := used+int64(len(row.Item)) <= maxBytes
		if laneID == nil && fits {
			db.row("INSERT INTO lanes (operation_id, customer_account_id, destination) VALUES (?, ?, ?) RETURNING id",
				lane.OperationID, lane.CustomerAccountID, lane.Destination)(&laneID)
		}
		laneIDs[lane] = laneID
		if fits && db.exec("INSERT INTO events (lane, event_key, item) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", laneID, row.EventKey, row.Item) > 0 {
			used += int64(len(row.Item))
			continue
		}
		var held []byte
		if !db.row("SELECT item FROM events WHERE lane = ? AND event_key = ?", laneID, row.EventKey)(&held) {
			pending.err = &nexus.APIError{Code: nexus.CodeSpoolFull, Message: fmt.Sprintf("the event would take the spool over %d bytes", maxBytes)}
		} else if !bytes.Equal(held, row.Item) {
			pending.err = &nexus.APIError{Code: nexus.CodeIdempotencyConflict, Message: "the spool holds other bytes under that event key"}
		}
	}
}
