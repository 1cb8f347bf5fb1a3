package nexus

import (
	"encoding/json"
	"sync"
)

const (
	// maxUnredactedBytes is past any body limit, since it may be the hook that shortens a payload.
	maxUnredactedBytes = 64 << 20
	// maxPooledBytes keeps one large event from pinning its buffer.
	maxPooledBytes = 64 << 10
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func takeBuffer() *[]byte { return buffers.Get().(*[]byte) }

func releaseBuffer(buffer *[]byte) {
	if *buffer = (*buffer)[:0]; cap(*buffer) <= maxPooledBytes {
		buffers.Put(buffer)
	}
}

// bodyWriter builds a payload that is strict JSON by construction, and keeps the first fault.
type bodyWriter struct {
	json *[]byte
	// maxBytes is 0 when no body is kept. Nothing is then written, or refused.
	maxBytes int
	err      error
}

func (s *Session) newBody() *bodyWriter {
	w := &bodyWriter{json: takeBuffer()}
	if s != nil {
		r := s.trace.recorder
		if w.maxBytes, _ = r.capture.maxBodyBytes(); w.maxBytes > 0 && r.redact != nil {
			w.maxBytes = maxUnredactedBytes
		}
	}
	return w
}

func (w *bodyWriter) release() { releaseBuffer(w.json) }

func (w *bodyWriter) active() bool { return w.maxBytes > 0 && w.err == nil }

// whole writes the entire payload.
func (w *bodyWriter) whole(payload any) *bodyWriter {
	if raw, isRaw := payload.(json.RawMessage); w.active() && payload != nil && (!isRaw || len(raw) > 0) {
		*w.json, w.err = appendValue(*w.json, payload, "", w.maxBytes)
	}
	return w
}

// Set writes a member of an object, which end closes.
func (w *bodyWriter) Set(name string, value any) {
	if !w.active() {
		return
	}
	opening := byte(',')
	if len(*w.json) == 0 {
		opening = '{'
	}
	text := append(append(append(*w.json, opening, '"'), name...), '"', ':')
	*w.json, w.err = appendValue(text, value, name, w.maxBytes)
}

func (w *bodyWriter) end() *bodyWriter {
	if w.active() {
		*w.json = append(*w.json, '}')
	}
	return w
}
