package calls

import (
	"cmp"
	"strings"

	"github.com/rainlib/nexus/packages/nexus-go/internal/aievent"
	"github.com/rainlib/nexus/packages/nexus-go/internal/jsontree"
)

// finishes gives our word for each provider's.
var finishes = map[string]string{
	"stop": "stop", "end_turn": "stop", "stop_sequence": "stop", "completed": "stop",
	"tool_calls": "tool_calls", "function_call": "tool_calls", "tool_use": "tool_calls",
	"length": "length", "max_tokens": "length", "max_output_tokens": "length", "model_context_window_exceeded": "length",
	"content_filter": "filtered", "refusal": "filtered",
}

func finishOf(word string, hasOpenCalls bool) string {
	if finishes[word] == "stop" && hasOpenCalls {
		return "tool_calls"
	}
	return cmp.Or(finishes[word], "other")
}

// addTokens gives usage one meaning for every provider: input includes cached, and output includes
// reasoning. Gateways mix the providers' names, so the API does not decide which are read.
func addTokens(ai *aievent.Attribute, usage *jsontree.Object) {
	count := func(paths ...string) *int64 {
		for _, path := range paths {
			value := usage.Get(path)
			if group, name, isNested := strings.Cut(path, "."); isNested {
				value = usage.Object(group).Get(name)
			}
			if count, isCount := jsontree.AsCount(value); isCount {
				return &count
			}
		}
		return nil
	}
	if ai.InputTokens = count("prompt_tokens"); ai.InputTokens == nil {
		ai.InputTokens = count("input_tokens")
		// Anthropic leaves these out of its count.
		for _, cached := range []*int64{count("cache_read_input_tokens"), count("cache_creation_input_tokens")} {
			if ai.InputTokens != nil && cached != nil {
				*ai.InputTokens += *cached
			}
		}
	}
	ai.CachedTokens = count("prompt_tokens_details.cached_tokens", "input_tokens_details.cached_tokens", "cache_read_input_tokens")
	ai.OutputTokens = count("completion_tokens", "output_tokens")
	ai.ReasoningTokens = count("completion_tokens_details.reasoning_tokens", "output_tokens_details.reasoning_tokens", "output_tokens_details.thinking_tokens")
}
