package capture_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

// badSpool calls before ahead of each append, which that can fail or hold up.
type badSpool struct {
	nexus.Spool
	before func() error
}

func (s badSpool) Append(lane nexus.Lane, row nexus.SpoolRow) error {
	if err := s.before(); err != nil {
		return err
	}
	return s.Spool.Append(lane, row)
}

func recorderOn(spool nexus.Spool, sender *nexustest.InMemorySender, faults *nt.Errors) *nexus.Recorder {
	return nt.Must(nexus.NewRecorder(nil, spool, nexus.WithSender(sender), nexus.WithContentCapture(nexus.CaptureFull), nexus.WithOnError(faults.Add)))
}

func runTool(t *testing.T, session *nexus.Session) {
	t.Helper()
	nt.Equal(t, nt.Must(session.Tool(nexus.ToolCall{Name: "tides"}, func(string) (any, error) { return "low", nil })), "low")
}

func TestARecorderThatRefusesFailsNoCallOrTool(t *testing.T) {
	for _, c := range []struct {
		code  string
		spool nexus.Spool
	}{
		{nexus.CodeSpoolFull, nexus.NewMemorySpool(nexus.WithMaxBytes(1))},
		{nexus.CodeRecorderClosed, nexus.NewMemorySpool()},
		{nexus.CodeSpoolUnavailable, badSpool{nexus.NewMemorySpool(), func() error { return io.ErrClosedPipe }}},
		{nexus.CodeSpoolUnavailable, badSpool{nexus.NewMemorySpool(), func() error { panic("broken") }}},
	} {
		var faults nt.Errors
		recorder := recorderOn(c.spool, &nexustest.InMemorySender{}, &faults)
		if c.code == nexus.CodeRecorderClosed {
			nt.Must(recorder.Close(t.Context()))
		}
		nt.Equal(t, readAll(send(t.Context(), capture.Transport(answering), recorder.Session("s"))), reply)
		runTool(t, recorder.Session("s"))
		nt.Must(recorder.Flush(t.Context()))
		nt.Equal(t, faults.Codes(), slices.Repeat([]string{c.code}, 6))
		nt.Equal(t, nt.Must(recorder.Stats()).Dropped, 6)
		if result := nt.Must(recorder.Close(t.Context())); c.code != nexus.CodeRecorderClosed {
			nt.Equal(t, result, nexus.FlushResult{Dropped: 6})
		}
	}
}

func TestAStuckSpoolHoldsUpNoCallAndLosesNothing(t *testing.T) {
	t.Parallel()
	var faults nt.Errors
	var sender nexustest.InMemorySender
	unlocked := make(chan struct{})
	recorder := recorderOn(badSpool{nexus.NewMemorySpool(), func() error { <-unlocked; return nil }}, &sender, &faults)
	session := recorder.Session("s")
	nt.Equal(t, readAll(send(t.Context(), capture.Transport(answering), session)), reply)
	runTool(t, session)
	_, err := recorder.Flush(nt.Within(t, time.Millisecond))
	nt.WantCode(t, err, nexus.CodeSpoolUnavailable)

	unlockedAt := time.Now()
	close(unlocked)
	nt.Equal(t, nt.Must(session.Message(nexus.Message{Role: "user", Content: "Thanks."})).Sequence, 7)
	nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 7})
	inOrder := make([]string, 7)
	for _, event := range sender.Events() {
		inOrder[event.Sequence-1] = event.Type
		nt.Equal(t, nt.Must(time.Parse(time.RFC3339, event.OccurredAt)).Before(unlockedAt.Truncate(time.Microsecond)), event.Sequence < 7)
	}
	nt.Equal(t, strings.Join(inOrder, " "), "message.completed model.requested message.completed model.completed tool.called tool.completed message.completed")
	nt.Equal(t, len(faults.All()), 0)
}

var errLocked = &nexus.APIError{Code: nexus.CodeSpoolUnavailable, Retryable: true}

func TestAWriteThatMeetsALockIsTriedAgain(t *testing.T) {
	var faults nt.Errors
	var tries atomic.Int32
	recorder := recorderOn(badSpool{nexus.NewMemorySpool(), func() error {
		if tries.Add(1) <= 3 {
			return errLocked
		}
		return nil
	}}, &nexustest.InMemorySender{}, &faults)
	readAll(send(t.Context(), capture.Transport(answering), recorder.Session("s")))
	nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 4})
	nt.Equal(t, len(faults.All()), 0)
}

func TestWhatALockedSpoolNeverTookShowsInTheResultOfClose(t *testing.T) {
	t.Parallel()
	var faults nt.Errors
	recorder := recorderOn(badSpool{nexus.NewMemorySpool(), func() error { return errLocked }}, &nexustest.InMemorySender{}, &faults)
	readAll(send(t.Context(), capture.Transport(answering), recorder.Session("s")))
	nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, 0))), nexus.FlushResult{Dropped: 4})
	nt.Equal(t, len(faults.All()), 4)
}

func TestARequestThatTheSpoolRefusedIsNotReferredTo(t *testing.T) {
	var sender nexustest.InMemorySender
	var isBroken atomic.Bool
	recorder := recorderOn(badSpool{nexus.NewMemorySpool(), func() error {
		if isBroken.Load() {
			return io.ErrClosedPipe
		}
		return nil
	}}, &sender, &nt.Errors{})
	defer recorder.Close(t.Context())
	long := strings.Replace(question, "ferry", strings.Repeat("ferry ", 100), 1)
	for call := range 3 {
		isBroken.Store(call == 0)
		readAll(nt.Must(capture.Transport(answering).RoundTrip(chatRequest(t.Context(), recorder.Session("s"), strings.NewReader(long)))))
		nt.Must(recorder.Flush(t.Context()))
	}
	var refers []bool
	for _, event := range sender.Events() {
		if event.Type == "model.requested" {
			refers = append(refers, bytes.Contains(event.Payload, []byte(`"refs"`)))
		}
	}
	nt.Equal(t, refers, []bool{false, true})
}

func TestHooksMayRecordOrPanic(t *testing.T) {
	var session *nexus.Session
	redactCall := func(json.RawMessage, nexus.RedactInfo) (json.RawMessage, error) { panic("broken") }
	recorder := nexustest.NewRecorder(t, nexus.WithRedactCall(redactCall), nexus.WithOnError(func(err *nexus.APIError) {
		nt.Must(session.ToolCall(nexus.ToolCall{CallID: "c", Name: err.Code}))
		panic("broken too")
	}))
	session = recorder.Session("s")
	nt.Equal(t, readAll(send(t.Context(), capture.Transport(answering), session)), reply)
	nt.Equal(t, outline(recorder), "tool.called message.completed model.requested tool.called message.completed model.completed:stop")
}
