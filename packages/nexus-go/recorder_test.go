package nexus_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func TestARecorderRefusesSettingsThatCannotWork(t *testing.T) {
	client := nt.Play(ack).Client()
	refused := func(_ *nexus.Recorder, err error) { nt.WantCode(t, err, nexus.CodeConfigInvalid) }
	refused(nexus.NewRecorder(client, nil))
	refused(nexus.NewRecorder(nil, nexus.NewMemorySpool()))
	refused(nexus.NewRecorder(client, nexus.NewMemorySpool(), nexus.WithContentCapture("full")))
	refused(nexus.NewRecorder(client, nexus.NewMemorySpool(), nexus.WithContentCapture(nexus.CaptureRedacted)))
}

func TestEventsAreSentWithoutAFlush(t *testing.T) {
	recorder := nt.NewRecorder(t, nt.Play(ack).Client(), nexus.NewMemorySpool())
	for want := 1; want <= 2; want++ {
		nt.Say(recorder.Session("s"), 1, "hi")
		nt.Eventually(t, "delivery", func() bool { return nt.Must(recorder.Stats()).Accepted == want })
	}
}

func TestSessionsOfOneCustomerShareAnOperation(t *testing.T) {
	script := nt.Play(ack)
	recorder := nt.NewRecorder(t, script.Client(), nexus.NewMemorySpool())
	operation := func(session, customer string) string {
		return nt.Say(recorder.Session(session, nexus.WithCustomerAccountID(customer)), 1, "")[0].OperationID
	}
	customers := map[string]any{operation("a", "acme"): "acme", operation("b", "acme"): "acme", operation("a", ""): nil}
	nt.Equal(t, len(customers), 2)
	nt.Equal(t, nt.Must(recorder.Close(t.Context())).Accepted, 3)
	for _, request := range script.Seen().Requests {
		nt.Equal(t, request.Query["customer_account_id"], customers[request.Segments[3]])
	}
}

func TestAFlushCoversWhatIsInFlight(t *testing.T) {
	t.Parallel()
	script := nt.Play(`{"ack":true,"delay_ms":300}`)
	recorder := nt.NewRecorder(t, script.Client(), nexus.NewMemorySpool())
	session, first := recorder.Session("s"), make(chan nexus.FlushResult)
	nt.Say(session, 250, "hi")
	go func() { first <- nt.Must(recorder.Flush(t.Context())) }()
	nt.Eventually(t, "a request", func() bool { return script.Seen().Attempts > 0 })
	nt.Say(session, 1, "one more")
	nt.Equal(t, nt.Must(recorder.Flush(t.Context())), nexus.FlushResult{Accepted: 251})
	nt.Equal(t, (<-first).Accepted >= 250, true)
	nt.Equal(t, len(script.Items()), 251)
}

func TestClosingKeepsWhatWasNotDeliveredAndSharesNothing(t *testing.T) {
	t.Parallel()
	script, spool := nt.Play(`{"drop":"stall"}`), nexus.NewMemorySpool()
	first := nt.NewRecorder(t, script.Client(), spool)
	before := nt.Say(first.Session("s"), 3, "hi")[0]
	for range 2 {
		nt.Equal(t, nt.Must(first.Close(nt.Within(t, 200*time.Millisecond))), nexus.FlushResult{Pending: 3})
	}
	_, err := first.Session("s").Message(nexus.Message{})
	nt.WantCode(t, err, nexus.CodeRecorderClosed)
	nt.Eventually(t, "the connections to be released", func() bool { return script.Seen().Open == 0 })

	script.Replace(ack)
	second := nt.NewRecorder(t, script.Client(), spool)
	nt.Equal(t, nt.Say(second.Session("s"), 1, "hi")[0].OperationID != before.OperationID, true)
	nt.Equal(t, nt.Must(second.Close(t.Context())), nexus.FlushResult{Accepted: 4})
	nt.Equal(t, nt.Must(first.Flush(t.Context())), nexus.FlushResult{Pending: 3})
}

func TestEveryRecordThatRacesACloseIsDeliveredOrRefused(t *testing.T) {
	recorder := nt.NewRecorder(t, nt.Play(ack).Client(), nexus.NewMemorySpool())
	session, kept, started := recorder.Session("s"), make(chan int), make(chan bool, 4)
	for range 4 {
		go func() {
			count := len(nt.Say(session, 1, ""))
			for started <- true; count < 2000; count++ {
				if _, err := session.Message(nexus.Message{}); err != nil {
					break
				}
			}
			kept <- count
		}()
	}
	for range 4 {
		<-started
	}
	result := nt.Must(recorder.Close(t.Context()))
	nt.Equal(t, result, nexus.FlushResult{Accepted: <-kept + <-kept + <-kept + <-kept})
}

func TestABurstLosesNothingAndFillsItsBatches(t *testing.T) {
	var mu sync.Mutex
	requests, keys := 0, map[string]bool{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		items := strings.Split(string(nt.Must(io.ReadAll(r.Body))), `{"event_key":"`)[1:]
		mu.Lock()
		defer mu.Unlock()
		requests++
		result := nexus.EvidenceBatchResult{AcceptedCount: len(items)}
		for _, item := range items {
			key := strings.Clone(item[:16])
			keys[key], result.Acknowledgements = true, append(result.Acknowledgements, nexus.EvidenceAcknowledgement{EventKey: key, Accepted: true})
		}
		nt.Check(json.NewEncoder(w).Encode(result))
	}))
	defer server.Close()
	recorder := nt.NewRecorder(t, nt.Must(nexus.NewClient(server.URL, nt.Key)), nexus.NewMemorySpool())
	nt.Say(recorder.Session("s"), 20_000, strings.Repeat("x", 1000))
	nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, 5*time.Minute))), nexus.FlushResult{Accepted: 20_000})
	mu.Lock()
	defer mu.Unlock()
	nt.Equal(t, len(keys), 20_000)
	nt.Equal(t, requests < 1000, true)
}

func TestRowsMeantForOneKeyAreNotSentWithAnother(t *testing.T) {
	script, spool := nt.Play(`{"status":401}`), nexus.NewMemorySpool()
	old := nt.NewRecorder(t, script.Client(), spool)
	nt.Say(old.Session("s"), 2, "hi")
	nt.Must(old.Close(nt.Within(t, 0)))
	script.Replace(ack)

	var reported nt.Errors
	rotated := nt.Must(nexus.NewClient(script.URL, "new-key"))
	careful := nt.NewRecorder(t, rotated, spool, nexus.WithOnError(reported.Add))
	nt.Must(careful.Close(t.Context()))
	nt.Equal(t, nt.Counted(careful), nexus.RecorderStats{Foreign: 2})
	nt.WantCode(t, reported.All()[0], nexus.CodeSpoolForeignRows)
	nt.Equal(t, nt.Must(nt.NewRecorder(t, rotated, spool, nexus.WithAdopt()).Close(t.Context())), nexus.FlushResult{Accepted: 2})
}

func TestItemsBuiltByHandAreSpooledAsTheyAre(t *testing.T) {
	script, spool, items := nt.Play(`{"status":503}`), nexus.NewMemorySpool(), nt.Items("a ", "b")
	nt.Check(nexus.Enqueue(spool, "op", items[0]))
	recorder := nt.NewRecorder(t, script.Client(), spool, nexus.WithContentCapture(nexus.CaptureDisabled))
	nt.Check(recorder.Enqueue("op", items[0]))
	nt.WantCode(t, recorder.Enqueue("op", nexus.EvidenceItem{EventKey: "a ", Span: items[1].Span}), nexus.CodeIdempotencyConflict)
	nt.WantCode(t, recorder.Enqueue("op", nexus.EvidenceItem{EventKey: "c", Span: nexus.Span{Name: "\xff"}}), nexus.CodeEvidenceBatchInvalid)
	nt.WantCode(t, recorder.Enqueue("", items[1]), nexus.CodeRequestInvalid)
	script.Replace(ack)
	nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 1})
	nt.Equal(t, script.Items()[0], items[0])
}

func TestTroubleIsLoggedOnceByDefault(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	recorder := nt.Must(nexus.NewRecorder(nt.Play(`{"status":401,"times":2},`+ack).Client(), nexus.NewMemorySpool()))
	nt.Say(recorder.Session("s"), 1, "hi")
	nt.Equal(t, nt.Must(recorder.Close(t.Context())).Accepted, 1)
	nt.Equal(t, strings.Count(log.String(), "401"), 1)
}
