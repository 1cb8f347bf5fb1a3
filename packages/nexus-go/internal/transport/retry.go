package transport

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// maxBackoff lets a sender notice soon that an outage is over.
const maxBackoff = 5 * time.Second

// Backoff gives the wait after the given number of failures in a row. Its second half is random,
// so that clients which failed together do not return together.
func Backoff(base time.Duration, failures int) time.Duration {
	ceiling := min(base, maxBackoff)
	for n := 1; n < failures && ceiling > 0 && ceiling < maxBackoff; n++ {
		ceiling = min(2*ceiling, maxBackoff)
	}
	return ceiling - rand.N(ceiling/2+1)
}

// IsRetryableStatus reports whether the same request can succeed later.
func IsRetryableStatus(status int) bool {
	switch status {
	case 408, 429, 500, 502, 503, 504:
		return true
	}
	return false
}

// maxRetryAfterDigits is some thirty years, and cannot overflow a Duration.
const maxRetryAfterDigits = 9

// RetryAfter reads the header in both of its forms. Junk gives 0, so "at once" is a nanosecond.
func RetryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 64); err == nil && len(header) <= maxRetryAfterDigits {
		return max(time.Nanosecond, time.Duration(seconds)*time.Second)
	}
	// time.Parse reads more spellings than HTTP allows, but Format writes only that one.
	if date, err := time.Parse(http.TimeFormat, header); err == nil && date.Format(http.TimeFormat)[3:] == header[3:] {
		return max(time.Nanosecond, time.Until(date))
	}
	return 0
}

// Policy is the budget of one call.
type Policy struct {
	TotalTimeout time.Duration
	MaxAttempts  int
	RetryBase    time.Duration
}

// DefaultPolicy is shared by the SDKs of every language.
var DefaultPolicy = Policy{TotalTimeout: 30 * time.Second, MaxAttempts: 4, RetryBase: 200 * time.Millisecond}

// Check refuses a budget that allows no attempt.
func (p Policy) Check() error {
	if p.TotalTimeout <= 0 || p.MaxAttempts < 1 || p.RetryBase < 0 {
		return errors.New("the total timeout and the attempts must be positive, and the retry base not negative")
	}
	return nil
}

// Run calls attempt until it asks for no retry or the budget is spent; the last attempt's outcome
// then stands. A wait that would pass the deadline is not begun.
func (p Policy) Run(ctx context.Context, attempt func(context.Context) (retry bool, after time.Duration)) {
	ctx, cancel := context.WithTimeout(ctx, p.TotalTimeout)
	defer cancel()
	deadline, _ := ctx.Deadline()
	for n := 1; ; n++ {
		retry, after := attempt(ctx)
		if !retry || n >= p.MaxAttempts {
			return
		}
		wait := cmp.Or(after, Backoff(p.RetryBase, n))
		if wait >= time.Until(deadline) {
			return
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// MaxRequests of one recorder may be in flight, since many customers make many small batches.
const MaxRequests = 64
