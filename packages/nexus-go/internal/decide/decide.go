// Package decide is the sender's table in conformance/spool/README.md, as pure functions. A row is
// only ever retired by a valid acknowledgement.
package decide

import (
	"net/http"
	"slices"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

const (
	backoffBase = 100 * time.Millisecond
	// maxRetryAfter keeps a mistaken header from silencing a recorder for hours.
	maxRetryAfter = time.Minute
)

// What a spool can be told to do with a row.
const (
	Retire  = "retire"
	Reject  = "reject"
	Defer   = "defer"
	Release = "release"
)

// Verdict is the fate of one row.
type Verdict struct{ Action, ErrorCode string }

// State is what the sender remembers about one operation.
type State struct {
	// Limit is the most rows in a batch.
	Limit int
	// Failures counts the requests in a row that made it back off.
	Failures int
	After500 bool
}

// Fresh is the state of an operation that has had no trouble.
var Fresh = State{Limit: protocol.MaxBatchItems}

// Decision is what follows from one reply.
type Decision struct {
	Verdicts []Verdict
	State    State
	// Wait is how long to send nothing for the operation.
	Wait time.Duration
}

func (d Decision) backOff(before State, asked time.Duration) Decision {
	d.State.Failures = before.Failures + 1
	d.Wait = max(transport.Backoff(backoffBase, d.State.Failures), min(asked, maxRetryAfter))
	return d
}

// OnAck decides on a valid acknowledgement, which has one answer for each row.
func OnAck(state State, acks []protocol.Ack) Decision {
	decision := Decision{Verdicts: make([]Verdict, len(acks)), State: State{Limit: min(protocol.MaxBatchItems, 2*state.Limit)}}
	deferred := 0
	for i, ack := range acks {
		switch {
		case ack.ErrorCode == "":
			decision.Verdicts[i] = Verdict{Action: Retire}
		case ack.Retryable:
			decision.Verdicts[i] = Verdict{Defer, ack.ErrorCode}
			deferred++
		default:
			decision.Verdicts[i] = Verdict{Reject, ack.ErrorCode}
		}
	}
	if deferred == len(acks) {
		return decision.backOff(state, 0)
	}
	return decision
}

// OnError decides on a request for that many rows which failed.
func OnError(state State, rows int, code string, status int, retryAfter time.Duration) Decision {
	is500 := status == http.StatusInternalServerError
	all := func(action, code string, limit int) Decision {
		return Decision{Verdicts: slices.Repeat([]Verdict{{action, code}}, rows), State: State{Limit: limit, After500: is500}}
	}
	// These may be one row's fault. Halving finds it, and lets its neighbours through.
	mayBeOneRow := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || is500 && state.After500
	half := (rows + 1) / 2
	switch {
	case code == "OPERATION_NOT_OWNED":
		return all(Reject, code, state.Limit)
	case !mayBeOneRow:
		return all(Release, "", state.Limit).backOff(state, retryAfter)
	case rows > 1 && is500:
		return all(Release, "", half).backOff(state, retryAfter)
	case rows > 1:
		return all(Release, "", half)
	case status == http.StatusRequestEntityTooLarge:
		return all(Reject, "EVIDENCE_BATCH_TOO_LARGE", state.Limit)
	}
	return all(Defer, code, state.Limit).backOff(state, retryAfter)
}
