package capture_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func TestExportsArePinned(t *testing.T) { nt.PinExports(t) }

func TestOneClientRecordsConcurrentUsersIntoTheirOwnSessions(t *testing.T) {
	recorder, tap := nexustest.NewRecorder(t), capture.Transport(answering)
	var users sync.WaitGroup
	for user := range 40 {
		users.Add(1)
		go func() {
			defer users.Done()
			id := fmt.Sprintf("user-%02d", user)
			request := chatRequest(t.Context(), recorder.Session(id), strings.NewReader(strings.Replace(question, "ferry", id, 1)))
			readAll(nt.Must(tap.RoundTrip(request)))
		}()
	}
	users.Wait()
	events := recorder.Events()
	nt.Equal(t, len(events), 40*4)
	for _, event := range events {
		nt.Equal(t, bytes.Contains(event.Payload, []byte(event.SessionID)), event.Sequence <= 2)
	}
}

func TestATapUnderAnotherRecordsNothing(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	readAll(send(t.Context(), capture.Transport(capture.Transport(answering)), recorder.Session("s")))
	nt.Equal(t, outline(recorder), answered)
}

func TestCallsWithNoSessionPassAndAreToldOnce(t *testing.T) {
	var faults nt.Errors
	recorder, tap := nexustest.NewRecorder(t), capture.Transport(answering, capture.WithOnError(faults.Add))
	outer := nexus.ContextWithSession(t.Context(), recorder.Session("s"))
	nt.Equal(t, readAll(send(outer, tap, nil))+readAll(send(outer, tap, nil)), reply+reply)
	nt.Equal(t, codes(&faults), []string{nexus.CodeCaptureNoSession})
	nt.Equal(t, outline(recorder), "")
}

func TestTheCallersRequestIsNotChanged(t *testing.T) {
	request := chatRequest(t.Context(), nexustest.NewRecorder(t).Session("s"), strings.NewReader(question))
	body := request.Body
	response := nt.Must(capture.Transport(provider(func(sent *http.Request) (*http.Response, error) {
		nt.Equal(t, string(nt.Must(io.ReadAll(sent.Body))), question)
		return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody, Request: sent}, nil
	})).RoundTrip(request))
	nt.Equal(t, request.Body == body && response.Request == request, true)
}

var readsItsRequest provider = func(request *http.Request) (*http.Response, error) {
	defer request.Body.Close()
	read, err := io.Copy(io.Discard, request.Body)
	return nil, cmp.Or(request.Context().Err(), fmt.Errorf("read %d bytes: %w", read, err))
}

func TestARequestBodyThatFailsReachesTheBaseAsItIs(t *testing.T) {
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(func(*nexus.APIError) {}))
	body := io.MultiReader(strings.NewReader(question), iotest.ErrReader(io.ErrNoProgress))
	_, err := capture.Transport(readsItsRequest).RoundTrip(chatRequest(t.Context(), recorder.Session("s"), body))
	nt.Equal(t, err.Error(), fmt.Sprintf("read %d bytes: %v", len(question), io.ErrNoProgress))
	nt.Equal(t, outline(recorder), "")
}

func TestCancellingEndsACallWhoseRequestBodyNeverEnds(t *testing.T) {
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(func(*nexus.APIError) {}))
	body, writer := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		nt.Must(writer.Write([]byte("{")))
		cancel()
	}()
	_, err := capture.Transport(readsItsRequest).RoundTrip(chatRequest(ctx, recorder.Session("s"), body))
	nt.Equal(t, err, context.Canceled)
}

func TestARedirectThatIsNotFollowedIsAFailure(t *testing.T) {
	t.Parallel()
	recorder := nexustest.NewRecorder(t)
	send(t.Context(), capture.Transport(replying(http.StatusTemporaryRedirect, http.NoBody, "Location", "/elsewhere")), recorder.Session("s"))
	nt.Eventually(t, "the failure is recorded", func() bool { return outline(recorder) == "message.completed model.requested model.failed" })
}

func TestMemoryIsFlatOverManySessions(t *testing.T) {
	recorder := nt.Must(nexus.NewRecorder(nil, forgetfulSpool{nexus.NewMemorySpool()}, nexus.WithSender(&nexustest.InMemorySender{}), nexus.WithContentCapture(nexus.CaptureFull)))
	defer recorder.Close(t.Context())
	tap, long := capture.Transport(answering), strings.Replace(question, "ferry", strings.Repeat("ferry ", 100_000), 1)
	heapAfter := func(first int) int {
		// Each round is more than the recorder remembers.
		for session := range 80 {
			readAll(nt.Must(tap.RoundTrip(chatRequest(t.Context(), recorder.Session(strconv.Itoa(first+session)), strings.NewReader(long)))))
		}
		nt.Must(recorder.Flush(t.Context()))
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heapAfter(0), heapAfter(100); after > before+before/5 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
}

type forgetfulSpool struct{ nexus.Spool }

func (forgetfulSpool) Append(nexus.Lane, nexus.SpoolRow) error { return nil }
