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
	"sync/atomic"
	"testing"
	"testing/iotest"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func TestExportsArePinned(t *testing.T) { nt.PinExports(t) }

func TestAPoolOfWorkersKeepsCustomersApart(t *testing.T) {
	recorder, tap := nexustest.NewRecorder(t), capture.Transport(answering)
	jobs := make(chan context.Context)
	var workers sync.WaitGroup
	for range 4 {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for job := range jobs {
				session, marker := nexus.SessionFromContext(job), job.Value(markerKey{}).(string)
				readAll(nt.Must(tap.RoundTrip(chatRequest(job, session, strings.NewReader(strings.Replace(question, "ferry", marker, 1))))))
				nt.Must(session.Tool(nexus.ToolCall{Name: "find", Arguments: marker}, func(string) (any, error) { return marker, nil }))
			}
		}()
	}
	for customer := range 40 {
		// All have one session ID, so that only the customer tells them apart.
		marker := fmt.Sprintf("customer-%02d", customer)
		jobs <- nexus.ContextWithSession(context.WithValue(t.Context(), markerKey{}, marker), recorder.Session("s", nexus.WithCustomerAccountID(marker)))
	}
	close(jobs)
	workers.Wait()
	events := recorder.Events()
	nt.Equal(t, len(events), 40*6)
	for _, event := range events {
		isReply := event.Sequence == 3 || event.Sequence == 4
		nt.Equal(t, bytes.Contains(event.Payload, []byte(event.CustomerAccountID)), !isReply)
	}
}

type markerKey struct{}

func TestATapMayBeTheDefaultTransportAndBeWrappedAgain(t *testing.T) {
	defer func(before http.RoundTripper) { http.DefaultTransport = before }(http.DefaultTransport)
	http.DefaultTransport = answering
	tap, wrapped := capture.Transport(nil), 0
	http.DefaultTransport = provider(func(request *http.Request) (*http.Response, error) {
		wrapped++
		return tap.RoundTrip(request)
	})
	http.DefaultTransport = capture.Transport(nil)
	recorder := nexustest.NewRecorder(t)
	nt.Equal(t, readAll(send(t.Context(), http.DefaultTransport, recorder.Session("s"))), reply)
	nt.Equal(t, outline(recorder), answered)
	nt.Equal(t, wrapped, 1)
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
	nt.Equal(t, faults.Codes(), []string{nexus.CodeCaptureNoSession})
	nt.Equal(t, outline(recorder), "")
}

func TestResponsesOverAWebSocketAreToldOf(t *testing.T) {
	var faults nt.Errors
	tap := capture.Transport(answering, capture.WithOnError(faults.Add))
	request := nt.Must(http.NewRequest(http.MethodGet, "https://provider.test/v1/responses", nil))
	readAll(nt.Must(tap.RoundTrip(request)))
	nt.Equal(t, faults.Codes(), nil)
	request.Header.Set("Upgrade", "websocket")
	readAll(nt.Must(tap.RoundTrip(request)))
	nt.Equal(t, faults.Codes(), []string{nexus.CodeCaptureUnsupported})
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

func TestAFleetOfLargeAgentsSendsOnlyWhatIsNewAndKeepsNoText(t *testing.T) {
	// Their texts come to more than a recorder may remember.
	const agents, oldest, contextBytes = 400, 10, 200 << 10
	spool := &countingSpool{Spool: nexus.NewMemorySpool()}
	recorder := nt.NewRecorder(t, nil, spool, nexus.WithSender(&nexustest.InMemorySender{}))
	tap, long := capture.Transport(answering), strings.Repeat("x", contextBytes)
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	turn := func(agents int, rest string) {
		for agent := range agents {
			body := `{"model":"m","messages":[{"role":"user","content":"` + long + `"}` + rest + `]}`
			readAll(nt.Must(tap.RoundTrip(chatRequest(t.Context(), recorder.Session(strconv.Itoa(agent)), strings.NewReader(body)))))
			runTool(t, recorder.Session(strconv.Itoa(agent)))
		}
	}
	before := heap()
	turn(agents, "")
	spool.bytes.Store(0)
	// Those that were used longest ago would be forgotten first.
	turn(oldest, `,{"role":"assistant","content":"At 9:40."},{"role":"user","content":"And back?"}`)
	if sent, kept := int(spool.bytes.Load())/oldest, (heap()-before)/agents; sent > contextBytes/20 || kept > contextBytes/20 {
		t.Errorf("each agent sent %d bytes in its second turn, and keeps %d", sent, kept)
	}
}

// countingSpool keeps nothing.
type countingSpool struct {
	nexus.Spool
	bytes atomic.Int64
}

func (s *countingSpool) Append(_ nexus.Lane, row nexus.SpoolRow) error {
	s.bytes.Add(int64(len(row.Item)))
	return nil
}
