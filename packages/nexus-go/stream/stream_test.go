package stream

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	pb "github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb"
)

func TestExportsArePinned(t *testing.T) { nt.PinExports(t) }

func TestAnInvalidAckIsRetriedWithTheSameKeysAndGivesNoResult(t *testing.T) {
	for name, spoil := range map[string]step{
		"missing key":  onAck(func(a *pb.EvidenceAck) { a.Acknowledgements = a.Acknowledgements[:1] }),
		"repeated key": onAck(func(a *pb.EvidenceAck) { a.Acknowledgements = append(a.Acknowledgements, a.Acknowledgements[0]) }),
		"trimmed key":  onAck(func(a *pb.EvidenceAck) { a.Acknowledgements[1].EventKey = "b" }),
		"foreign key": onAck(func(a *pb.EvidenceAck) {
			a.Acknowledgements = append(a.Acknowledgements, &pb.EvidenceAcknowledgement{EventKey: "c", Accepted: true})
		}),
		"wrong count":     onAck(func(a *pb.EvidenceAck) { a.AcceptedCount++ }),
		"contradiction":   onAck(func(a *pb.EvidenceAck) { a.Acknowledgements[0].ErrorCode = "INTERNAL" }),
		"unasked compact": onAck(func(a *pb.EvidenceAck) { a.Compacted, a.Acknowledgements = true, nil }),
		"no result":       func(r *pb.EvidenceFrameReply) error { r.Result = nil; return nil },
		"wrong stream":    func(r *pb.EvidenceFrameReply) error { r.StreamId += " "; return nil },
		"wrong sequence":  func(r *pb.EvidenceFrameReply) error { r.Sequence++; return nil },
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, steps(spoil, spoil, spoil))
			s := connect(t, noREST(), server.address, WithMaxAttempts(2))
			result, err := s.Report(t.Context(), twoItems)
			nt.Equal(t, nt.WantCode(t, err, nexus.CodeEvidenceAckInvalid).Retryable && result == nil, true)
			nt.Equal(t, nt.Must(s.Report(t.Context(), twoItems)).AcceptedCount, 2)
			nt.Equal(t, server.keys(), slices.Repeat([]string{twoKeys}, 4))
		})
	}
}

func TestACompactAckIsCheckedAndFilledIn(t *testing.T) {
	compact := func(accepted uint32) step {
		return onAck(func(a *pb.EvidenceAck) {
			a.Compacted, a.AcceptedCount, a.DuplicateCount = true, accepted, 1
			a.Acknowledgements = []*pb.EvidenceAcknowledgement{{EventKey: "a", Duplicate: true}}
		})
	}
	server := serve(t, steps(compact(0), compact(1)))
	result := nt.Must(connect(t, noREST(), server.address, WithCompactAck()).Report(t.Context(), twoItems))
	nt.Equal(t, result.Acknowledgements, []nexus.EvidenceAcknowledgement{{EventKey: "a", Duplicate: true}, {EventKey: " b ", Accepted: true}})
	nt.Equal(t, len(server.keys()), 2)
	nt.Equal(t, server.frames[0].CompactAck, true)
}

func TestARejectedFrameLeavesTheStreamOpen(t *testing.T) {
	reject := func(code string, retryable bool) step {
		return func(r *pb.EvidenceFrameReply) error {
			r.Result = &pb.EvidenceFrameReply_Error{Error: &pb.EvidenceError{Code: code, Message: nt.Key, Status: 403, Retryable: retryable}}
			return nil
		}
	}
	server := serve(t, steps(reject("UNAVAILABLE", true), reject("OPERATION_NOT_OWNED", false)))
	s := connect(t, noREST(), server.address)
	_, err := s.Report(t.Context(), twoItems)
	nt.Equal(t, *nt.WantCode(t, err, "OPERATION_NOT_OWNED"), nexus.APIError{Code: "OPERATION_NOT_OWNED", Message: "[key]", StatusCode: 403})
	nt.Must(s.Report(t.Context(), twoItems))
	nt.Equal(t, server.streams.Load(), 1)
}

func TestSeveralFramesAreInFlightAndEachGetsItsOwnReply(t *testing.T) {
	const inFlight = 3
	server := serve(t, func(c call) error {
		for {
			var held []*pb.EvidenceFrame
			for range inFlight {
				frame, err := c.Recv()
				if err != nil {
					return err
				}
				held = append(held, frame)
			}
			for _, frame := range slices.Backward(held) {
				nt.Check(c.Send(accept(frame)))
			}
		}
	})
	s := connect(t, noREST(), server.address, WithMaxInFlight(inFlight), WithMaxAttempts(1))
	var group sync.WaitGroup
	for i := range 4 * inFlight {
		group.Go(func() {
			if _, err := s.Report(t.Context(), Frame{OperationID: "op", Items: nt.Items(fmt.Sprint(i))}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	nt.Equal(t, server.streams.Load(), 1)
}

func TestABrokenStreamIsOpenedAgain(t *testing.T) {
	server := serve(t, steps(fail(status.Error(codes.Unavailable, "going down")), fail(io.ErrUnexpectedEOF)))
	nt.Equal(t, nt.Must(connect(t, noREST(), server.address, WithoutFallback()).Report(t.Context(), twoItems)).AcceptedCount, 2)
	nt.Equal(t, server.keys(), slices.Repeat([]string{twoKeys}, 3))
}

func TestAfterABreakOneBatchGoesByRESTAndTheNextByANewStream(t *testing.T) {
	rest, server := nt.Play(`{"ack":true}`), serve(t, steps(nil, fail(errors.New("broken"))))
	s := connect(t, rest.Client(), server.address)
	for range 3 {
		nt.Must(s.Report(t.Context(), twoItems))
	}
	nt.Equal(t, rest.Items(), twoItems.Items)
	nt.Equal(t, rest.Seen().Requests[0].Query["customer_account_id"], any("acme"))
	nt.Equal(t, server.streams.Load(), 2)
}

func silence(c call) error {
	for {
		if _, err := c.Recv(); err != nil {
			return err
		}
	}
}

func TestAStreamThatNeverAnswersGivesWayToRESTWhoseAcksAreCheckedToo(t *testing.T) {
	rest, server := nt.Play(`{"ack":true,"damage":"foreign_key","times":3},{"ack":true}`), serve(t, silence)
	s := connect(t, rest.Client(), server.address, WithFrameTimeout(100*time.Millisecond), WithMaxAttempts(3))
	_, err := s.Report(t.Context(), twoItems)
	nt.WantCode(t, err, nexus.CodeEvidenceAckInvalid)
	nt.Equal(t, nt.Must(s.Report(t.Context(), twoItems)).Acknowledgements[1].EventKey, " b ")
	nt.Equal(t, server.streams.Load() <= 1, true)
}

func TestARefusedKeyIsNeitherRetriedNorSentByREST(t *testing.T) {
	server := serve(t, steps(fail(status.Error(codes.Unauthenticated, "unknown key"))))
	_, err := connect(t, noREST(), server.address).Report(t.Context(), twoItems)
	nt.Equal(t, nt.WantCode(t, err, "UNAUTHENTICATED").StatusCode, 401)
}

func TestACallerThatGivesUpDoesNotBreakTheStream(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	gone := make(chan struct{})
	server := serve(t, steps(func(*pb.EvidenceFrameReply) error { cancel(); <-gone; return nil }))
	s := connect(t, noREST(), server.address, WithMaxAttempts(1))
	_, err := s.Report(ctx, twoItems)
	close(gone)
	nt.WantCode(t, err, nexus.CodeCancelled)
	nt.Must(s.Report(t.Context(), twoItems))
	nt.Equal(t, server.streams.Load(), 1)
}

func TestClosingEndsTheFramesInFlight(t *testing.T) {
	server := serve(t, silence)
	s, done := connect(t, noREST(), server.address), make(chan error)
	go func() {
		_, err := s.Report(t.Context(), twoItems)
		done <- err
	}()
	nt.Eventually(t, "the frame", func() bool { return len(server.keys()) == 1 })
	nt.Check(s.Close())
	nt.WantCode(t, <-done, nexus.CodeCancelled)
}

func TestGuardsRunBeforeAStreamIsOpened(t *testing.T) {
	server := serve(t, steps())
	s, large := connect(t, noREST(), server.address), nt.Items("a")
	large[0].Span.OutputPreview = strings.Repeat("x", 4<<20)
	refused := func(code, operationID string, items []nexus.EvidenceItem) {
		t.Helper()
		_, err := s.Report(t.Context(), Frame{OperationID: operationID, Items: items})
		nt.WantCode(t, err, code)
	}
	refused(nexus.CodeEvidenceBatchInvalid, "op", nil)
	refused(nexus.CodeEvidenceBatchInvalid, "op", nt.Items("a", "a"))
	refused(nexus.CodeEvidenceBatchInvalid, "op", []nexus.EvidenceItem{{EventKey: "a", Span: nexus.Span{Name: "\xff"}}})
	refused(nexus.CodeEvidenceBatchTooLarge, "op", large)
	refused(nexus.CodeRequestInvalid, "\xff", nt.Items("a"))
	nt.Equal(t, server.streams.Load(), 0)
	_, err := New(noREST(), "http://"+server.address)
	nt.WantCode(t, err, nexus.CodeConfigInvalid)
}

func TestTLSIsTheDefault(t *testing.T) {
	report := func(address string, options ...Option) error {
		s := nt.Must(New(noREST(), address, append(options, WithoutFallback(), WithMaxAttempts(1))...))
		defer s.Close()
		_, err := s.Report(t.Context(), twoItems)
		return err
	}
	plain := serve(t, steps())
	nt.WantCode(t, report(plain.address), nexus.CodeNetworkError)
	nt.Equal(t, plain.streams.Load(), 0)

	// It is started only for its certificate.
	issuer, roots := httptest.NewTLSServer(nil), x509.NewCertPool()
	defer issuer.Close()
	roots.AddCert(issuer.Certificate())
	secure := serve(t, steps(), grpc.Creds(credentials.NewServerTLSFromCert(&issuer.TLS.Certificates[0])))
	nt.WantCode(t, report(secure.address), nexus.CodeNetworkError)
	nt.Check(report(secure.address, WithTLSConfig(&tls.Config{RootCAs: roots})))
}
