package protocol

import "time"

// Rules that the spool in memory and the one on disk share.
const (
	// MaxLeaseBytes leaves room for the envelope under the server's 4 MiB message.
	MaxLeaseBytes = 4_000_000
	// LeaseDuration is how long a dead sender's rows wait before another takes them.
	LeaseDuration = 5 * time.Second
	// A lease that ends beyond MaxLeaseAhead, or a wait beyond MaxDeferral, shows that the clock went back.
	MaxLeaseAhead = LeaseDuration + time.Second
	MaxDeferral   = time.Minute
)

// DeferFor gives the wait of a row that has been put off that often before.
func DeferFor(deferrals int) time.Duration {
	const first, doublingsToLongest = 250 * time.Millisecond, 8
	return min(MaxDeferral, first<<min(max(deferrals, 0), doublingsToLongest))
}
