package testkit

import (
	"strings"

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
	lease := Must(spool.Claim(Here.Destination, func(string) int { return limit }, 4_000_000))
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
	counts := Must(spool.Counts(Here.Destination))
	return [2]int{counts.Pending, counts.Foreign}
}
