package providers

import (
	"context"
	"net/http"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func newOpenAI() openai.Client {
	tapped := &http.Client{Transport: capture.Transport(nil)}
	return openai.NewClient(option.WithHTTPClient(tapped))
}

func ask(ctx context.Context, recorder *nexus.Recorder, client openai.Client, chatID, question string) (string, error) {
	ctx = nexus.ContextWithSession(ctx, recorder.Session(chatID))
	reply, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{
		Model:    "gpt-5-mini",
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(question)},
	})
	if err != nil {
		return "", err
	}
	return reply.Choices[0].Message.Content, nil
}

func runTool(ctx context.Context, client openai.Client, call openai.ChatCompletionMessageToolCallUnion) (any, error) {
	session := nexus.SessionFromContext(ctx)
	asked := nexus.ToolCall{CallID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments}
	return session.Tool(asked, func(callID string) (any, error) {
		researcher := session.Agent("researcher", nexus.WithParentCallID(callID))
		reply, err := client.Chat.Completions.New(nexus.ContextWithSession(ctx, researcher), openai.ChatCompletionNewParams{
			Model:    "gpt-5-mini",
			Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(call.Function.Arguments)},
		})
		if err != nil {
			return nil, err
		}
		return reply.Choices[0].Message.Content, nil
	})
}

func useFakeOpenAI(t *testing.T, play func(exchange)) openai.Client {
	t.Setenv("OPENAI_BASE_URL", startProvider(t, play).url)
	t.Setenv("OPENAI_API_KEY", apiKey)
	return newOpenAI()
}

func TestTheOpenAIRecipe(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	got, err := ask(t.Context(), recorder.Recorder, useFakeOpenAI(t, exchange.answer), "chat-1", question)
	if got != answer || err != nil {
		t.Fatal(got, err)
	}
	wantOutline(t, recorder, "message.completed model.requested message.completed model.completed:stop")
}

func TestTheToolRecipe(t *testing.T) {
	client := useFakeOpenAI(t, func(e exchange) {
		if e.attempt > 1 {
			e.answer()
			return
		}
		e.json(http.StatusOK, `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"call_1","type":"function","function":{"name":"research","arguments":"{}"}}]},"finish_reason":"tool_calls"}]}`)
	})
	recorder := nexustest.NewRecorder(t)
	ctx := nexus.ContextWithSession(t.Context(), recorder.Session("chat-1"))
	params := openai.ChatCompletionNewParams{Model: "m", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(question)}}
	reply, err := client.Chat.Completions.New(ctx, params)
	if err != nil {
		t.Fatal(err)
	}
	asking := reply.Choices[0].Message
	if result, err := runTool(ctx, client, asking.ToolCalls[0]); result != answer || err != nil {
		t.Fatal(result, err)
	}
	params.Messages = append(params.Messages, asking.ToParam(), openai.ToolMessage(answer, "call_1"))
	if _, err := client.Chat.Completions.New(ctx, params); err != nil {
		t.Fatal(err)
	}
	wantOutline(t, recorder, "message.completed model.requested tool.called model.completed:tool_calls "+
		"researcher:message.completed researcher:model.requested researcher:message.completed researcher:model.completed:stop "+
		"tool.completed model.requested message.completed model.completed:stop")
}
