package nexus

import (
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// fullSpool adds the optional steps of conformance/spool/README.md, which the built-in spools have.
// In a lease of theirs, a damaged row has no Item.
type fullSpool interface {
	Spool
	// AdoptFrom gives the destination to the rows of one former destination.
	AdoptFrom(destination, former string) error
	// ClaimUpTo is Claim with a bound on bytes. siblings, unless it is nil, marks each row that
	// another live recorder appended, and counts.
	ClaimUpTo(destination string, limitFor func(string) int, maxBytes int) (lease *Lease, siblings []bool, err error)
	// SettleDecided is Settle with verdicts that tell duplicates apart.
	SettleDecided(lease *Lease, verdicts []decide.Verdict) (held bool, err error)
	// OldestPending gives when the first of the recorder's own pending rows was appended, or zero.
	OldestPending(destination string) (time.Time, error)
	// Collect gives what other senders have done since the last call.
	Collect(destination string) (protocol.SettledElsewhere, error)
	// Upkeep looks after the store, and gives the warnings that have gathered.
	Upkeep() (warnings []*APIError, err error)
	// WaitOnlyUntil makes steps stop waiting for a lock once done is closed. It holds until Close.
	WaitOnlyUntil(done <-chan struct{})
}

func withAllSteps(spool Spool) fullSpool {
	if full, has := spool.(fullSpool); has {
		return full
	}
	return plainSpool{Spool: spool}
}

// unshared has the steps that do nothing in a store that no other process uses.
type unshared struct{}

func (unshared) Collect(string) (none protocol.SettledElsewhere, err error) { return none, nil }
func (unshared) Upkeep() ([]*APIError, error)                               { return nil, nil }
func (unshared) WaitOnlyUntil(<-chan struct{})                              {}

// plainSpool stands in for the steps that a spool of the application's own lacks.
type plainSpool struct {
	Spool
	unshared
}

func (plainSpool) AdoptFrom(string, string) error {
	return invalidConfig("WithAdoptFrom needs a spool from spool.Open or NewMemorySpool")
}

func (s plainSpool) ClaimUpTo(destination string, limitFor func(string) int, _ int) (*Lease, []bool, error) {
	lease, err := s.Claim(destination, limitFor)
	return lease, nil, err
}

func (s plainSpool) SettleDecided(lease *Lease, verdicts []decide.Verdict) (bool, error) {
	return s.Settle(lease, publicVerdicts(verdicts))
}

func (plainSpool) OldestPending(string) (unknown time.Time, err error) { return unknown, nil }

func publicVerdicts(decided []decide.Verdict) []Verdict {
	verdicts := make([]Verdict, len(decided))
	for i, verdict := range decided {
		verdicts[i] = Verdict{verdict.Action, verdict.ErrorCode}
	}
	return verdicts
}
