package stream

import (
	"crypto/tls"
	"time"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/rainlib/nexus/packages/nexus-go/internal/transport"
)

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
