package nexus

import (
	"context"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/decide"
)

// A Spool holds events until the server has acknowledged them. [NewMemorySpool] makes one, and the
// module spool keeps one on disk. For another store, follow conformance/spool/README.md; every
// method must be safe for concurrent use.
//
// A destination is a hash of a base URL and a key, so that rows meant for one key are never sent
// with another.
type Spool interface {
	// Durable tells whether its rows outlast the process, so that a Close need not wait out an outage.
	Durable() bool
	// Attach gives the destination to rows that have none, or with adopt to all but live recorders'.
	Attach(destination string, adopt bool) error
	// AdoptFrom gives the destination to the rows of a former one.
	AdoptFrom(destination, former string) error
	// Append stores a row, and may keep its Item. The same key and bytes again change nothing; other
	// bytes are IDEMPOTENCY_CONFLICT. A row past the cap is SPOOL_FULL. A Retryable [APIError] tells
	// that the store is only locked.
	Append(lane Lane, row SpoolRow) error
	// Claim leases the next batch, which is one row and as many more as fit in maxBytes, or gives nil
	// if no row is due. limitFor gives the most rows for an operation; 0 passes over it.
	Claim(destination string, limitFor func(operationID string) int, maxBytes int) (*Lease, error)
	// Renew extends a lease that has not expired.
	Renew(lease *Lease) error
	// Settle ends a lease with a verdict for each row. If it had expired, Settle changes nothing
	// and gives false.
	Settle(lease *Lease, verdicts []Verdict) (held bool, err error)
	// Mark is at least the ID of every row so far, and below that of every later one.
	Mark() (int64, error)
	// HasPending tells whether a row with an ID up to mark still waits for the destination.
	HasPending(destination string, mark int64) (bool, error)
	// Counts gives the rows that wait, leased or not.
	Counts(destination string) (SpoolCounts, error)
	// Collect is for a store that processes share. It gives what the others have done with the rows
	// that this object appended, since the last call.
	Collect(destination string) (SettledElsewhere, error)
	// Upkeep is called twice a second to look after the store. It gives what [WithOnError] should hear of.
	Upkeep() (warnings []*APIError, err error)
	// WaitOnlyUntil makes steps stop waiting for a lock once done is closed. It holds until Close.
	WaitOnlyUntil(done <-chan struct{})
	// Close frees what the spool holds open. It keeps its rows, and opens again when next used.
	Close() error
}

// SpoolCounts is what waits in a spool.
type SpoolCounts struct {
	// Pending rows wait for the destination, and Foreign ones for any other.
	Pending, Foreign int
	// Oldest is when the first pending row was appended, or zero.
	Oldest time.Time
}

// SettledElsewhere is what became of rows that one spool object appended and another settled.
type SettledElsewhere struct {
	Accepted, Duplicate int
	Rejected            []RejectedRow
}

// RejectedRow names a row that was set aside or purged.
type RejectedRow struct{ OperationID, EventKey, ErrorCode string }

// Lane names the rows that may share a batch.
type Lane struct {
	// Destination is empty until a recorder takes the rows.
	Destination       string
	OperationID       string
	CustomerAccountID string
}

// Lease is a batch that no other sender gets for five seconds after it was claimed or renewed.
type Lease struct {
	Token string
	// In the Batch, a row whose bytes are not those that were stored has no Item.
	Batch
	// Siblings, unless it is nil, marks each row that another live recorder appended, and will count.
	Siblings []bool
}

// Verdict is what becomes of one leased row.
type Verdict struct {
	// Action is one of the Verdict constants.
	Action string
	// ErrorCode is why a row is rejected or deferred.
	ErrorCode string
	// Duplicate marks a row that is retired because the server had it already.
	Duplicate bool
}

// The actions of a [Verdict].
const (
	// VerdictRetire deletes the row.
	VerdictRetire = decide.Retire
	// VerdictReject sets the row aside: it is kept, and not sent again.
	VerdictReject = decide.Reject
	// VerdictDefer puts the row off, behind newer ones.
	VerdictDefer = decide.Defer
	// VerdictRelease leaves the row as it is.
	VerdictRelease = decide.Release
)

// A BatchSender makes one attempt with a batch. [Client] is one, and so is the gRPC helper in the
// module stream. A result must have one acknowledgement for each row, in order.
type BatchSender interface {
	SendBatch(ctx context.Context, batch Batch) (*EvidenceBatchResult, error)
}

// Enqueue stores an item that was built by hand, for the next recorder that starts on the spool.
// For one that is running, use [Recorder.Enqueue]. The same key and bytes again change nothing;
// other bytes are IDEMPOTENCY_CONFLICT.
func Enqueue(spool Spool, operationID string, item EvidenceItem, options ...CallOption) error {
	lane, row, err := handBuiltRow(operationID, item, options)
	if err != nil {
		return err
	}
	return spool.Append(lane, row)
}

// handBuiltRow checks an item for whatever would make the server refuse its whole batch.
func handBuiltRow(operationID string, item EvidenceItem, options []CallOption) (Lane, SpoolRow, error) {
	lane := Lane{OperationID: operationID, CustomerAccountID: customerOf(options)}
	if err := checkScope(operationID, lane.CustomerAccountID); err != nil {
		return lane, SpoolRow{}, err
	}
	body, err := EncodeEvidenceBatch([]EvidenceItem{item})
	if err != nil {
		return lane, SpoolRow{}, err
	}
	return lane, SpoolRow{EventKey: item.EventKey, Item: body[len(batchHead) : len(body)-len(batchTail)]}, nil
}
