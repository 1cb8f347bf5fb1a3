package nexus

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/ambient"
)

type redactHook = func(json.RawMessage, RedactInfo) (json.RawMessage, error)

// applyCapture gives what an event is stored with.
func (r *Recorder) applyCapture(body *bodyWriter, info RedactInfo) (kept ambient.Body, err error) {
	if body.err != nil || len(*body.json) == 0 {
		return kept, body.err
	}
	maxBytes, _ := r.capture.maxBodyBytes()
	kept = r.applyHook(r.redact, "redact", string(*body.json), info)
	if len(kept.Text) > maxBytes {
		return ambient.Body{}, payloadTooLarge(maxBytes)
	}
	if r.redact != nil && kept.Text != "" {
		if err := checkPayload(kept.Text); err != nil {
			return ambient.Body{}, err
		}
	}
	return kept, nil
}

// applyCaptureToCall gives what is kept of a whole request or reply.
func (r *Recorder) applyCaptureToCall(body string, info RedactInfo) ambient.Body {
	switch {
	case r.capture != CaptureFull:
		return ambient.Body{}
	case r.redactCall == nil && r.redact == nil:
		return ambient.Body{Text: body}
	case r.redactCall == nil:
		// A hook that knows only conversation events would let the request through in clear.
		if !r.toldOfRedactCall.Swap(true) {
			r.report(&APIError{Code: CodeRedactCallMissing, Message: "requests and replies have no body, since WithRedact is given without WithRedactCall"})
		}
		return ambient.Body{Withheld: true}
	}
	kept := r.applyHook(r.redactCall, "redactCall", body, info)
	if kept.Withheld {
		return kept
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(kept.Text)) != nil || compact.Bytes()[0] != '{' || !utf8.Valid(compact.Bytes()) {
		r.report(&APIError{Code: CodeRedactFailed, Message: "the redactCall hook gave no JSON object, so the event has no body"})
		return ambient.Body{Withheld: true}
	}
	return ambient.Body{Text: compact.String()}
}

func (r *Recorder) applyHook(hook redactHook, name, payload string, info RedactInfo) ambient.Body {
	if hook == nil {
		return ambient.Body{Text: payload}
	}
	var redacted json.RawMessage
	err := guard("the "+name+" hook", func() (err error) {
		redacted, err = hook(json.RawMessage(payload), info)
		return err
	})
	if err != nil {
		// The hook's own message may quote the payload.
		r.report(&APIError{Code: CodeRedactFailed, Message: "the " + name + " hook failed, so the event has no body", Err: err})
		return ambient.Body{Withheld: true}
	}
	return ambient.Body{Text: string(redacted)}
}
