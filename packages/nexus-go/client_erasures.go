package nexus

import (
	"context"
)

// Erasure is what was erased. Each list has at most 100 rows, and its count gives the full number.
type Erasure struct {
	// Sessions and Events count what the erasure covers.
	Sessions int64 `wire:"sessions,required"`
	Events   int64 `wire:"events"`
	// Bodies is how many bodies this request removed.
	Bodies         int64           `wire:"bodies"`
	Held           []HeldSession   `wire:"held"`
	HeldCount      int64           `wire:"held_count"`
	Remaining      []RemainingPart `wire:"remaining"`
	RemainingCount int64           `wire:"remaining_count"`
}

// HeldSession is a session that a legal hold kept from an erasure.
type HeldSession struct {
	SessionID string `wire:"session_id,required"`
}

// RemainingPart is a part of an erased session that stays, because it is under another customer or
// none.
type RemainingPart struct {
	SessionID         string `wire:"session_id,required"`
	CustomerAccountID string `wire:"customer_account_id"`
	Events            int64  `wire:"events"`
}

// EraseSession removes a session's bodies for good: under one customer if [WithCustomerAccountID]
// is given, and else under all. The key needs governance.erase.
func (c *Client) EraseSession(ctx context.Context, sessionID string, options ...CallOption) (*Erasure, error) {
	if err := checkSessionID(sessionID); err != nil {
		return nil, err
	}
	return post[Erasure](ctx, c, "/erasures", arguments{"session_id": sessionID}.set("customer_account_id", customerOf(options)))
}

// EraseCustomer removes the bodies of all that a customer has so far. The key needs
// governance.erase.
func (c *Client) EraseCustomer(ctx context.Context, customerAccountID string) (*Erasure, error) {
	if customerAccountID == "" {
		return nil, invalidRequest("the customer must be given")
	}
	return post[Erasure](ctx, c, "/erasures", arguments{"customer_account_id": customerAccountID})
}
