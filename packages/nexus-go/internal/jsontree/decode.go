package jsontree

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// ParseStrictObject reads an object of strict JSON. Its errors complete a sentence about the text.
func ParseStrictObject(text string) (*Object, error) {
	if err := protocol.CheckStrictJSON(text); err != nil {
		return nil, err
	}
	if object := AsObject((&reader{text: text}).value()); object != nil {
		return object, nil
	}
	return nil, errors.New("is not a JSON object")
}

// DecodeText is [ParseStrictObject] and then [Decode].
func DecodeText(text string, into any) error {
	object, err := ParseStrictObject(text)
	if err != nil {
		return err
	}
	return Decode(object, into)
}

// Decode fills each field of a struct that has a tag `wire:"name"`, `wire:"name,required"` or `json:"name"`.
// It is not encoding/json, which matches names ignoring case and refuses 1.0 as a count. A member that
// is absent or null leaves its field empty. So does one of the wrong type, and the first is the error.
func Decode(object *Object, into any) error { return decode("", object, reflect.ValueOf(into).Elem()) }

func decode(name string, value any, into reflect.Value) (err error) {
	if into.Kind() == reflect.Pointer {
		pointer := reflect.New(into.Type().Elem())
		if err = decode(name, value, pointer.Elem()); err == nil {
			into.Set(pointer)
		}
		return err
	}
	isRight := false
	switch value := value.(type) {
	case string:
		if isRight = into.Kind() == reflect.String; isRight {
			into.SetString(value)
		}
	case bool:
		if isRight = into.Kind() == reflect.Bool; isRight {
			into.SetBool(value)
		}
	case Number:
		if isRight = into.CanFloat(); isRight {
			into.SetFloat(value.float())
		} else if count := value.count(); count != nil && into.CanInt() && !into.OverflowInt(*count) {
			isRight = true
			into.SetInt(*count)
		}
	case []any:
		if isRight = into.Kind() == reflect.Slice; isRight && len(value) > 0 {
			into.Set(reflect.MakeSlice(into.Type(), len(value), len(value)))
			for at := 0; at < len(value) && err == nil; at++ {
				err = decode(name, value[at], into.Index(at))
			}
		}
	case *Object:
		if isRight = into.Kind() == reflect.Map; isRight {
			into.Set(reflect.MakeMap(into.Type()))
			for key, member := range value.All() {
				element := reflect.New(into.Type().Elem()).Elem()
				err = cmp.Or(err, decode(name, member, element))
				into.SetMapIndex(reflect.ValueOf(key), element)
			}
		} else if isRight = into.Kind() == reflect.Struct; isRight {
			for _, field := range WireFields(into.Type()) {
				if member := value.Get(field.Name); member != nil || field.isRequired {
					err = cmp.Or(err, decode(field.Name, member, into.FieldByIndex(field.Index)))
				}
			}
		}
	}
	if !isRight {
		return fmt.Errorf("has a missing or wrong %s", name)
	}
	return err
}

// WireField is a field with such a tag.
type WireField struct {
	Name       string
	Index      []int
	isRequired bool
}

// wireFields spares each row of a reply the reading of tags.
var wireFields sync.Map

// WireFields gives those of a struct, in order.
func WireFields(typ reflect.Type) (fields []WireField) {
	if known, isKnown := wireFields.Load(typ); isKnown {
		return known.([]WireField)
	}
	for _, field := range reflect.VisibleFields(typ) {
		if name, isRequired := strings.CutSuffix(cmp.Or(field.Tag.Get("wire"), field.Tag.Get("json")), ",required"); name != "" {
			fields = append(fields, WireField{name, field.Index, isRequired})
		}
	}
	wireFields.Store(typ, fields)
	return fields
}
