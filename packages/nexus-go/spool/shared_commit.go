package spool

import (
	"cmp"
	"runtime"
	"sync"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// shareWait is how long a settlement waits for a commit before it asks again whether one is coming.
const shareWait = 2 * time.Millisecond

// appendGroup is the appends that share one commit.
type appendGroup struct {
	appends []*pendingAppend
	done    chan struct{}
	// asleep counts the goroutines that have yet to see done.
	asleep *sync.WaitGroup
}

// Append shares a commit among the goroutines that wait together, since a commit costs as much as
// many rows. The first of them waits for the file's turn, and writes for all.
func (s *sqliteSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	checksum := checksumOf(lane.OperationID, lane.CustomerAccountID, row)
	s.appending.Add(1)
	defer s.appending.Add(-1)
	return s.file.patiently(lockTimeout, func() error {
		own := &pendingAppend{lane: lane, row: row, checksum: checksum}
		s.mu.Lock()
		isFirst := s.gathering == nil
		if isFirst {
			s.gathering = &appendGroup{done: make(chan struct{}), asleep: new(sync.WaitGroup)}
		}
		group := s.gathering
		group.appends = append(group.appends, own)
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
	s.gathering = nil
	s.mu.Unlock()
	if s.lastShared.Store(nil); len(group.appends) > 1 {
		s.lastShared.Store(group.asleep)
	}
	settlements := s.waitingSettlements()
	err := s.file.inTurn(func(db *database) {
		if s.isLost {
			db.err = &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Message: s.file.path + " was deleted, and cannot be made again"}
		}
		for _, pending := range group.appends {
			pending.member = s.recorders.join(db, pending.lane.Destination)
		}
		db.write(func() {
			for _, settling := range settlements {
				s.writeSettlement(db, settling)
			}
			s.appendRows(db, group.appends)
		})
	})
	for _, pending := range group.appends {
		if pending.err = cmp.Or(err, pending.err); pending.err == nil && pending.isNew {
			s.noteAppended(pending)
		}
	}
	for _, settling := range settlements {
		if err == nil {
			s.endLease(settling, false)
		}
		settling.isShared <- err == nil
	}
}

func (s *sqliteSpool) waitingSettlements() (all []*settlement) {
	for {
		select {
		case settling := <-s.settlements:
			all = append(all, settling)
		default:
			return all
		}
	}
}

// shareCommit lets a busy spool's next commit settle a lease, and tells whether it did. The new rows
// then fill the pages that it freed, which would otherwise be written twice: zeroed, then filled.
func (s *sqliteSpool) shareCommit(settling *settlement) bool {
	for isBusy := s.lastShared.Load() != nil; isBusy; isBusy = s.appending.Load() > 0 {
		select {
		case s.settlements <- settling:
			return <-settling.isShared
		case <-time.After(shareWait):
		}
	}
	return false
}
