package stream

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
	pb "github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb"
)

// link is one call of StreamEvidence, from its opening until it breaks. The cause of its context is
// the error that every frame still in flight gets.
type link struct {
	id           string
	secret       string
	frameTimeout time.Duration
	ctx          context.Context
	end          context.CancelCauseFunc
	// slots has a token for each frame in flight, so a send to outbox never blocks.
	slots    chan struct{}
	outbox   chan *pb.EvidenceFrame
	answered atomic.Bool

	mu       sync.Mutex
	sequence uint64
	// A frame stays here after its caller has given up, so that a late reply is not a wrong echo.
	inFlight map[uint64]awaited
}

type awaited struct {
	reply    chan *pb.EvidenceFrameReply
	watchdog *time.Timer
}

func openLink(service pb.MeteringServiceClient, credentials metadata.MD, settings settings) *link {
	l := &link{
		id:           rand.Text(),
		secret:       strings.TrimPrefix(credentials.Get("authorization")[0], "Bearer "),
		frameTimeout: settings.frameTimeout,
		slots:        make(chan struct{}, settings.maxInFlight),
		outbox:       make(chan *pb.EvidenceFrame, settings.maxInFlight),
		inFlight:     map[uint64]awaited{},
	}
	l.ctx, l.end = context.WithCancelCause(context.Background())
	go func() { l.end(l.run(metadata.NewOutgoingContext(l.ctx, credentials), service)) }()
	return l
}

func (l *link) run(ctx context.Context, service pb.MeteringServiceClient) *nexus.APIError {
	call, err := service.StreamEvidence(ctx)
	if err != nil {
		return l.callError(err)
	}
	go func() {
		for {
			select {
			case frame := <-l.outbox:
				// Recv gives the reason for a failed Send.
				if call.Send(frame) != nil {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		reply, err := call.Recv()
		if err != nil {
			return l.callError(err)
		}
		if !l.hand(reply) {
			// No later reply on this stream can be trusted to be about its frame.
			return invalidAck("does not echo the stream ID and sequence of a frame in flight")
		}
	}
}

func (l *link) hand(reply *pb.EvidenceFrameReply) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	frame, found := l.inFlight[reply.GetSequence()]
	if !found || reply.GetStreamId() != l.id {
		return false
	}
	delete(l.inFlight, reply.GetSequence())
	l.answered.Store(true)
	frame.watchdog.Stop()
	frame.reply <- reply
	<-l.slots
	return true
}

// exchange sends a frame and waits for its reply. A caller that gives up leaves the link as it is.
func (l *link) exchange(ctx context.Context, frame *pb.EvidenceFrame) (*pb.EvidenceFrameReply, *nexus.APIError) {
	if ctx.Err() != nil {
		return nil, interrupted(ctx)
	}
	var reply chan *pb.EvidenceFrameReply
	for slots := l.slots; ; slots = nil {
		select {
		case slots <- struct{}{}:
			reply = l.post(frame)
		case answer := <-reply:
			return answer, nil
		case <-ctx.Done():
			return nil, interrupted(ctx)
		case <-l.ctx.Done():
			if len(reply) > 0 {
				return <-reply, nil
			}
			return nil, context.Cause(l.ctx).(*nexus.APIError)
		}
	}
}

func (l *link) post(frame *pb.EvidenceFrame) chan *pb.EvidenceFrameReply {
	reply := make(chan *pb.EvidenceFrameReply, 1)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sequence++
	frame.StreamId, frame.Sequence = l.id, l.sequence
	select {
	case l.outbox <- frame:
		l.inFlight[l.sequence] = awaited{reply, time.AfterFunc(l.frameTimeout, func() { l.end(broken("a frame went unanswered")) })}
	default:
		// Slots were freed by replies to frames that have not left yet.
		l.end(invalidAck("answers a frame that was not sent"))
	}
	return reply
}

func broken(why string) *nexus.APIError {
	return &nexus.APIError{Code: nexus.CodeNetworkError, Message: "the stream broke: " + why, Retryable: true}
}

func (l *link) callError(err error) *nexus.APIError {
	if errors.Is(err, io.EOF) {
		return broken("the server ended it")
	}
	ending := status.Convert(err)
	message := transport.Scrub(ending.Message(), l.secret)
	switch ending.Code() {
	case codes.Unauthenticated:
		return &nexus.APIError{Code: "UNAUTHENTICATED", Message: message, StatusCode: http.StatusUnauthorized}
	case codes.PermissionDenied:
		return &nexus.APIError{Code: "PERMISSION_DENIED", Message: message, StatusCode: http.StatusForbidden}
	}
	return broken(ending.Code().String() + ": " + message)
}

func interrupted(ctx context.Context) *nexus.APIError {
	if errors.Is(ctx.Err(), context.Canceled) {
		return &nexus.APIError{Code: nexus.CodeCancelled, Message: "the caller cancelled the frame", Err: ctx.Err()}
	}
	return &nexus.APIError{Code: nexus.CodeTimeout, Message: "no reply came before the deadline", Retryable: true, Err: ctx.Err()}
}
