// Package protocol holds the rules of the wire contract as pure functions over plain values.
package protocol

import "time"

// Sizes are UTF-8 bytes. A value at a limit passes; one more fails.
const (
	// MaxIdentifierBytes is small because operation, session and event IDs, types and schemas are indexed.
	MaxIdentifierBytes = 128
	// MaxShortStringBytes leaves room for a prefix before a full-length identifier.
	MaxShortStringBytes = 256
	// MaxRedactedBodyBytes is small because a redacted body is a preview.
	MaxRedactedBodyBytes = 8192
	// MaxFullBodyBytes lets a body fit one reply even when escaping doubles it.
	MaxFullBodyBytes = 1 << 20
	// MaxJSONDepth is shallow enough for a recursive reader in any language.
	MaxJSONDepth = 64
	// MaxBatchItems bounds what is one transaction on the server.
	MaxBatchItems = 100
	// MaxBatchBytes is a batch's JSON before gzip: a full message, plus room for escaping.
	MaxBatchBytes = 5 << 20
	// MaxMessageBytes is gRPC's default message size.
	MaxMessageBytes = 4 << 20
	// MaxReplyBytes is what is read of a reply, after decompression, before giving up on the peer.
	MaxReplyBytes = 4 << 20
	// MaxPageRows keeps the largest page within one reply.
	MaxPageRows = 100
	// MaxContentPageRows is higher, because a page of contents is also cut by its size.
	MaxContentPageRows = 1000
	// MaxSequence is the last whole number that every JSON reader holds exactly.
	MaxSequence = 1<<53 - 1
	// MaxLabelNameBytes is short, because a label's or a score's name heads a column.
	MaxLabelNameBytes = 64
	// MaxLabelsPerEvent of the longest labels fit an event's attributes, even with every character escaped.
	MaxLabelsPerEvent = 16
	// MaxScore holds on either side of zero. Whole numbers stay exact, and no sum of scores overflows.
	MaxScore = MaxSequence
)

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
