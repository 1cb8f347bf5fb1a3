package capture

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"sync"
	"time"
)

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
