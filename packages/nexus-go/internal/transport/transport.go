// Package transport holds the parts of sending that REST, gRPC and the recorder share.
package transport

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"
)

// ErrCut is a read that broke off or stalled, which another attempt may not.
var ErrCut = errors.New("was cut short or stalled")

// ReadBoundedText reads UTF-8 text, and stops as soon as there is more than maxBytes of it. Its
// errors complete a sentence that begins "the reply".
func ReadBoundedText(body io.Reader, maxBytes int) (string, error) {
	read, err := io.ReadAll(io.LimitReader(body, int64(maxBytes)+1))
	switch {
	case len(read) > maxBytes:
		return "", fmt.Errorf("is over %d bytes", maxBytes)
	case err != nil:
		return "", ErrCut
	case !utf8.Valid(read):
		return "", errors.New("is not valid UTF-8")
	}
	return string(read), nil
}

// maxMessageRunes is enough for a sentence about a field and its rule.
const maxMessageRunes = 512

// Scrub makes a peer's words fit for a log: short, on one line, and without the secret, which a
// proxy may have echoed.
func Scrub(message, secret string) string {
	message = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(message, secret, "[key]"))
	return fmt.Sprintf("%.*s", maxMessageRunes, message)
}

// A writer's tables take more than a megabyte, which is more than most batches.
var gzipWriters = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // Only a bad level fails.
	return writer
}}

// Gzip compresses the pieces of a request body.
func Gzip(pieces [][]byte) []byte {
	writer := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(writer)
	var packed bytes.Buffer
	writer.Reset(&packed)
	// Writes to a Buffer do not fail.
	for _, piece := range pieces {
		_, _ = writer.Write(piece)
	}
	_ = writer.Close()
	return packed.Bytes()
}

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
