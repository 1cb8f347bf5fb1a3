// Package stream reports evidence over one long-lived gRPC stream, with several frames in flight.
//
// It reconnects by itself, checks every acknowledgement as the REST client does, and sends a batch
// by REST when the stream cannot carry it. Event keys stay as they were given throughout, so
// whatever is sent twice is a duplicate.
package stream

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
	pb "github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb"
)

const (
	// restInterval is how long batches go straight to REST after a stream failed without one reply,
	// so that a blocked port does not cost each of them a timeout.
	restInterval = 30 * time.Second
	// maxReconnectWait replaces gRPC's two minutes, which would outlast a restart of the server.
	maxReconnectWait = 5 * time.Second
	// pingInterval is the shortest that gRPC servers allow by default. Having one also makes gRPC drop
	// a connection whose packets go unanswered, on which every new stream would hang too.
	pingInterval = 5 * time.Minute
)

// Stream is safe for concurrent use; each goroutine that is in Report has a frame in flight. Give it
// to [nexus.WithSender] to make a recorder send through it.
type Stream struct {
	settings
	client *nexus.Client
	conn   *grpc.ClientConn

	mu        sync.Mutex
	link      *link
	restUntil time.Time
	closed    bool
}

// Frame is one batch of 1 to 100 items.
type Frame struct {
	OperationID string
	// CustomerAccountID is optional.
	CustomerAccountID string
	Items             []nexus.EvidenceItem
}

// New makes a stream to the gRPC address, which is host:port. It takes its key and environment from
// the client, and falls back to the client's REST route. It connects when it is first used.
func New(client *nexus.Client, address string, options ...Option) (*Stream, error) {
	s := &Stream{client: client, settings: settings{
		credentials:  credentials.NewTLS(nil),
		policy:       transport.DefaultPolicy,
		maxInFlight:  defaultMaxInFlight,
		frameTimeout: defaultFrameTimeout,
	}}
	for _, option := range options {
		option(&s.settings)
	}
	err := s.policy.Check()
	switch {
	case client == nil || address == "" || strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://"):
		err = errors.New("a stream needs a client, and an address of the form host:port")
	case s.maxInFlight < 1 || s.frameTimeout <= 0:
		err = errors.New("the frames in flight and the frame timeout must be positive")
	case err == nil:
		reconnect := backoff.DefaultConfig
		reconnect.BaseDelay, reconnect.MaxDelay = transport.DefaultPolicy.RetryBase, maxReconnectWait
		s.conn, err = grpc.NewClient(address,
			grpc.WithTransportCredentials(s.credentials),
			grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: s.frameTimeout}),
			grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingInterval}),
			grpc.WithDisableServiceConfig(),
			grpc.WithUserAgent("nexus-go/"+nexus.Version))
	}
	if err != nil {
		return nil, &nexus.APIError{Code: nexus.CodeConfigInvalid, Message: err.Error()}
	}
	return s, nil
}

// Report sends a frame and waits for its acknowledgement, with bounded retries. A rejected item is
// part of the result, and no error. After an error there is no result: keep every item, and send it
// again if the error is Retryable.
func (s *Stream) Report(ctx context.Context, frame Frame) (result *nexus.EvidenceBatchResult, err error) {
	batch, err := freeze(frame)
	if err != nil {
		return nil, err
	}
	s.policy.Run(ctx, func(ctx context.Context) (bool, time.Duration) {
		result, err = s.SendBatch(ctx, batch)
		if failure := (*nexus.APIError)(nil); errors.As(err, &failure) {
			return failure.Retryable, failure.RetryAfter
		}
		return false, 0
	})
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return nil, interrupted(ctx)
	}
	return result, err
}

// SendBatch makes one attempt with rows from a spool: by the stream, and by REST if that breaks. It
// is how a [nexus.Recorder] uses the stream.
func (s *Stream) SendBatch(ctx context.Context, batch nexus.Batch) (*nexus.EvidenceBatchResult, error) {
	frame, keys, err := encodeFrame(batch, s.compact)
	if err != nil {
		return nil, err
	}
	link, err := s.currentLink()
	if err != nil {
		return nil, err
	}
	if link == nil {
		return s.client.SendBatch(ctx, batch)
	}
	reply, failure := link.exchange(ctx, frame)
	if failure == nil {
		return readReply(reply, keys, s.compact, link.secret)
	}
	if failure.Code != nexus.CodeNetworkError || s.noFallback {
		return nil, failure
	}
	if !link.answered.Load() {
		s.mu.Lock()
		s.restUntil = time.Now().Add(restInterval)
		s.mu.Unlock()
	}
	return s.client.SendBatch(ctx, batch)
}

var errClosed = &nexus.APIError{Code: nexus.CodeCancelled, Message: "the stream is closed"}

// currentLink gives nil while batches are to go by REST.
func (s *Stream) currentLink() (*link, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if time.Now().Before(s.restUntil) {
		return nil, nil
	}
	if s.link == nil || s.link.ctx.Err() != nil {
		header, credentials := http.Header{}, metadata.MD{}
		s.client.Authorize(header)
		for name, values := range header {
			credentials.Set(name, values...)
		}
		s.link = openLink(pb.NewMeteringServiceClient(s.conn), credentials, s.settings)
	}
	return s.link, nil
}

// Close ends the stream. Frames in flight fail with CANCELLED, so close a recorder first. A second
// call does nothing.
func (s *Stream) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	if s.closed = true; s.link != nil {
		s.link.end(errClosed)
	}
	return s.conn.Close()
}

// An Option configures [New].
type Option func(*settings)

type settings struct {
	credentials  credentials.TransportCredentials
	policy       transport.Policy
	maxInFlight  int
	frameTimeout time.Duration
	compact      bool
	noFallback   bool
}

const (
	// defaultMaxInFlight hides the round trip, and bounds what a broken stream has to send again.
	defaultMaxInFlight = 8
	// defaultFrameTimeout leaves most of a call's 30 seconds for a new stream, or for REST.
	defaultFrameTimeout = 10 * time.Second
)

// WithTLSConfig replaces the default, which trusts the system's roots.
func WithTLSConfig(config *tls.Config) Option {
	return func(s *settings) { s.credentials = credentials.NewTLS(config) }
}

// WithInsecure turns TLS off, so the key and the bodies travel in the clear. It is for loopback.
func WithInsecure() Option { return func(s *settings) { s.credentials = insecure.NewCredentials() } }

// WithCompactAck lets the server leave accepted items out of its replies. Results still list every item.
func WithCompactAck() Option { return func(s *settings) { s.compact = true } }

// WithoutFallback makes a failure of the stream an error, where by default the batch goes by REST.
func WithoutFallback() Option { return func(s *settings) { s.noFallback = true } }

// WithMaxInFlight sets how many frames may await their replies at once. The default is 8.
func WithMaxInFlight(frames int) Option { return func(s *settings) { s.maxInFlight = frames } }

// WithFrameTimeout sets how long a frame may go unanswered before the stream counts as broken. The
// default is 10 seconds.
func WithFrameTimeout(timeout time.Duration) Option {
	return func(s *settings) { s.frameTimeout = timeout }
}

// WithTotalTimeout sets the one deadline for the attempts and waits of [Stream.Report]. The default
// is 30 seconds.
func WithTotalTimeout(timeout time.Duration) Option {
	return func(s *settings) { s.policy.TotalTimeout = timeout }
}

// WithMaxAttempts sets how often [Stream.Report] tries. The default is 4.
func WithMaxAttempts(attempts int) Option {
	return func(s *settings) { s.policy.MaxAttempts = attempts }
}

// WithRetryBase sets the first wait between attempts, which then doubles. The default is 200 ms.
func WithRetryBase(wait time.Duration) Option { return func(s *settings) { s.policy.RetryBase = wait } }
