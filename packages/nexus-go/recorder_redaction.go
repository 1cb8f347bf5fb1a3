package nexus

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/recording"
)

// maxUnredactedBytes is past any body limit, since it may be the hook that shortens a payload.
const maxUnredactedBytes = 64 << 20

type redactHook = func(json.RawMessage, RedactInfo) (json.RawMessage, error)

// applyCapture gives what an event is stored with. If no body is kept, no payload is refused.
func (r *Recorder) applyCapture(payload any, info RedactInfo) (kept recording.Body, err error) {
	maxBytes := bodyLimits[r.capture]
	if maxBytes == 0 {
		return kept, nil
	}
	if r.redact == nil {
		kept.Text, err = encodePayload(payload, maxBytes)
	} else if kept.Text, err = encodePayload(payload, maxUnredactedBytes); kept.Text != "" {
		// A payload that the hook leaves alone keeps its spelling.
		plain := withoutEscapes(kept.Text)
		if redacted := r.applyHook(r.redact, "redact", plain, info); redacted.Text != plain {
			kept, err = redacted, checkBody(redacted.Text, maxBytes)
		}
	}
	if len(kept.Text) > maxBytes {
		err = payloadTooLarge(maxBytes)
	}
	if err != nil {
		return recording.Body{}, err
	}
	return kept, nil
}

// applyCaptureToCall gives what is kept of a whole request or reply.
func (r *Recorder) applyCaptureToCall(body string, info RedactInfo) recording.Body {
	switch {
	case r.capture != CaptureFull:
		return recording.Body{}
	case r.redactCall == nil && r.redact == nil:
		return recording.Body{Text: body}
	case r.redactCall == nil:
		// A hook that knows only conversation events would let the request through in clear.
		if !r.toldOfRedactCall.Swap(true) {
			r.report(&APIError{Code: CodeRedactCallMissing, Message: "requests and replies have no body, since WithRedact is given without WithRedactCall"})
		}
		return recording.Body{Withheld: true}
	}
	kept := r.applyHook(r.redactCall, "redactCall", withoutEscapes(body), info)
	if kept.Withheld {
		return kept
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(kept.Text)) != nil || compact.Bytes()[0] != '{' || !utf8.Valid(compact.Bytes()) {
		r.report(&APIError{Code: CodeRedactFailed, Message: "the redactCall hook gave no JSON object, so the event has no body"})
		return recording.Body{Withheld: true}
	}
	return recording.Body{Text: compact.String()}
}

// withoutEscapes spells each character as itself where JSON allows, so that a hook's pattern finds it.
func withoutEscapes(text string) string {
	if !strings.Contains(text, `\u`) && !strings.Contains(text, `\/`) {
		return text
	}
	value, _ := jsontree.Parse(text)
	return jsontree.Encode(value)
}

func (r *Recorder) applyHook(hook redactHook, name, payload string, info RedactInfo) recording.Body {
	if hook == nil {
		return recording.Body{Text: payload}
	}
	var redacted json.RawMessage
	err := guard("the "+name+" hook", func() (err error) {
		redacted, err = hook(json.RawMessage(payload), info)
		return err
	})
	if err != nil {
		// The hook's own message may quote the payload.
		r.report(&APIError{Code: CodeRedactFailed, Message: "the " + name + " hook failed, so the event has no body", Err: err})
		return recording.Body{Withheld: true}
	}
	return recording.Body{Text: string(redacted)}
}
