package testkit

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Here is the lane that Fill and Claim use.
var Here = nexus.Lane{Destination: "here", OperationID: "op"}

// Fill appends a row of that size for each key.
func Fill(spool nexus.Spool, lane nexus.Lane, size int, keys ...string) {
	for _, key := range keys {
		Check(spool.Append(lane, nexus.SpoolRow{EventKey: key, Item: []byte(strings.Repeat("x", size))}))
	}
}

// Claim leases up to limit rows for Here, and gives their keys with a space between them.
func Claim(spool nexus.Spool, limit int) (*nexus.Lease, string) {
	lease := Must(spool.Claim(Here.Destination, func(string) int { return limit }))
	var keys []string
	if lease != nil {
		for _, row := range lease.Rows {
			keys = append(keys, row.EventKey)
		}
	}
	return lease, strings.Join(keys, " ")
}

// Settle gives the rows these actions; the last one repeats.
func Settle(spool nexus.Spool, lease *nexus.Lease, actions ...string) (held bool) {
	verdicts := make([]nexus.Verdict, len(lease.Rows))
	for i := range verdicts {
		verdicts[i] = nexus.Verdict{Action: actions[min(i, len(actions)-1)], ErrorCode: "WHY"}
	}
	return Must(spool.Settle(lease, verdicts))
}

// Counts gives the pending and the foreign rows, as seen from Here.
func Counts(spool nexus.Spool) [2]int {
	pending, foreign, err := spool.Counts(Here.Destination)
	Check(err)
	return [2]int{pending, foreign}
}

func wantClaim(t *testing.T, spool nexus.Spool, limit int, want string) *nexus.Lease {
	t.Helper()
	lease, keys := Claim(spool, limit)
	Equal(t, keys, want)
	return lease
}

// contractCap has room for the largest case below.
const contractCap = 10_000_000

// SpoolContract holds a spool to the steps in conformance/spool/README.md.
func SpoolContract(t *testing.T, open func(t *testing.T, maxBytes int64) nexus.Spool) {
	for name, test := range spoolContract {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, contractCap))
		})
	}
}

var spoolContract = map[string]func(*testing.T, nexus.Spool){
	"the same bytes change nothing and other bytes conflict": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 3, "a", "a")
		WantCode(t, spool.Append(Here, nexus.SpoolRow{EventKey: "a", Item: []byte("y")}), nexus.CodeIdempotencyConflict)
		Equal(t, string(wantClaim(t, spool, 100, "a").Rows[0].Item), "xxx")
	},
	"the cap counts rows set aside and is freed by retiring": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, contractCap-10, "big")
		Fill(spool, Here, 10, "fits", "fits")
		Settle(spool, wantClaim(t, spool, 1, "big"), nexus.VerdictReject)
		WantCode(t, spool.Append(Here, nexus.SpoolRow{EventKey: "over", Item: []byte("y")}), nexus.CodeSpoolFull)
		Settle(spool, wantClaim(t, spool, 1, "fits"), nexus.VerdictRetire)
		Fill(spool, Here, 10, "next")
	},
	"leased rows go to nobody else and released rows keep their turn": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 1, "a", "b", "c", "d", "e")
		first, second := wantClaim(t, spool, 2, "a b"), wantClaim(t, spool, 2, "c d")
		Equal(t, Counts(spool), [2]int{5, 0})
		Settle(spool, second, nexus.VerdictRetire, nexus.VerdictRelease)
		Settle(spool, first, nexus.VerdictRelease)
		wantClaim(t, spool, 100, "a b d e")
		Equal(t, Settle(spool, first, nexus.VerdictRetire), false)
		Equal(t, Counts(spool), [2]int{4, 0})
	},
	"a deferred row waits and then goes behind newer rows": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 1, "a")
		lease, start := wantClaim(t, spool, 1, "a"), time.Now()
		Settle(spool, lease, nexus.VerdictDefer)
		Eventually(t, "the row to come due", func() bool { lease, _ = Claim(spool, 1); return lease != nil })
		Equal(t, time.Since(start) > 240*time.Millisecond, true)
		Settle(spool, lease, nexus.VerdictRelease)
		Fill(spool, Here, 1, "b")
		Settle(spool, wantClaim(t, spool, 100, "b a"), nexus.VerdictRetire)
		Equal(t, Counts(spool), [2]int{})
	},
	"a lease is bounded in bytes but has at least one row": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 4_000_001, "huge")
		Fill(spool, Here, 2_000_000, "a", "b")
		Fill(spool, Here, 1, "c")
		wantClaim(t, spool, 100, "huge")
		wantClaim(t, spool, 100, "a b")
	},
	"lanes take turns and a limit of zero passes over one": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 1, "a1", "a2")
		Fill(spool, nexus.Lane{Destination: "here", OperationID: "op", CustomerAccountID: "acme"}, 1, "b1", "b2")
		wantClaim(t, spool, 0, "")
		wantClaim(t, spool, 1, "a1")
		Equal(t, wantClaim(t, spool, 1, "b1").CustomerAccountID, "acme")
		wantClaim(t, spool, 1, "a2")
	},
	"rows for another destination move only when adopted": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, nexus.Lane{Destination: "elsewhere", OperationID: "op"}, 1, "theirs")
		Fill(spool, nexus.Lane{OperationID: "op"}, 1, "unowned")
		Check(spool.Attach("here", false))
		Equal(t, Counts(spool), [2]int{1, 1})
		wantClaim(t, spool, 100, "unowned")
		wantClaim(t, spool, 100, "")
		Check(spool.Attach("here", true))
		wantClaim(t, spool, 100, "theirs")
	},
	"a mark covers earlier rows only, even after the spool was empty": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 1, "a", "b")
		mark, lease := Must(spool.Mark()), wantClaim(t, spool, 100, "a b")
		Equal(t, Must(spool.HasPending("here", mark)), true)
		Equal(t, Must(spool.HasPending("elsewhere", mark)), false)
		Settle(spool, lease, nexus.VerdictReject, nexus.VerdictRetire)
		Fill(spool, Here, 1, "c")
		Equal(t, Must(spool.HasPending("here", mark)), false)
	},
	"a closed spool keeps its rows and opens again": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 1, "a")
		Check(spool.Close())
		Check(spool.Close())
		wantClaim(t, spool, 100, "a")
	},
	"goroutines that append together each get their own verdict": func(t *testing.T, spool nexus.Spool) {
		Fill(spool, Here, 2, "taken")
		var group sync.WaitGroup
		failed := make([]bool, 50)
		for i := range failed {
			group.Add(1)
			go func() {
				defer group.Done()
				key := []string{"taken", fmt.Sprint(i)}[i%2]
				failed[i] = spool.Append(Here, nexus.SpoolRow{EventKey: key, Item: []byte("x")}) != nil
			}()
		}
		group.Wait()
		Equal(t, failed, slices.Repeat([]bool{true, false}, 25))
		Equal(t, Counts(spool), [2]int{26, 0})
	},
}
