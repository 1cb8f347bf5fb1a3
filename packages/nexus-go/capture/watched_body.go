package capture

import (
	"context"
	"io"
	"runtime"
	"sync"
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
