package main

// The program of ../src/sections/tap-scale.ts.

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strings"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	"github.com/rainlib/nexus/packages/nexus-go/capture"
)

const (
	// untimedCalls fill what a conversation remembers, and warm up.
	untimedCalls   = 20
	timedCalls     = 20
	agentsPerFlush = 100
	asksForTool    = `{"role":"assistant","tool_calls":[{"id":"c","type":"function","function":{"name":"look","arguments":"{}"}}]}`
)

// tapBench is a recorder, and the provider that its tap calls.
type tapBench struct {
	*nexus.Recorder
	sinkURL string
}

func newTapBench(sinkURL string) tapBench {
	client := must(nexus.NewClient(sinkURL, "bench"))
	return tapBench{must(nexus.NewRecorder(client, nexus.NewMemorySpool(), nexus.WithContentCapture(nexus.CaptureFull))), sinkURL}
}

func (tapBench) RoundTrip(*http.Request) (*http.Response, error) {
	body := strings.NewReader(`{"choices":[{"message":` + asksForTool + `}]}`)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body), ContentLength: -1}, nil
}

func history(count, size int) string {
	messages := make([]string, count)
	for at := range messages {
		text := make([]byte, size/2)
		must(rand.Read(text))
		messages[at] = fmt.Sprintf(`{"role":%q,"content":"%x"}`, []string{"assistant", "user"}[at%2], text)
	}
	return strings.Join(messages, ",")
}

func (b tapBench) ask(session *nexus.Session, messages string) {
	ctx := nexus.ContextWithSession(context.Background(), session)
	body := strings.NewReader(`{"messages":[` + messages + `]}`)
	reply := must(capture.Transport(b).RoundTrip(must(http.NewRequestWithContext(ctx, "POST", b.sinkURL+"/chat/completions", body))))
	must(io.ReadAll(reply.Body))
	check(reply.Body.Close())
}

func (b tapBench) flush() int {
	return int(must(b.Flush(context.Background())).Accepted)
}

func (b tapBench) lists(count int) float64 {
	var seconds float64
	for call := range untimedCalls + timedCalls {
		messages, before := history(count, 60), cpuSeconds()
		b.ask(b.Session("lists"), messages)
		if call >= untimedCalls {
			seconds += cpuSeconds() - before
		}
		b.flush()
	}
	return seconds * 1000 / timedCalls
}

func (b tapBench) fleet(agents, laterTurns int) int {
	shared, later := history(199, 1000), ""
	takeTurn := func() int {
		for agent := range agents {
			session := b.Session(fmt.Sprint(agent))
			b.ask(session, fmt.Sprintf(`%s,{"role":"user","content":"I am %d."}%s`, shared, agent, later))
			must(session.Tool(nexus.ToolCall{CallID: "c", Name: "look"}, func(string) (any, error) { return "seen", nil }))
			if agent%agentsPerFlush == 0 {
				b.flush()
			}
		}
		later += "," + asksForTool + `,{"role":"tool","tool_call_id":"c","content":"seen"}`
		return b.flush()
	}
	first := takeTurn()
	check(must(http.Get(b.sinkURL + "/bytes")).Body.Close())
	for range laterTurns {
		takeTurn()
	}
	return b.flush() - first
}
