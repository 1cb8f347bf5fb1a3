package providers

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func newAnthropic() anthropic.Client {
	tapped := &http.Client{Transport: capture.Transport(nil)}
	return anthropic.NewClient(option.WithHTTPClient(tapped))
}

func streamAnswer(ctx context.Context, session *nexus.Session, client anthropic.Client, question string, out io.Writer) error {
	stream := client.Messages.NewStreaming(nexus.ContextWithSession(ctx, session), anthropic.MessageNewParams{
		Model:     "claude-sonnet-4-6",
		MaxTokens: 1024,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(question))},
	})
	defer stream.Close()
	for stream.Next() {
		fmt.Fprint(out, stream.Current().Delta.Text)
	}
	return stream.Err()
}

func TestTheAnthropicRecipe(t *testing.T) {
	t.Setenv("ANTHROPIC_BASE_URL", startProvider(t, exchange.answer).url)
	t.Setenv("ANTHROPIC_API_KEY", apiKey)
	recorder := nexustest.NewRecorder(t)
	var out strings.Builder
	if err := streamAnswer(t.Context(), recorder.Session("chat-1"), newAnthropic(), question, &out); out.String() != answer || err != nil {
		t.Fatal(out.String(), err)
	}
	wantOutline(t, recorder, "message.completed model.requested message.completed model.completed:stop")
}
