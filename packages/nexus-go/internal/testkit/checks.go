package testkit

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
)

// Check panics on the failure of a step that is not what the test is about.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a step with a result.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Equal fails the test unless got and want are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %.600s\nwant %.600s", show(got), show(want))
	}
}

// show prints a value with its field names.
func show(value any) string { return fmt.Sprintf("%+v", value) }

// WantCode fails the test unless err is an APIError with that code.
func WantCode(t testing.TB, err error, code string) *nexus.APIError {
	t.Helper()
	var failure *nexus.APIError
	if !errors.As(err, &failure) || failure.Code != code {
		t.Fatalf("got error %v, want %s", err, code)
	}
	return failure
}

// Within gives a context that ends after the timeout, or with the test.
func Within(t testing.TB, timeout time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	t.Cleanup(cancel)
	return ctx
}

// Eventually waits for a condition, with a limit that only a hang reaches.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// Errors collects what a recorder reports.
type Errors struct {
	mu   sync.Mutex
	seen []*nexus.APIError
}

// Add is for nexus.WithOnError.
func (e *Errors) Add(err *nexus.APIError) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.seen = append(e.seen, err)
}

// All gives the errors so far.
func (e *Errors) All() []*nexus.APIError {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.seen
}

// Event is a valid event with a body. Its IDs come from n, which is at least 1.
func Event(n int) nexus.ReplayEvent {
	return nexus.ReplayEvent{
		SessionID: "session", EventID: fmt.Sprint("event-", n), Sequence: int64(n),
		TraceID: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", SpanID: fmt.Sprintf("%016x", n),
		OccurredAt: "2026-09-13T12:00:00Z", Type: "note", Schema: "test.note.v1",
		ContentCapture: nexus.CaptureFull, Payload: fmt.Appendf(nil, `{"n": %d}`, n),
	}
}

// Items gives one item for each key, with the spans of Event(1), Event(2) and so on.
func Items(keys ...string) (items []nexus.EvidenceItem) {
	for i, key := range keys {
		items = append(items, nexus.EvidenceItem{EventKey: key, Span: Must(nexus.ReplayEventSpan(Event(i + 1)))})
	}
	return items
}

// NewRecorder makes a recorder that keeps bodies and logs nothing, and stops it with the test.
func NewRecorder(t testing.TB, client *nexus.Client, spool nexus.Spool, options ...nexus.RecorderOption) *nexus.Recorder {
	defaults := []nexus.RecorderOption{nexus.WithContentCapture(nexus.CaptureFull), nexus.WithOnError(func(*nexus.APIError) {})}
	recorder := Must(nexus.NewRecorder(client, spool, append(defaults, options...)...))
	t.Cleanup(func() { _, _ = recorder.Close(t.Context()) })
	return recorder
}

// Say records count messages.
func Say(session *nexus.Session, count int, content string) (recorded []nexus.RecordedEvent) {
	for range count {
		recorded = append(recorded, Must(session.Message(nexus.Message{Role: "user", Content: content})))
	}
	return recorded
}

// Counted gives a recorder's stats, without those that depend on the moment.
func Counted(recorder *nexus.Recorder) nexus.RecorderStats {
	stats := Must(recorder.Stats())
	stats.OldestPendingAge, stats.LastError = 0, nil
	return stats
}

// Codes gives the code of each error so far.
func (e *Errors) Codes() (codes []string) {
	for _, err := range e.All() {
		codes = append(codes, err.Code)
	}
	return codes
}
