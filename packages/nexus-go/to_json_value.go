package nexus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ToJSONValue encodes a Go value as a payload, by the rules of encoding/json but for these: text
// that is not valid UTF-8 is refused, not replaced; <, >, &, U+2028 and U+2029 are not escaped, as
// in the other SDKs; an error is its message; and a json.RawMessage given by itself is kept byte for
// byte. A struct with no exported field, which would be {}, is refused. A refusal has the code REPLAY_EVENT_INVALID and the Path of the value.
func ToJSONValue(value any) (json.RawMessage, error) {
	text, err := appendValue(nil, value, "", protocol.MaxFullBodyBytes)
	if err == nil && len(text) > protocol.MaxFullBodyBytes {
		err = payloadTooLarge(protocol.MaxFullBodyBytes)
	}
	if err != nil {
		return nil, err
	}
	return text, nil
}

// appendValue writes strict JSON for the member of a payload with that name, or for all of it. It
// uses maxBytes only to give up early.
func appendValue(dst []byte, value any, member string, maxBytes int) ([]byte, error) {
	refuse := func(found *valueFault) ([]byte, error) {
		if found.reason == ReasonPayloadSize {
			return nil, payloadTooLarge(maxBytes)
		}
		return nil, refuseEvent(found.reason, strings.TrimSuffix("/payload/"+member, "/")+found.pointer, found.rule)
	}
	var text []byte
	switch typed := value.(type) {
	case string:
		if found := checkText(typed, maxBytes); found != nil {
			return refuse(found)
		}
		return protocol.AppendString(dst, typed), nil
	case json.RawMessage:
		if text = typed; len(text) == 0 {
			return append(dst, "null"...), nil
		}
	default:
		var found *valueFault
		if text, found = marshal(value, maxBytes); found != nil {
			return refuse(found)
		}
	}
	if len(text) > maxBytes {
		return nil, payloadTooLarge(maxBytes)
	}
	depth := 0
	if member != "" {
		depth = 1
	}
	if err := protocol.CheckNestedJSON(string(text), depth); err != nil {
		return refuse(&valueFault{err.Reason(), err.Pointer, err.Error()})
	}
	return append(dst, text...), nil
}

func checkText(text string, maxBytes int) *valueFault {
	if len(text) > maxBytes {
		return &valueFault{reason: ReasonPayloadSize}
	}
	if !utf8.ValidString(text) {
		return &valueFault{reason: ReasonPayloadUnicode, rule: "is not valid UTF-8; cut text between runes, or use strings.ToValidUTF8"}
	}
	return nil
}

// The first pair keeps an escaped backslash from being read as the start of an escape.
var unescapeSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

func marshal(value any, maxBytes int) ([]byte, *valueFault) {
	// Most errors have no exported field, and would be recorded as {}.
	if failure, isError := value.(error); isError && !encodesItself(reflect.ValueOf(value)) {
		value = fmt.Sprint(failure)
	}
	walk := valueWalk{budget: maxBytes}
	if found := walk.check(reflect.ValueOf(value), 0); found != nil {
		return nil, found
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		// The encoder's message may quote the value.
		return nil, &valueFault{reason: ReasonPayloadType, rule: "holds a value that json.Marshal refuses"}
	}
	encoded := bytes.TrimSuffix(text.Bytes(), []byte("\n"))
	if bytes.Contains(encoded, []byte(`\u202`)) {
		encoded = []byte(unescapeSeparators.Replace(string(encoded)))
	}
	return encoded, nil
}

// maxPooledBytes keeps one large event from pinning its buffer.
const maxPooledBytes = 64 << 10

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func takeBuffer() *[]byte { return buffers.Get().(*[]byte) }

func releaseBuffer(buffer *[]byte) {
	if *buffer = (*buffer)[:0]; cap(*buffer) <= maxPooledBytes {
		buffers.Put(buffer)
	}
}

// encodePayload gives strict JSON, or the empty string for no body. A payload that the SDK has put
// together is an object whose members are the application's values.
func encodePayload(payload any, maxBytes int) (_ string, err error) {
	if raw, isRaw := payload.(json.RawMessage); payload == nil || isRaw && len(raw) == 0 {
		return "", nil
	}
	text := takeBuffer()
	defer releaseBuffer(text)
	object, isObject := payload.(*jsontree.Object)
	if !isObject {
		*text, err = appendValue(*text, payload, "", maxBytes)
		return string(*text), err
	}
	opening := `{"`
	for name, value := range object.All() {
		*text = append(append(append(*text, opening...), name...), `":`...)
		if *text, err = appendValue(*text, value, name, maxBytes); err != nil {
			return "", err
		}
		opening = `,"`
	}
	*text = append(*text, '}')
	return string(*text), nil
}
