package nexus

import (
	"cmp"
	"context"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// Erasure is what was erased. Each list has at most 100 rows, and its count gives the full number.
type Erasure struct {
	// Sessions and Events count what the erasure covers.
	Sessions int64
	Events   int64
	// Bodies is how many bodies this request removed.
	Bodies         int64
	Held           []HeldSession
	HeldCount      int64
	Remaining      []RemainingPart
	RemainingCount int64
}

// HeldSession is a session that a legal hold kept from an erasure.
type HeldSession struct{ SessionID string }

// RemainingPart is a part of an erased session that stays, because it is under another customer or
// none.
type RemainingPart struct {
	SessionID         string
	CustomerAccountID string
	Events            int64
}

// EraseSession removes a session's bodies for good: under one customer if [WithCustomerAccountID]
// is given, and else under all. The key needs governance.erase.
func (c *Client) EraseSession(ctx context.Context, sessionID string, options ...CallOption) (*Erasure, error) {
	if err := checkSessionID(sessionID); err != nil {
		return nil, err
	}
	return post(ctx, c, "/erasures", arguments{"session_id": sessionID}.set("customer_account_id", customerOf(options)), readErasure)
}

// EraseCustomer removes the bodies of all that a customer has so far. The key needs
// governance.erase.
func (c *Client) EraseCustomer(ctx context.Context, customerAccountID string) (*Erasure, error) {
	if customerAccountID == "" {
		return nil, invalidRequest("the customer must be given")
	}
	return post(ctx, c, "/erasures", arguments{"customer_account_id": customerAccountID}, readErasure)
}

func readErasure(object protocol.Value) (Erasure, error) {
	reply := newWireRow(object)
	held, heldErr := readRows(reply, "held", func(object protocol.Value) (HeldSession, error) {
		row := newWireRow(object)
		session := HeldSession{row.required("session_id")}
		return session, row.Err
	})
	remaining, remainingErr := readRows(reply, "remaining", func(object protocol.Value) (RemainingPart, error) {
		row := newWireRow(object)
		part := RemainingPart{row.required("session_id"), row.text("customer_account_id"), row.count("events")}
		return part, row.Err
	})
	// Some other service's {} must not read as an erasure that was done.
	reply.require("sessions")
	erasure := Erasure{
		Sessions: reply.count("sessions"), Events: reply.count("events"), Bodies: reply.count("bodies"),
		Held: held, HeldCount: reply.count("held_count"),
		Remaining: remaining, RemainingCount: reply.count("remaining_count"),
	}
	return erasure, cmp.Or(heldErr, remainingErr, reply.Err)
}
