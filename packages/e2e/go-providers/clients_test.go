package providers

import (
	"context"
	"net/http"

	anthropic1 "github.com/anthropics/anthropic-sdk-go"
	anthropicoption1 "github.com/anthropics/anthropic-sdk-go/option"
	anthropic2 "github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption2 "github.com/anthropics/anthropic-sdk-go/v2/option"
	openai2 "github.com/openai/openai-go/v2"
	openaioption2 "github.com/openai/openai-go/v2/option"
	responses2 "github.com/openai/openai-go/v2/responses"
	openai3 "github.com/openai/openai-go/v3"
	openaioption3 "github.com/openai/openai-go/v3/option"
	responses3 "github.com/openai/openai-go/v3/responses"
)

const question = "When is the ferry?"

type modelCall func(context.Context, *reading)

// clients has the current and the previous major version of each. They share no type.
var clients = map[string]func(url string, through *http.Client) map[string]modelCall{
	"openai 3": openAI3Calls, "openai 2": openAI2Calls, "anthropic 2": anthropic2Calls, "anthropic 1": anthropic1Calls,
}

type rawJSON interface{ RawJSON() string }

// reading is all that an application sees of a call.
type reading struct {
	values []string
	err    error
	// afterOutput is called once a stream has given output, and reports whether to read on.
	afterOutput func() bool
}

func (r *reading) whole(value rawJSON, err error) {
	if r.err = err; err == nil {
		r.values = append(r.values, value.RawJSON())
	}
}

func readStream[Frame rawJSON](r *reading, stream interface {
	Next() bool
	Current() Frame
	Err() error
	Close() error
}) {
	defer stream.Close()
	for stream.Next() {
		r.values = append(r.values, stream.Current().RawJSON())
		if len(r.values) == framesToFirstOutput && r.afterOutput != nil && !r.afterOutput() {
			break
		}
	}
	r.err = stream.Err()
}

func openAI3Calls(url string, through *http.Client) map[string]modelCall {
	client := openai3.NewClient(openaioption3.WithBaseURL(url), openaioption3.WithAPIKey(apiKey), openaioption3.WithHTTPClient(through))
	chat := openai3.ChatCompletionNewParams{Model: "m", Messages: []openai3.ChatCompletionMessageParamUnion{openai3.UserMessage(question)}}
	response := responses3.ResponseNewParams{Model: "m", Input: responses3.ResponseNewParamsInputUnion{OfString: openai3.String(question)}}
	return map[string]modelCall{
		"chat":             func(ctx context.Context, r *reading) { r.whole(client.Chat.Completions.New(ctx, chat)) },
		"chat stream":      func(ctx context.Context, r *reading) { readStream(r, client.Chat.Completions.NewStreaming(ctx, chat)) },
		"responses":        func(ctx context.Context, r *reading) { r.whole(client.Responses.New(ctx, response)) },
		"responses stream": func(ctx context.Context, r *reading) { readStream(r, client.Responses.NewStreaming(ctx, response)) },
	}
}

func openAI2Calls(url string, through *http.Client) map[string]modelCall {
	client := openai2.NewClient(openaioption2.WithBaseURL(url), openaioption2.WithAPIKey(apiKey), openaioption2.WithHTTPClient(through))
	chat := openai2.ChatCompletionNewParams{Model: "m", Messages: []openai2.ChatCompletionMessageParamUnion{openai2.UserMessage(question)}}
	response := responses2.ResponseNewParams{Model: "m", Input: responses2.ResponseNewParamsInputUnion{OfString: openai2.String(question)}}
	return map[string]modelCall{
		"chat":             func(ctx context.Context, r *reading) { r.whole(client.Chat.Completions.New(ctx, chat)) },
		"chat stream":      func(ctx context.Context, r *reading) { readStream(r, client.Chat.Completions.NewStreaming(ctx, chat)) },
		"responses":        func(ctx context.Context, r *reading) { r.whole(client.Responses.New(ctx, response)) },
		"responses stream": func(ctx context.Context, r *reading) { readStream(r, client.Responses.NewStreaming(ctx, response)) },
	}
}

func anthropic2Calls(url string, through *http.Client) map[string]modelCall {
	client := anthropic2.NewClient(anthropicoption2.WithBaseURL(url), anthropicoption2.WithAPIKey(apiKey), anthropicoption2.WithHTTPClient(through))
	params := anthropic2.MessageNewParams{Model: "m", MaxTokens: 64, Messages: []anthropic2.MessageParam{anthropic2.NewUserMessage(anthropic2.NewTextBlock(question))}}
	return map[string]modelCall{
		"messages":        func(ctx context.Context, r *reading) { r.whole(client.Messages.New(ctx, params)) },
		"messages stream": func(ctx context.Context, r *reading) { readStream(r, client.Messages.NewStreaming(ctx, params)) },
	}
}

func anthropic1Calls(url string, through *http.Client) map[string]modelCall {
	client := anthropic1.NewClient(anthropicoption1.WithBaseURL(url), anthropicoption1.WithAPIKey(apiKey), anthropicoption1.WithHTTPClient(through))
	params := anthropic1.MessageNewParams{Model: "m", MaxTokens: 64, Messages: []anthropic1.MessageParam{anthropic1.NewUserMessage(anthropic1.NewTextBlock(question))}}
	return map[string]modelCall{
		"messages":        func(ctx context.Context, r *reading) { r.whole(client.Messages.New(ctx, params)) },
		"messages stream": func(ctx context.Context, r *reading) { readStream(r, client.Messages.NewStreaming(ctx, params)) },
	}
}
