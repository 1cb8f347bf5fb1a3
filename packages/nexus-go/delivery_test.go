package nexus_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

// deliver records count events, closes the recorder, and gives the result with what was reported.
func deliver(t *testing.T, client *nexus.Client, count int, options ...nexus.RecorderOption) (nexus.FlushResult, []*nexus.APIError) {
	// Spooled first, so that they travel in one batch.
	spool, keys := nexus.NewMemorySpool(), strings.Split("abcdefghij"[:count], "")
	for _, item := range nt.Items(keys...) {
		nt.Check(nexus.Enqueue(spool, "op", item))
	}
	var reported nt.Errors
	recorder := nt.NewRecorder(t, client, spool, append([]nexus.RecorderOption{nexus.WithOnError(reported.Add)}, options...)...)
	return nt.Must(recorder.Close(t.Context())), reported.All()
}

func TestNothingIsRetiredWithoutAValidAck(t *testing.T) {
	for step, code := range map[string]string{
		`{"ack":true,"damage":"missing_key"}`: nexus.CodeEvidenceAckInvalid,
		`{"ack":true,"damage":"foreign_key"}`: nexus.CodeEvidenceAckInvalid,
		`{"ack":true,"damage":"wrong_count"}`: nexus.CodeEvidenceAckInvalid,
		`{"status":204}`:                      nexus.CodeEvidenceAckInvalid,
		`{"body":"<html>"}`:                   nexus.CodeEvidenceAckInvalid,
		`{"status":404,"body":"<html>"}`:      nexus.CodeHTTPError,
		`{"drop":"reset"}`:                    nexus.CodeNetworkError,
	} {
		script := nt.Play(step + "," + ack)
		result, reported := deliver(t, script.Client(), 2)
		nt.Equal(t, result, nexus.FlushResult{Accepted: 2})
		nt.Equal(t, nt.WantCode(t, reported[0], code).OperationID, "op")
		sent := script.Items()
		nt.Equal(t, sent[2:], sent[:2])
	}
}

func TestEachItemGetsItsOwnFate(t *testing.T) {
	script := nt.Play(`{"ack":["accepted","duplicate","rejected","retryable"]},` + ack)
	result, reported := deliver(t, script.Client(), 4)
	nt.Equal(t, result, nexus.FlushResult{Accepted: 2, Duplicate: 1, Rejected: 1})
	nt.Equal(t, nt.WantCode(t, reported[0], nexus.CodeIdempotencyConflict).EventKey, "c")
	nt.Equal(t, nt.WantCode(t, reported[1], "UNAVAILABLE").Retryable, true)
	nt.Equal(t, len(script.Items()), 5)
}

func TestTheSenderOutlivesAPanicInTheTransportAndInTheCallback(t *testing.T) {
	var calls atomic.Int32
	client := nt.Play(ack).Client(through(func(request *http.Request) (*http.Response, error) {
		if calls.Add(1) == 1 {
			panic("transport")
		}
		return http.DefaultTransport.RoundTrip(request)
	}))
	result, _ := deliver(t, client, 2, nexus.WithOnError(func(*nexus.APIError) { panic("callback") }))
	nt.Equal(t, result, nexus.FlushResult{Accepted: 2})
}

type senderFunc func(nexus.Batch) (*nexus.EvidenceBatchResult, error)

func (f senderFunc) SendBatch(_ context.Context, batch nexus.Batch) (*nexus.EvidenceBatchResult, error) {
	return f(batch)
}

func TestACustomSenderCannotRetireARowThatItDidNotName(t *testing.T) {
	answers := [][]nexus.EvidenceAcknowledgement{nil, {{EventKey: "other", Accepted: true}}, {{EventKey: "a"}}, {{EventKey: "a", Duplicate: true}}}
	var calls atomic.Int32
	result, reported := deliver(t, nt.Play(ack).Client(), 1, nexus.WithSender(senderFunc(func(nexus.Batch) (*nexus.EvidenceBatchResult, error) {
		return &nexus.EvidenceBatchResult{Acknowledgements: answers[calls.Add(1)-1]}, nil
	})))
	nt.Equal(t, result, nexus.FlushResult{Duplicate: 1})
	nt.Equal(t, len(reported), 3)
}

func TestBatchesHalveUnderAProxysLimitAndWhatCannotFitIsSetAside(t *testing.T) {
	t.Parallel()
	var largest atomic.Int64
	client := nt.Play(ack).Client(through(func(request *http.Request) (*http.Response, error) {
		if request.ContentLength <= 1<<20 {
			return http.DefaultTransport.RoundTrip(request)
		}
		if request.ContentLength > 4<<20 {
			largest.Store(request.ContentLength)
		}
		return &http.Response{StatusCode: 413, Body: io.NopCloser(strings.NewReader("<html>too large</html>"))}, nil
	}))
	var reported nt.Errors
	recorder := nt.NewRecorder(t, client, nexus.NewMemorySpool(), nexus.WithOnError(reported.Add))
	session := recorder.Session("s")
	// Both bodies are 600 KiB. Escaped again for the request, the first is 750 KiB and the second 1,200.
	nt.Say(session, 6, strings.Repeat(`会话"`, 75<<10))
	never := nt.Say(session, 1, strings.Repeat(`"`, 300<<10))[0]
	nt.Say(session, 6, strings.Repeat(`会话"`, 75<<10))
	nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, 5*time.Minute))), nexus.FlushResult{Accepted: 12, Rejected: 1})
	nt.Equal(t, nt.WantCode(t, reported.All()[0], nexus.CodeEvidenceBatchTooLarge).EventKey, never.SpanID)
	nt.Equal(t, largest.Load(), 0)
}
