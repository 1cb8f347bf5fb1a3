package protocol

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// agreesWithEncodingJSON uses the standard library as an outside judge of syntax and of escaping.
func agreesWithEncodingJSON(t *testing.T, text string) {
	fault, valid := CheckStrictJSON(text), json.Valid([]byte(text))
	if fault == nil && !valid || fault != nil && fault.Fault == FaultSyntax && valid {
		t.Fatalf("%q: got %v, and json.Valid says %v", text, fault, valid)
	}
	if !utf8.ValidString(text) {
		return
	}
	var back string
	if quoted := AppendString(nil, text); json.Unmarshal(quoted, &back) != nil || back != text {
		t.Fatalf("%q was written as %s", text, quoted)
	}
}

func FuzzStrictJSON(f *testing.F) {
	f.Add(`{"acknowledgements":[{"event_key":"\ud83d\ude42 é","accepted":true}],"accepted_count":-0.1e+1}`)
	f.Fuzz(agreesWithEncodingJSON)
}

func TestGeneratedTextsAgreeWithEncodingJSON(t *testing.T) {
	pieces := strings.Split(`{|}|[|]|,|:|"|"a"|"a":|\|\u00|\ud83d|\ude42|0|12|-|.|e|true|null| |é|abcdefg|`+"\n|\x00|\x1f|\x7f|\xa2|\xff", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		agreesWithEncodingJSON(t, text.String())
	}
}

func TestEveryByteIsJudgedAtEveryPlaceInAWord(t *testing.T) {
	for c := range 256 {
		for place := range 17 {
			text := strings.Repeat("\xa0", place) + string([]byte{byte(c)}) + "plain text"
			want := len(text)
			if c < ' ' || c == '"' || c == '\\' {
				want = place
			}
			if got := plainEnd(text, 0); got != want {
				t.Fatalf("byte %#x at %d: stopped at %d", c, place, got)
			}
		}
	}
}

func TestAWaitDoublesUpToAMinute(t *testing.T) {
	for deferrals, want := range map[int]time.Duration{0: 250 * time.Millisecond, 7: 32 * time.Second, 8: time.Minute, 1000: time.Minute} {
		if got := DeferFor(deferrals); got != want {
			t.Errorf("after %d deferrals: %v", deferrals, got)
		}
	}
}
