package jsontree_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

func decode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	return value
}

// FuzzParse holds the parser and both encoders to encoding/json.
func FuzzParse(f *testing.F) {
	for _, text := range []string{` { "b" : [ 1.0 , -2e3, true, null, [], {} ] , "a\\" : "\"\n\u00e9\/" , "b":0} `, `"\ud83d\ude42 \ude42\ud83d한\ud83d"`, `[1,]`, `7`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		value, ok := jsontree.Parse(text)
		if ok != json.Valid([]byte(text)) {
			t.Fatalf("Parse says %v of %q", ok, text)
		}
		_ = jsontree.DecodeText(text, &nexus.EvidenceBatchResult{}) // It must not panic.
		for _, encoded := range []string{jsontree.Encode(value), jsontree.EncodeWellFormed(value)} {
			if ok && (!utf8.ValidString(encoded) || !reflect.DeepEqual(decode(encoded), decode(text))) {
				t.Fatalf("%q was written as %q", text, encoded)
			}
		}
	})
}

func TestOrderAndSpellingSurviveInALargeObject(t *testing.T) {
	var members []string
	for n := 40; n > 0; n-- {
		members = append(members, fmt.Sprintf(`"%d":%d.0`, n, n))
	}
	text := "{" + strings.Join(members, ",") + "}"
	if object := jsontree.ParseObject(text); jsontree.Encode(object) != text || object.Get("2") != jsontree.Number("2.0") || object.Has("0") {
		t.Errorf("read %s", jsontree.Encode(object))
	}
}
