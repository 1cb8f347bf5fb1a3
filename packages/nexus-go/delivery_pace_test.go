//go:build go1.25

package nexus_test

// These run on the virtual clock of testing/synctest, where minutes pass at once.

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func flakyRecorder(t *testing.T, spool nexus.Spool, fault func(nexus.Batch) error) *nexus.Recorder {
	return nt.NewRecorder(t, nil, spool, nexus.WithSender(nt.Flaky{BatchSender: &nexustest.InMemorySender{}, Fault: fault}))
}

func TestBatchesShrinkUntilASlowLinkCarriesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := flakyRecorder(t, nexus.NewMemorySpool(), func(batch nexus.Batch) error {
			if len(batch.Rows) > 2 {
				time.Sleep(30 * time.Second)
				return &nexus.APIError{Code: nexus.CodeTimeout}
			}
			time.Sleep(time.Duration(len(batch.Rows)) * 12 * time.Second)
			return nil
		})
		nt.Say(recorder.Session("s"), 50, strings.Repeat("x", 40_000))
		nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, time.Hour))), nexus.FlushResult{Accepted: 50})
	})
}

type durableSpool struct{ nexus.Spool }

func (durableSpool) Durable() bool { return true }

func TestCloseLeavesEventsInADurableSpoolOnceSendingStalls(t *testing.T) {
	for _, c := range []struct {
		spool                 nexus.Spool
		answer, timeout, ends time.Duration
	}{
		{spool: durableSpool{nexus.NewMemorySpool()}, ends: 2 * time.Second},
		{spool: durableSpool{nexus.NewMemorySpool()}, answer: time.Minute, ends: 10*time.Second + time.Second},
		{spool: durableSpool{nexus.NewMemorySpool()}, timeout: 20 * time.Second, ends: 20 * time.Second},
		{spool: nexus.NewMemorySpool(), ends: 30 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			// A sender that sleeps ignores its context, and is given one more second to stop.
			recorder := flakyRecorder(t, c.spool, func(nexus.Batch) error { time.Sleep(c.answer); return nt.Unavailable(0) })
			nt.Say(recorder.Session("s"), 1, "hi")
			ctx, started := t.Context(), time.Now()
			if c.timeout > 0 {
				ctx = nt.Within(t, c.timeout)
			}
			nt.Equal(t, nt.Must(recorder.Close(ctx)).Pending, 1)
			nt.Equal(t, time.Since(started).Round(time.Second), c.ends)
			time.Sleep(c.answer)
		})
	}
}

func TestALeaseIsRenewedWhileItsRequestIsSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := flakyRecorder(t, nexus.NewMemorySpool(), func(nexus.Batch) error { time.Sleep(20 * time.Second); return nil })
		nt.Say(recorder.Session("s"), 1, "hi")
		nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 1})
	})
}

func TestAnOutageCostsFewRequestsWhateverIsRecordedOrFlushed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		recovery := time.Now().Add(10 * time.Second)
		recorder := flakyRecorder(t, nexus.NewMemorySpool(), func(nexus.Batch) error {
			if time.Now().After(recovery) {
				return nil
			}
			requests.Add(1)
			return nt.Unavailable(0)
		})
		for customer := range 1000 {
			nt.Say(recorder.Session("s", nexus.WithCustomerAccountID(fmt.Sprint(customer))), 1, "hi")
			nt.Must(recorder.Flush(nt.Within(t, 10*time.Millisecond)))
		}
		// The shortest waits double from 50 ms to 2.5 s, and four requests may go together at first.
		if requests.Load() > 13 {
			t.Errorf("%d requests in ten seconds", requests.Load())
		}
		nt.Equal(t, nt.Must(recorder.Stats()).OldestPendingAge, 10*time.Second)
		nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 1000})
		stats := nt.Must(recorder.Stats())
		nt.Equal(t, stats.OldestPendingAge, 0)
		nt.WantCode(t, stats.LastError, "UNAVAILABLE")
	})
}

func TestOneOperationsTroubleDoesNotHoldUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := flakyRecorder(t, nexus.NewMemorySpool(), func(batch nexus.Batch) error {
			if batch.OperationID == "bad" {
				return nt.Unavailable(0)
			}
			return nil
		})
		nt.Say(recorder.Session("s", nexus.WithOperationID("bad")), 1, "hi")
		time.Sleep(time.Minute)
		nt.Say(recorder.Session("s", nexus.WithOperationID("good")), 1, "hi")
		nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, 6*time.Second))), nexus.FlushResult{Accepted: 1, Pending: 1})
	})
}

func TestAdoptFromMustNameADestination(t *testing.T) {
	client := nt.Must(nexus.NewClient("http://nexus.invalid", "key"))
	refused := func(_ *nexus.Recorder, err error) { nt.WantCode(t, err, nexus.CodeConfigInvalid) }
	refused(nexus.NewRecorder(client, nexus.NewMemorySpool(), nexus.WithAdoptFrom("", "")))
	refused(nexus.NewRecorder(nil, nexus.NewMemorySpool(), nt.Paused, nexus.WithAdoptFrom("", "old")))
}

func TestManyCustomersGetMoreRequestsInFlightUpToALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spool := nexus.NewMemorySpool()
		for customer := range 320 {
			nt.Check(nexus.Enqueue(spool, "op", nt.Items("a")[0], nexus.WithCustomerAccountID(fmt.Sprint(customer))))
		}
		recorder, started := flakyRecorder(t, spool, func(nexus.Batch) error { time.Sleep(time.Second); return nil }), time.Now()
		nt.Equal(t, nt.Must(recorder.Close(t.Context())).Accepted, 320)
		// Rounds of 4, 8, 16 and 32 requests, then five of up to 64.
		nt.Equal(t, time.Since(started).Round(time.Second), 9*time.Second)
	})
}
