package nexus

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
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

type valueFault struct{ reason, pointer, rule string }

func (f *valueFault) within(key string) *valueFault {
	f.pointer = protocol.PointerStep(key) + f.pointer
	return f
}

// valueWalk visits what encoding/json is about to write, for what that would change in silence
// (bad UTF-8, a struct with no exported field),
// refuse without a path (NaN, a cycle), or never finish (forty levels of x = [x, x]).
type valueWalk struct {
	// budget falls by no more than each value will take as JSON.
	budget    int
	ancestors []reference
}

type reference struct {
	address uintptr
	length  int
	typ     reflect.Type
}

var (
	jsonMarshaler = reflect.TypeFor[json.Marshaler]()
	textMarshaler = reflect.TypeFor[encoding.TextMarshaler]()
)

func encodesItself(v reflect.Value) bool {
	typ := v.Type()
	if v.CanAddr() && v.Kind() != reflect.Pointer {
		typ = reflect.PointerTo(typ)
	}
	return typ.Implements(jsonMarshaler) || typ.Implements(textMarshaler)
}

// hidesAll reports whether a struct holds something, and encoding/json would write none of it.
func hidesAll(typ reflect.Type) bool {
	if typ.Kind() != reflect.Struct || typ.Size() == 0 {
		return false
	}
	isOwnMember := func(field reflect.StructField) bool {
		return field.IsExported() && !isFlattened(field) || field.Anonymous && field.Tag.Get("json") != ""
	}
	// The first test spares nearly every struct the cost of the second.
	return !isOwnMember(typ.Field(0)) && !slices.ContainsFunc(reflect.VisibleFields(typ), isOwnMember)
}

// isFlattened reports whether the field's own fields become those of the struct that holds it.
func isFlattened(field reflect.StructField) bool {
	typ := field.Type
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return field.Anonymous && name == "" && typ.Kind() == reflect.Struct
}

func (w *valueWalk) check(v reflect.Value, depth int) *valueFault {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if target := reflect.Indirect(v); target.IsValid() && hidesAll(target.Type()) && !encodesItself(v) {
		if v.Type().Implements(reflect.TypeFor[error]()) {
			return &valueFault{reason: ReasonPayloadType, rule: "is an error that would be recorded as {}; record its Error() text"}
		}
		return &valueFault{reason: ReasonPayloadType, rule: "is a " + target.Type().String() + ", which has no exported field and would be recorded as {}; convert it"}
	}
	return w.checkContents(v, depth)
}

func (w *valueWalk) checkContents(v reflect.Value, depth int) *valueFault {
	if w.budget < 0 {
		return &valueFault{reason: ReasonPayloadSize}
	}
	if !v.IsValid() || encodesItself(v) {
		w.budget--
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if !v.IsNil() {
			return w.checkReference(v, depth)
		}
	case reflect.Struct, reflect.Array:
		return w.checkContainer(v, depth)
	case reflect.String:
		w.budget -= v.Len()
		if found := checkText(v.String(), w.budget+v.Len()); found != nil {
			return found
		}
	case reflect.Float32, reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return &valueFault{reason: ReasonPayloadType, rule: "is not a finite number; record it as a string or nil"}
		}
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return &valueFault{reason: ReasonPayloadType, rule: "is a " + v.Kind().String() + `, which JSON cannot hold; convert it, or tag it json:"-"`}
	}
	w.budget--
	return nil
}

func (w *valueWalk) checkReference(v reflect.Value, depth int) *valueFault {
	self := reference{address: v.Pointer(), typ: v.Type()}
	if v.Kind() == reflect.Slice {
		self.length = v.Len()
	}
	if slices.Contains(w.ancestors, self) {
		return &valueFault{reason: ReasonPayloadCycle, rule: "contains itself; record an ID in place of the reference"}
	}
	w.ancestors = append(w.ancestors, self)
	defer func() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }()
	switch {
	case v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Struct:
		// Whether it hides all was asked of the pointer.
		return w.checkContents(v.Elem(), depth)
	case v.Kind() == reflect.Pointer:
		return w.check(v.Elem(), depth)
	case v.Type().Elem().Kind() == reflect.Uint8 && v.Kind() == reflect.Slice:
		w.budget -= v.Len() // It becomes one base64 string.
		return nil
	}
	return w.checkContainer(v, depth)
}

func (w *valueWalk) checkContainer(v reflect.Value, depth int) *valueFault {
	if depth == protocol.MaxJSONDepth {
		return &valueFault{reason: ReasonPayloadDepth, rule: fmt.Sprintf("nests more than %d containers", protocol.MaxJSONDepth)}
	}
	w.budget--
	switch v.Kind() {
	case reflect.Struct:
		return w.checkFields(v, depth)
	case reflect.Map:
		for key, member := range v.Seq2() {
			if found := w.check(key, depth+1); found != nil {
				return found
			}
			if found := w.check(member, depth+1); found != nil {
				return found.within(fmt.Sprint(key))
			}
		}
	default:
		for i := range v.Len() {
			if found := w.check(v.Index(i), depth+1); found != nil {
				return found.within(strconv.Itoa(i))
			}
		}
	}
	return nil
}

func (w *valueWalk) checkFields(v reflect.Value, depth int) *valueFault {
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		tag := field.Tag.Get("json")
		name, flags, _ := strings.Cut(tag, ",")
		if tag == "-" || !field.IsExported() && !field.Anonymous || strings.Contains(flags, "omit") && value.IsZero() {
			continue
		}
		if isFlattened(field) {
			if found := w.checkContents(value, depth); found != nil {
				return found
			}
		} else if found := w.check(value, depth+1); found != nil {
			return found.within(cmp.Or(name, field.Name))
		}
	}
	return nil
}
