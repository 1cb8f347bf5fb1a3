package nexus

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

type valueFault struct{ reason, pointer, rule string }

func (f *valueFault) within(key string) *valueFault {
	f.pointer = protocol.PointerStep(key) + f.pointer
	return f
}

// valueWalk visits what encoding/json is about to write, for what that would change in silence
// (bad UTF-8, an error), refuse without a path (NaN, a cycle), or never finish (forty levels of x = [x, x]).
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

func isOpaqueError(v reflect.Value) bool {
	target := reflect.Indirect(v)
	return target.Kind() == reflect.Struct && v.Type().Implements(reflect.TypeFor[error]()) &&
		!slices.ContainsFunc(reflect.VisibleFields(target.Type()), reflect.StructField.IsExported)
}

func (w *valueWalk) check(v reflect.Value, depth int) *valueFault {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if w.budget < 0 {
		return &valueFault{reason: "payload_size"}
	}
	if !v.IsValid() || encodesItself(v) {
		w.budget--
		return nil
	}
	if isOpaqueError(v) {
		return &valueFault{reason: "payload_type", rule: "is an error that would be recorded as {}; record its Error() text"}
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
			return &valueFault{reason: "payload_type", rule: "is not a finite number; record it as a string or nil"}
		}
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return &valueFault{reason: "payload_type", rule: "is a " + v.Kind().String() + `, which JSON cannot hold; convert it, or tag it json:"-"`}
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
		return &valueFault{reason: "payload_cycle", rule: "contains itself; record an ID in place of the reference"}
	}
	w.ancestors = append(w.ancestors, self)
	defer func() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }()
	switch {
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
		return &valueFault{reason: "payload_depth", rule: fmt.Sprintf("nests more than %d containers", protocol.MaxJSONDepth)}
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
		if field.Anonymous && name == "" && reflect.Indirect(value).Kind() == reflect.Struct {
			// Its fields become this object's own.
			if found := w.check(value, depth); found != nil {
				return found
			}
		} else if found := w.check(value, depth+1); found != nil {
			return found.within(cmp.Or(name, field.Name))
		}
	}
	return nil
}
