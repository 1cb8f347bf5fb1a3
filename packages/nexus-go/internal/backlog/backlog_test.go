package backlog_test

import (
	"testing"

	"github.com/rainlib/nexus/packages/nexus-go/internal/backlog"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestAStuckBacklogRefusesPastItsLimitAndRecovers(t *testing.T) {
	var b backlog.Backlog
	var line backlog.Line
	var stored []int
	unlocked := make(chan struct{})
	write := func(n int) bool {
		return b.Run(&line, backlog.MaxBytes/3, func() { <-unlocked; stored = append(stored, n) }, func() {})
	}
	nt.Equal(t, []bool{write(1), write(2), write(3)}, []bool{true, true, false})
	close(unlocked)
	nt.Check(b.Wait(t.Context()))
	nt.Equal(t, write(4), true)
	line.Wait()
	nt.Equal(t, stored, []int{1, 2, 4})
}
