package decide

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

const (
	// forgetAfter is how long an operation must be quiet to count as finished, here or in another process.
	forgetAfter = 10 * time.Minute
	// How long a Close waits with no row acknowledged: while requests fail, and while none is answered.
	// Both are well inside the 30 s that Kubernetes gives a process to end.
	stalledFailing, stalledSilent = 2 * time.Second, 10 * time.Second
)

var untroubled = Operation{Limit: protocol.MaxBatchItems}

// Pace says how much a sender may send, and when. It is safe for concurrent use.
type Pace struct {
	mu          sync.Mutex
	destination Destination
	pausedUntil time.Time
	// troubled has only the operations that are not untroubled.
	troubled map[string]trouble
	// allowance is the most requests in flight for now.
	allowance int
	// What is in flight; flight is its bytes.
	requests, rows, flight int
	acknowledgedAt         time.Time
	lastBackedOff          bool
}

type trouble struct {
	Operation
	until time.Time
}

// NewPace gives the pace of a sender that has sent nothing.
func NewPace() *Pace {
	return &Pace{destination: Destination{Window: firstWindow}, troubled: map[string]trouble{}, allowance: fullBatches}
}

// Room gives the most bytes for another request, or 0 if none may start. While probing, the
// destination is in trouble and one request at a time tries it.
func (p *Pace) Room() (maxBytes int, probing bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	probing = p.destination.Failures > 0
	isFull := p.requests >= p.allowance || p.rows >= fullBatches*protocol.MaxBatchItems || p.flight >= p.destination.Window
	if isFull || probing && p.requests > 0 || time.Now().Before(p.pausedUntil) {
		return 0, probing
	}
	return (p.destination.Window + fullBatches - 1) / fullBatches, probing
}

// IsIdle tells whether nothing is in flight, and the destination is not in trouble.
func (p *Pace) IsIdle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests == 0 && p.destination.Failures == 0
}

// IsStalled tells whether more waiting is unlikely to deliver anything.
func (p *Pace) IsStalled(since time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	quiet := time.Since(later(since, p.acknowledgedAt))
	return quiet >= stalledSilent || p.lastBackedOff && quiet >= stalledFailing
}

// Request is one that is in flight.
type Request struct {
	rows, size int
	// The bytes in flight when it started, its own included, and the destination's failures then.
	flight, failures int
}

// Start counts a request as in flight.
func (p *Pace) Start(rows, size int) Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests, p.rows, p.flight = p.requests+1, p.rows+rows, p.flight+size
	return Request{rows, size, p.flight, p.destination.Failures}
}

// End undoes Start.
func (p *Pace) End(request Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests, p.rows, p.flight = p.requests-1, p.rows-request.rows, p.flight-request.size
}

// Rest is for a pause, after which the server may be down and should not be met with many requests.
func (p *Pace) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowance = fullBatches
}

// Limit gives the most rows that an operation may send now.
func (p *Pace) Limit(operationID string, evenIfFailing bool) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	known := p.troubleOf(operationID)
	if time.Now().Before(known.until) || known.Failures > 0 && !evenIfFailing {
		return 0
	}
	return known.Limit
}

func (p *Pace) troubleOf(operationID string) trouble {
	if known, found := p.troubled[operationID]; found {
		return known
	}
	return trouble{Operation: untroubled}
}

// Learn decides on how a request ended, and remembers the result.
func (p *Pace) Learn(operationID string, request Request, attempt Attempt) Decision {
	p.mu.Lock()
	defer p.mu.Unlock()
	known, now := p.troubleOf(operationID), time.Now()
	attempt.Rows, attempt.Flight = request.rows, request.flight
	// Requests that fail together are one failure.
	decision := Decide(known.Operation, Destination{p.destination.Window, request.failures}, attempt)
	if p.allowance = min(transport.MaxRequests, p.allowance+1); attempt.Failure != nil {
		p.allowance = fullBatches
	}
	p.lastBackedOff = decision.Wait > 0
	if slices.ContainsFunc(decision.Verdicts, func(v Verdict) bool { return v.Action == Retire || v.Action == Reject }) {
		p.acknowledgedAt = now
	}
	// Another request's success never shortens a wait that has begun.
	p.destination, p.pausedUntil = decision.Destination, later(p.pausedUntil, now.Add(decision.DestinationWait))
	known = trouble{decision.Operation, later(known.until, now.Add(decision.Wait))}
	if known.Operation == untroubled && !known.until.After(now) {
		delete(p.troubled, operationID)
	} else {
		p.troubled[operationID] = known
	}
	return decision
}

// ForgetFinished drops the operations that have long been quiet.
func (p *Pace) ForgetFinished() {
	p.mu.Lock()
	defer p.mu.Unlock()
	long := time.Now().Add(-forgetAfter)
	maps.DeleteFunc(p.troubled, func(_ string, known trouble) bool { return known.until.Before(long) })
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
