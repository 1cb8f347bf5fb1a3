package conversations

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// The fixed words with which frameworks begin or end, when they tell a model that a tool is unknown,
// or was not run, or threw.
var (
	failureOpenings = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?:\w+Error: )?(?:Invalid input for tool |Model tried to call unavailable tool ')`,
		`Error: \S+ is not a valid tool, try one of `,
		`Error (?:invoking|executing) tool '`,
		`An error occurred while (?:running the tool|parsing tool arguments)\.`,
		`Tool '[^']*' not found\.`,
		`(?:\{"error":")?Unknown tool name: '`,
		`\{"error":\[\{"type":"\w+","loc":\[`,
	}, "|") + `)`)
	failureEndings = []string{"\n Please fix your mistakes.", "\n\nFix the errors and try again."}
)

// asText lets a list of text blocks stand for its text, and Bedrock's one json block for its value.
func asText(value any) any {
	blocks, _ := value.([]any)
	if len(blocks) == 0 {
		return value
	}
	if first := jsontree.AsObject(blocks[0]); len(blocks) == 1 && first.Len() == 1 && first.Has("json") {
		return first.Get("json")
	}
	var joined strings.Builder
	for _, block := range blocks {
		text, isText := aievent.BlockText(jsontree.AsObject(block))
		if !isText {
			return value
		}
		joined.WriteString(text)
	}
	return joined.String()
}

// unwrapped is needed because Gemini takes only an object as a result, so its clients put a tool's value in one.
func unwrapped(value any) (_ any, isWrapped bool) {
	object := jsontree.AsObject(value)
	for _, name := range []string{"result", "output", "error", "return_value"} {
		if object.Len() == 1 && object.Has(name) {
			return object.Get(name), true
		}
	}
	if object.Len() == 2 && object.Has("name") && object.Has("content") {
		return object.Get("content"), true
	}
	return value, false
}

// OutcomeDigest is the same for values that mean the same to a model.
func OutcomeDigest(value any) Digest {
	value = jsontree.Parsed(jsontree.First(asText(value), ""))
	if inner, isWrapped := unwrapped(value); isWrapped {
		return OutcomeDigest(inner)
	}
	return DigestOf(jsontree.Canonical(value))
}

// OutcomeDigests adds an MCP result's content, or an error's message. A model that gets that has all of it.
func OutcomeDigests(value any, hasFailed bool) []Digest {
	digests := []Digest{OutcomeDigest(value)}
	if object := jsontree.AsObject(value); object.List("content") != nil {
		return append(digests, OutcomeDigest(object.Get("content")))
	} else if hasFailed && object.Has("message") {
		return append(digests, OutcomeDigest(object.Get("message")))
	}
	return digests
}

// IsMCPFailure knows the result that an MCP client gives in place of an error.
func IsMCPFailure(result any) bool {
	object := jsontree.AsObject(result)
	return object.Get("isError") == true && object.List("content") != nil
}

// ReportsFailure reports whether a result that only a model was seen to get says that the tool failed.
func ReportsFailure(sent any) bool {
	sent, _ = unwrapped(sent)
	text, isText := asText(sent).(string)
	if !isText {
		return IsMCPFailure(sent)
	}
	return failureOpenings.MatchString(text) ||
		slices.ContainsFunc(failureEndings, func(words string) bool { return strings.HasSuffix(text, words) }) ||
		strings.Contains(text, `"isError"`) && IsMCPFailure(jsontree.Parsed(text))
}
