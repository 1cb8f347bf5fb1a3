package nexus

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"
	"unsafe"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

const (
	// maxUnredactedBytes is past any body limit, since it may be the hook that shortens a payload.
	maxUnredactedBytes = 64 << 20
	// maxPooledBytes keeps one large event from pinning its buffers.
	maxPooledBytes = 64 << 10
)

// bodyWriter builds a payload that is strict JSON by construction, and keeps the first fault.
type bodyWriter struct {
	json, scratch []byte
	// maxBytes is 0 when no body is kept. Nothing is then written, or refused.
	maxBytes int
	err      error
}

var bodyWriters = sync.Pool{New: func() any { return new(bodyWriter) }}

func (s *Session) newBody() *bodyWriter {
	w := bodyWriters.Get().(*bodyWriter)
	w.json, w.err = w.json[:0], nil
	if w.maxBytes, _ = s.recorder.capture.maxBodyBytes(); w.maxBytes > 0 && s.recorder.redact != nil {
		w.maxBytes = maxUnredactedBytes
	}
	return w
}

func (w *bodyWriter) release() {
	if cap(w.json)+cap(w.scratch) <= maxPooledBytes {
		bodyWriters.Put(w)
	}
}

func (w *bodyWriter) active() bool { return w.maxBytes > 0 && w.err == nil }

func (w *bodyWriter) whole(payload any) {
	if raw, isRaw := payload.(json.RawMessage); w.active() && payload != nil && (!isRaw || len(raw) > 0) {
		w.json, w.err = appendValue(w.json, payload, "", w.maxBytes)
	}
}

func (w *bodyWriter) name(name string) []byte {
	opening := byte(',')
	if len(w.json) == 0 {
		opening = '{'
	}
	return append(append(append(w.json, opening, '"'), name...), '"', ':')
}

func (w *bodyWriter) value(name string, value any) {
	if w.active() {
		w.json, w.err = appendValue(w.name(name), value, name, w.maxBytes)
	}
}

// text is value for a string, which need not then escape to the heap.
func (w *bodyWriter) text(name, text string) {
	if checkText(text, w.maxBytes) != nil {
		w.value(name, text)
	} else if w.active() {
		w.json = protocol.AppendString(w.name(name), text)
	}
}

func (w *bodyWriter) optionalText(name, text string) {
	if text != "" {
		w.text(name, text)
	}
}

func (w *bodyWriter) end() *bodyWriter {
	if w.active() {
		w.json = append(w.json, '}')
	}
	return w
}

// applyCapture gives the mode and the body that an event is stored with. To save a copy of every
// payload, the text may be the writer's own bytes: it must not be used after release.
func (r *Recorder) applyCapture(body *bodyWriter, info RedactInfo) (ContentCapture, string, error) {
	maxBytes, _ := r.capture.maxBodyBytes()
	switch {
	case body.err != nil || len(body.json) == 0:
		return r.capture, "", body.err
	case r.redact == nil && len(body.json) > maxBytes:
		return r.capture, "", payloadTooLarge(maxBytes)
	case r.redact == nil:
		return r.capture, unsafe.String(&body.json[0], len(body.json)), nil
	}
	redacted, err := r.callRedact(bytes.Clone(body.json), info)
	if err != nil {
		// The hook's own message may quote the payload.
		r.report(&APIError{Code: CodeRedactFailed, Message: "the redact hook failed, so the event has no body", Err: err})
		return CaptureDisabled, "", nil
	}
	if len(redacted) == 0 {
		return r.capture, "", nil
	}
	text, err := keepText(redacted, maxBytes)
	return r.capture, text, err
}

func (r *Recorder) callRedact(payload json.RawMessage, info RedactInfo) (redacted json.RawMessage, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the redact hook panicked")
		}
	}()
	return r.redact(payload, info)
}
