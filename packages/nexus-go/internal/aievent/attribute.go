package aievent

import (
	"strconv"
	"time"

	"github.com/rainlib/nexus/packages/nexus-go/internal/protocol"
)

// AttributeName is the attribute of a span that holds an [Attribute].
const AttributeName = "nexus.ai"

// Attribute holds names and numbers only, so it is sent under every capture mode.
type Attribute struct {
	Agent           string
	ParentCall      string
	Call            string
	Model           string
	DurationMs      *int64
	FirstTokenMs    *int64
	Finish          string
	InputTokens     *int64
	CachedTokens    *int64
	OutputTokens    *int64
	ReasoningTokens *int64
}

// AddTo gives a span's attributes with this one last. It leaves out a name or a number that is not
// fit to send, and adds nothing if none is left.
func (a *Attribute) AddTo(attributes string) string {
	if *a == (Attribute{}) {
		return attributes
	}
	var members []byte
	text := func(name, value string) {
		if protocol.IsShortString(value) {
			members = protocol.AppendString(append(members, `,"`+name+`":`...), value)
		}
	}
	count := func(name string, value *int64) {
		if value != nil && *value <= protocol.MaxSequence {
			members = strconv.AppendInt(append(members, `,"`+name+`":`...), *value, 10)
		}
	}
	text("agent", a.Agent)
	text("parent_call", a.ParentCall)
	text("call", a.Call)
	text("model", a.Model)
	count("duration_ms", a.DurationMs)
	count("first_token_ms", a.FirstTokenMs)
	text("finish", a.Finish)
	count("input_tokens", a.InputTokens)
	count("cached_tokens", a.CachedTokens)
	count("output_tokens", a.OutputTokens)
	count("reasoning_tokens", a.ReasoningTokens)
	if len(members) == 0 {
		return attributes
	}
	return attributes[:len(attributes)-1] + `,"` + AttributeName + `":{` + string(members[1:]) + "}}"
}

// Milliseconds gives a time as the attribute holds it.
func Milliseconds(d time.Duration) *int64 {
	ms := d.Round(time.Millisecond).Milliseconds()
	return &ms
}
