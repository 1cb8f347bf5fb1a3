package nexus_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

type usage struct {
	Tokens int `json:"tokens"`
	hidden string
	Hook   func() `json:"-"`
}

type reply struct {
	usage
	Text string `json:"text,omitempty"`
	Next *reply `json:"next,omitempty"`
}

func nested(depth int) (value any) {
	for range depth {
		value = []any{value}
	}
	return value
}

func TestValuesAreWrittenAsTheOtherSDKsWriteThem(t *testing.T) {
	shared := []int{1}
	for want, value := range map[string]any{
		"\"<a>&\u2028\\n🙂\"":                     "<a>&\u2028\n🙂",
		"[\"<\u2029\",\"\\\\u2028\",\"\ufffd\"]": []string{"<\u2029", `\u2028`, "\ufffd"},
		`{"tokens":2,"text":"hi"}`:               reply{usage: usage{Tokens: 2, hidden: "\xff", Hook: func() {}}, Text: "hi"},
		`{ "n": 1.10e400 }`:                      json.RawMessage(`{ "n": 1.10e400 }`),
		`"2026-01-31T09:30:00Z"`:                 time.Date(2026, 1, 31, 9, 30, 0, 0, time.UTC),
		`"no such bag"`:                          errors.New("no such bag"),
		`{"a":{}}`:                               map[string]struct{}{"a": {}},
		`{"N":1}`: &struct {
			sync.Mutex
			N int
		}{N: 1},
		`[[1],[1]]`: []any{shared, shared},
		`"/w=="`:    []byte{0xff},
		`null`:      nil,
		strings.Repeat("[", 64) + "null" + strings.Repeat("]", 64): nested(64),
	} {
		nt.Equal(t, string(nt.Must(nexus.ToJSONValue(value))), want)
	}
}

func TestValuesThatJSONCannotHoldAreRefusedWithTheirPath(t *testing.T) {
	loop := &reply{}
	loop.Next = loop
	var doubling any = []int{1}
	for range 40 {
		doubling = []any{doubling, doubling}
	}
	for _, c := range []struct {
		value        any
		reason, path string
	}{
		{map[string]any{"scores": []float64{1, math.NaN()}}, "payload_type", "/payload/scores/1"},
		{map[string]any{"a/b": math.Inf(1)}, "payload_type", "/payload/a~1b"},
		{map[string]any{"cause": errors.New("lost")}, "payload_type", "/payload/cause"},
		{[]struct{ title string }{{"Opening hours"}}, "payload_type", "/payload/0"},
		{&sync.Map{}, "payload_type", "/payload"},
		{map[string]any{"log": &struct{ sync.Mutex }{}}, "payload_type", "/payload/log"},
		{[]any{func() {}}, "payload_type", "/payload/0"},
		{map[float64]int{1: 1}, "payload_type", "/payload"},
		{reply{Text: "cut 🙂"[:6]}, "payload_unicode", "/payload/text"},
		{map[string]any{"a": map[string]int{"\xff": 1}}, "payload_unicode", "/payload/a"},
		{json.RawMessage("{\"a\":[1,\"\xff\"]}"), "payload_unicode", "/payload/a/1"},
		{[]json.RawMessage{[]byte(`{"a":1,"a":2}`)}, "payload_duplicate_key", "/payload/0"},
		{loop, "payload_cycle", "/payload/next"},
		{nested(65), "payload_depth", "/payload" + strings.Repeat("/0", 64)},
		{doubling, "payload_size", "/payload"},
		{strings.Repeat(`"`, 600<<10), "payload_size", "/payload"},
	} {
		_, err := nexus.ToJSONValue(c.value)
		refusal := nt.WantCode(t, err, nexus.CodeReplayEventInvalid)
		nt.Equal(t, refusal.Reason+" "+refusal.Path, c.reason+" "+c.path)
	}
}
