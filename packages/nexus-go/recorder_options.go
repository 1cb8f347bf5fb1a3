package nexus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// A RecorderOption configures [NewRecorder].
type RecorderOption func(*Recorder)

// WithContentCapture sets how much of each body is kept. With the default, CaptureDisabled, events
// are recorded without their payloads. CaptureRedacted needs [WithRedact].
func WithContentCapture(capture ContentCapture) RecorderOption {
	return func(r *Recorder) { r.capture = capture }
}

// RedactInfo tells a redact hook which event a payload belongs to.
type RedactInfo struct {
	SessionID string
	Type      string
	Schema    string
}

// WithRedact rewrites each payload before it reaches the spool; nil keeps no body. If the hook
// fails or panics, the event is recorded without a body and REDACT_FAILED goes to [WithOnError].
func WithRedact(redact func(payload json.RawMessage, info RedactInfo) (json.RawMessage, error)) RecorderOption {
	return func(r *Recorder) { r.redact = redact }
}

// WithRedactCall rewrites each whole request and reply that the package capture records, and must
// give a JSON object. A recorder with [WithRedact] keeps none of those bodies until it has this hook
// too. If the hook fails or panics, the event is recorded without a body.
func WithRedactCall(redact func(body json.RawMessage, info RedactInfo) (json.RawMessage, error)) RecorderOption {
	return func(r *Recorder) { r.redactCall = redact }
}

// WithOnError hears of trouble that no call returns: failed requests, rejected events, and rows
// meant for another key. It may be called from several goroutines at once, and must not wait
// for Flush or Close. A panic in it is dropped. Without it, each code is logged
// through log/slog at most once a minute.
func WithOnError(onError func(*APIError)) RecorderOption {
	return func(r *Recorder) { r.onError = onError }
}

// WithSender sends batches through something other than the client's REST route, such as the gRPC
// helper in the module stream. If the recorder has a client, the sender must use its key.
func WithSender(sender BatchSender) RecorderOption { return func(r *Recorder) { r.transport = sender } }

// logInterval keeps an outage from flooding the log.
const logInterval = time.Minute

// newErrorLog makes the default for onError, so that a wrong key does not go unnoticed.
func newErrorLog() func(*APIError) {
	var mu sync.Mutex
	logged := map[string]time.Time{}
	return func(err *APIError) {
		mu.Lock()
		defer mu.Unlock()
		switch last := logged[err.Code]; {
		case err.StatusCode != http.StatusUnauthorized && time.Since(last) >= logInterval:
			slog.Warn("nexus recorder", "error", err)
		case last.IsZero():
			// A wrong key will not mend by itself, so there is nothing more to say.
			slog.Warn("nexus recorder: set NEXUS_API_KEY to a key that this server made", "error", err)
		default:
			return
		}
		logged[err.Code] = time.Now()
	}
}

// WithAdoptFrom also sends the spooled events that were recorded with one former base URL or API
// key, as is needed after a key rotation. Whichever of the two is empty is the client's own.
func WithAdoptFrom(baseURL, apiKey string) RecorderOption {
	return func(r *Recorder) { r.adoptFrom = func() (string, string) { return baseURL, apiKey } }
}

// WithAdopt also sends the spooled events of every other key or base URL that no live recorder is
// using, and warns with SPOOL_ADOPTED. They may be another tenant's: prefer [WithAdoptFrom].
func WithAdopt() RecorderOption { return func(r *Recorder) { r.adoptsAll = true } }

func (r *Recorder) attach(client *Client) error {
	if r.adoptFrom != nil {
		baseURL, apiKey := r.adoptFrom()
		if client != nil && baseURL+apiKey != "" {
			baseURL, apiKey = cmp.Or(baseURL, client.baseURL), cmp.Or(apiKey, client.apiKey())
		}
		if baseURL == "" || apiKey == "" {
			return invalidConfig("WithAdoptFrom needs a base URL or an API key, and both if there is no client")
		}
		if err := r.spool.AdoptFrom(r.destination, protocol.DeriveDestination(baseURL, apiKey)); err != nil {
			return err
		}
	}
	foreign, err := r.attachAndCountForeign(false)
	if before := foreign; err == nil && r.adoptsAll {
		if foreign, err = r.attachAndCountForeign(true); err == nil && foreign < before {
			message := "WithAdopt took %d events that were meant for another key or base URL; WithAdoptFrom takes only those you name"
			r.report(&APIError{Code: CodeSpoolAdopted, Message: fmt.Sprintf(message, before-foreign)})
		}
	}
	if err == nil && foreign > 0 {
		message := "%d spooled events are meant for another key or base URL; if they are this application's, name it in WithAdoptFrom"
		r.report(&APIError{Code: CodeSpoolForeignRows, Message: fmt.Sprintf(message, foreign)})
	}
	return err
}

func (r *Recorder) attachAndCountForeign(adopt bool) (foreign int, err error) {
	if err = r.spool.Attach(r.destination, adopt); err != nil {
		return 0, err
	}
	counts, err := r.spool.Counts(r.destination)
	return counts.Foreign, err
}
