// Package decide is the sender's tables in conformance/spool/README.md. A row is only ever retired
// by a valid acknowledgement.
package decide

import (
	"net/http"
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

const (
	// fullBatches in flight hide the round trip without crowding a small server.
	fullBatches = 4
	backoffBase = 100 * time.Millisecond
	// maxRetryAfter keeps a mistaken header from silencing a recorder for hours.
	maxRetryAfter = time.Minute
	// firstWindow is what a link of 0.3 Mbit/s carries within the default deadline.
	firstWindow = 1_000_000
	maxWindow   = fullBatches * protocol.MaxLeaseBytes
	// Requests aim at a third of their deadline, so they survive a link that slows to half.
	deadlineShare = 3
)

// What a spool can be told to do with a row.
const (
	Retire  = "retire"
	Reject  = "reject"
	Defer   = "defer"
	Release = "release"
)

// Verdict is the fate of one row.
type Verdict struct {
	Action, ErrorCode string
	// Duplicate marks a row that is retired because the server had it already.
	Duplicate bool
}

// Operation is what the sender remembers about one operation.
type Operation struct {
	// Limit is the most rows in a batch.
	Limit int
	// Failures counts the requests in a row that made it back off.
	Failures int
	After500 bool
}

// Destination is what the sender remembers about the server and the link to it.
type Destination struct {
	// Window is the most bytes of items to have in flight.
	Window   int
	Failures int
}

// Attempt is one request, and either the verdicts on its acknowledgements or its failure.
type Attempt struct {
	Rows int
	// Flight is the bytes in flight when it started, its own included.
	Flight            int
	Elapsed, Deadline time.Duration
	Verdicts          []Verdict
	Failure           *Failure
}

// Failure is a request without a valid acknowledgement.
type Failure struct {
	Code       string
	Status     int
	RetryAfter time.Duration
}

// Decision is what follows from one attempt.
type Decision struct {
	Verdicts    []Verdict
	Operation   Operation
	Destination Destination
	// Wait is how long to send nothing for the operation, and DestinationWait nothing at all.
	Wait, DestinationWait time.Duration
}

// Decide gives what follows from an attempt, in the given state.
func Decide(operation Operation, destination Destination, attempt Attempt) (d Decision) {
	d.Destination.Window = nextWindow(destination.Window, attempt)
	var asked time.Duration
	if failure := attempt.Failure; failure == nil {
		d.Operation.Limit = min(protocol.MaxBatchItems, 2*operation.Limit)
		d.Verdicts = attempt.Verdicts
		if !slices.ContainsFunc(d.Verdicts, func(v Verdict) bool { return v.Action != Defer }) {
			d.Operation.Failures = operation.Failures + 1
		}
	} else {
		verdict, limit, backsOff := judgeFailure(operation, attempt.Rows, failure)
		d.Operation = Operation{Limit: limit, After500: failure.Status == http.StatusInternalServerError}
		d.Verdicts, asked = slices.Repeat([]Verdict{verdict}, attempt.Rows), failure.RetryAfter
		if backsOff {
			d.Operation.Failures, d.Destination.Failures = operation.Failures+1, destination.Failures+1
		}
		// It may be about one customer alone.
		if failure.Status == http.StatusForbidden {
			d.Destination.Failures = min(d.Destination.Failures, 1)
		}
	}
	d.Wait, d.DestinationWait = waitAfter(d.Operation.Failures, asked), waitAfter(d.Destination.Failures, asked)
	return d
}

func waitAfter(failures int, asked time.Duration) time.Duration {
	if failures == 0 {
		return 0
	}
	return max(transport.Backoff(backoffBase, failures), min(asked, maxRetryAfter))
}

// JudgeAck gives the verdict on one item of a valid acknowledgement.
func JudgeAck(errorCode string, isDuplicate, isRetryable bool) Verdict {
	switch {
	case errorCode == "":
		return Verdict{Action: Retire, Duplicate: isDuplicate}
	case isRetryable:
		return Verdict{Action: Defer, ErrorCode: errorCode}
	}
	return Verdict{Action: Reject, ErrorCode: errorCode}
}

func judgeFailure(operation Operation, rows int, failure *Failure) (forAll Verdict, limit int, backsOff bool) {
	is500 := failure.Status == http.StatusInternalServerError
	tooLarge := failure.Status == http.StatusRequestEntityTooLarge
	// These may be one row's fault. Halving finds it, and lets its neighbours through.
	mayBeOneRow := failure.Status == http.StatusBadRequest || tooLarge || is500 && operation.After500
	switch {
	case failure.Code == "OPERATION_NOT_OWNED":
		return Verdict{Action: Reject, ErrorCode: failure.Code}, operation.Limit, false
	case !mayBeOneRow:
		return Verdict{Action: Release}, operation.Limit, true
	case rows > 1:
		return Verdict{Action: Release}, (rows + 1) / 2, is500
	case tooLarge:
		return Verdict{Action: Reject, ErrorCode: "EVIDENCE_BATCH_TOO_LARGE"}, operation.Limit, false
	}
	return Verdict{Action: Defer, ErrorCode: failure.Code}, operation.Limit, true
}

func nextWindow(window int, attempt Attempt) int {
	target := attempt.Deadline.Seconds() * 1000 / deadlineShare
	elapsed := float64(attempt.Elapsed) / float64(time.Millisecond)
	if attempt.Failure == nil {
		carried := min(maxWindow, float64(attempt.Flight)*target/max(1, elapsed))
		return max(window, min(2*attempt.Flight, int(carried)))
	}
	// No reply, or a proxy that tired of waiting.
	if slices.Contains([]int{0, http.StatusRequestTimeout, http.StatusGatewayTimeout}, attempt.Failure.Status) || elapsed >= target {
		return max(1, min(window, attempt.Flight/2))
	}
	return window
}
