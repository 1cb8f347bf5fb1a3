package stream

import (
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	pb "github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb"
)

type call = pb.MeteringService_StreamEvidenceServer

// scripted is a gRPC server that plays one function for each stream.
type scripted struct {
	pb.UnimplementedMeteringServiceServer
	address string
	play    func(call) error
	streams atomic.Int32
	mu      sync.Mutex
	frames  []*pb.EvidenceFrame
}

func serve(t *testing.T, play func(call) error, options ...grpc.ServerOption) *scripted {
	listener, server := nt.Must(net.Listen("tcp", "127.0.0.1:0")), grpc.NewServer(options...)
	s := &scripted{address: listener.Addr().String(), play: play}
	pb.RegisterMeteringServiceServer(server, s)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return s
}

func (s *scripted) StreamEvidence(c call) error {
	s.streams.Add(1)
	if metadata.ValueFromIncomingContext(c.Context(), "authorization")[0] != "Bearer "+nt.Key {
		return errors.New("wrong key")
	}
	return s.play(watched{c, s})
}

type watched struct {
	call
	server *scripted
}

func (w watched) Recv() (*pb.EvidenceFrame, error) {
	frame, err := w.call.Recv()
	if err == nil {
		w.server.mu.Lock()
		defer w.server.mu.Unlock()
		w.server.frames = append(w.server.frames, frame)
	}
	return frame, err
}

// keys gives the event keys of each frame that arrived.
func (s *scripted) keys() (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, frame := range s.frames {
		var own []string
		for _, item := range frame.Items {
			own = append(own, item.EventKey)
		}
		keys = append(keys, strings.Join(own, "|"))
	}
	return keys
}

func accept(frame *pb.EvidenceFrame) *pb.EvidenceFrameReply {
	ack := &pb.EvidenceAck{AcceptedCount: uint32(len(frame.Items))}
	for _, item := range frame.Items {
		ack.Acknowledgements = append(ack.Acknowledgements, &pb.EvidenceAcknowledgement{EventKey: item.EventKey, Accepted: true})
	}
	return &pb.EvidenceFrameReply{StreamId: frame.StreamId, Sequence: frame.Sequence, Result: &pb.EvidenceFrameReply_Ack{Ack: ack}}
}

// A step changes a valid reply, or ends the stream with an error.
type step func(*pb.EvidenceFrameReply) error

// steps answers frame after frame, across streams. After the last step every frame is accepted.
func steps(list ...step) func(call) error {
	var played atomic.Int32
	return func(c call) error {
		for {
			frame, err := c.Recv()
			if err != nil {
				return err
			}
			reply := accept(frame)
			if at := int(played.Add(1)) - 1; at < len(list) && list[at] != nil {
				err = list[at](reply)
			}
			if err == nil {
				err = c.Send(reply)
			}
			if err != nil {
				return err
			}
		}
	}
}

func onAck(change func(*pb.EvidenceAck)) step {
	return func(reply *pb.EvidenceFrameReply) error { change(reply.GetAck()); return nil }
}

func fail(err error) step { return func(*pb.EvidenceFrameReply) error { return err } }

func connect(t *testing.T, client *nexus.Client, address string, options ...Option) *Stream {
	s := nt.Must(New(client, address, append([]Option{WithInsecure(), WithRetryBase(time.Millisecond)}, options...)...))
	t.Cleanup(func() { nt.Check(s.Close()) })
	return s
}

// noREST is a client whose every request fails for good.
func noREST() *nexus.Client { return nt.Play(`{"status":418}`).Client() }

// The second key is padded, as a legacy producer's may be.
var twoItems = Frame{OperationID: "op", CustomerAccountID: "acme", Items: nt.Items("a", " b ")}

const twoKeys = "a| b "
