package capture

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"runtime"
	"sync"
	"time"
)

// relay passes a body's chunks to a watcher until the first of its endings: the last byte, an error,
// Close, the end of the request's context or the recorder's Close. Those come from different goroutines.
type relay struct {
	ctx          context.Context
	faults       faults
	stopWatching func() bool
	onEnded      func()
	// ended is closed once the ending is recorded.
	ended chan struct{}

	mu sync.Mutex
	// watcher is nil after the first ending.
	watcher *watcher
}

func newRelay(ctx context.Context, f faults, w watcher, onEnded func()) *relay {
	r := &relay{ctx: ctx, faults: f, watcher: &w, onEnded: onEnded, ended: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopWatching = context.AfterFunc(ctx, func() { r.end(ctx.Err()) })
	return r
}

func (r *relay) feed(chunk []byte) {
	wantsMore := false
	r.mu.Lock()
	if r.watcher != nil {
		r.faults.guard(func() { wantsMore = r.watcher.feed(chunk) })
	}
	r.mu.Unlock()
	if !wantsMore {
		r.end(errUnreadable)
	}
}

// end returns once the first ending is recorded, whoever brought it.
func (r *relay) end(cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := r.watcher
	if w == nil {
		return
	}
	r.watcher = nil
	r.stopWatching()
	// A caller that cancels has left, but a deadline that passes is a failure.
	if cause != io.EOF && cause != errUnreadable && r.ctx.Err() != nil {
		if cause = r.ctx.Err(); cause == context.Canceled {
			cause = errLeft
		}
	}
	// The conversation may hold the relay until its next call, and must not hold the context too.
	r.ctx, r.stopWatching = nil, nil
	r.faults.guard(func() { w.close(cause) })
	r.onEnded()
	close(r.ended)
}

// watchedBody gives the same bytes and errors as its source, which the relay sees just before.
type watchedBody struct {
	source io.ReadCloser
	relay  *relay
}

func watchBody(source io.ReadCloser, r *relay) *watchedBody {
	body := &watchedBody{source, r}
	// A caller may drop a stream without closing it, and then only the collector notices.
	runtime.AddCleanup(body, func(r *relay) { go r.end(errLeft) }, r)
	return body
}

func (b *watchedBody) Read(into []byte) (int, error) {
	n, err := b.source.Read(into)
	if n > 0 {
		b.relay.feed(into[:n])
	}
	if err != nil {
		b.relay.end(err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	b.relay.end(errLeft)
	return b.source.Close()
}

const (
	// errorBodyWait keeps a stalled error body from holding its connection, or its event, for long.
	errorBodyWait = time.Second
	// closeWait lets an error body that has arrived be read before the client cancels its attempt.
	closeWait = 50 * time.Millisecond
)

// errorBody is read ahead of its caller, since clients close an error's body unread before they retry.
type errorBody struct {
	source io.ReadCloser
	relay  *relay

	mu      sync.Mutex
	changed sync.Cond
	ahead   bytes.Buffer
	// rest is what follows the bytes that were read ahead. It is nil while that reading goes on.
	rest     io.Reader
	isClosed bool
}

func readAhead(source io.ReadCloser, r *relay) *errorBody {
	b := &errorBody{source: source, relay: r}
	b.changed.L = &b.mu
	timer := time.AfterFunc(errorBodyWait, func() { r.end(errUnreadable) })
	go func() {
		defer timer.Stop()
		rest := io.Reader(source)
		if read, err := io.Copy(aheadWriter{b}, io.LimitReader(source, maxErrorBytes)); err != nil || read < maxErrorBytes {
			rest = failingReader{cmp.Or(err, io.EOF)}
		}
		r.end(errUnreadable)
		b.change(func() { b.rest = rest })
	}()
	return b
}

type aheadWriter struct{ body *errorBody }

func (w aheadWriter) Write(chunk []byte) (int, error) {
	w.body.change(func() { w.body.ahead.Write(chunk) })
	return len(chunk), nil
}

func (b *errorBody) change(apply func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	apply()
	b.changed.Broadcast()
}

func (b *errorBody) Read(into []byte) (int, error) {
	b.mu.Lock()
	for b.ahead.Len() == 0 && b.rest == nil && !b.isClosed {
		b.changed.Wait()
	}
	if b.isClosed {
		b.mu.Unlock()
		return 0, http.ErrBodyReadAfterClose
	}
	if b.ahead.Len() > 0 {
		defer b.mu.Unlock()
		return b.ahead.Read(into)
	}
	b.mu.Unlock()
	return b.rest.Read(into)
}

func (b *errorBody) Close() error {
	b.change(func() { b.isClosed = true })
	select {
	case <-b.relay.ended:
		return b.source.Close()
	case <-time.After(closeWait):
	}
	go func() {
		<-b.relay.ended
		_ = b.source.Close() // The caller has gone on.
	}()
	return nil
}
