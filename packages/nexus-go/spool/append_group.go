package spool

import (
	"cmp"
	"runtime"
	"sync"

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
