package nexus

import (
	"container/list"
	"context"
	"sync"
	"time"
)

// writeGrace lets a healthy spool take what waits, even if the caller has no time left.
const writeGrace = 250 * time.Millisecond

// openWork has the function that abandons each model call and tool that has not ended, newest first.
type openWork struct {
	mu   sync.Mutex
	ends list.List
}

func (w *openWork) add(end func()) (release func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	element := w.ends.PushFront(end)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.ends.Remove(element)
	}
}

func (w *openWork) all() (ends []func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for element := w.ends.Front(); element != nil; element = element.Next() {
		ends = append(ends, element.Value.(func()))
	}
	return ends
}

// endOpenWork abandons what is open, and waits for the spool to take all that waits. What it has not
// taken in time is dropped once the recorder is closed, and awaitDropped waits for that to be counted.
func (r *Recorder) endOpenWork(ctx context.Context) (awaitDropped func()) {
	written := make(chan struct{})
	go func() {
		defer close(written)
		for _, end := range r.open.all() {
			if err := guard("ending a call", func() error { end(); return nil }); err != nil {
				r.report(asAPIError(err, CodeCaptureUnsupported))
			}
		}
		r.backlog.AwaitAll(nil)
	}()
	select {
	case <-written:
	case <-soonAfter(ctx):
	}
	return func() {
		select {
		case <-written:
		case <-time.After(stopGrace):
		}
	}
}

// soonAfter gives a channel that is closed a little after ctx ends.
func soonAfter(ctx context.Context) <-chan struct{} {
	late := make(chan struct{})
	context.AfterFunc(ctx, func() { time.AfterFunc(writeGrace, func() { close(late) }) })
	return late
}
