package nexus_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

type panicky struct{}

func (panicky) MarshalJSON() ([]byte, error) { panic("broken") }

func lastEvent(recorder *nexustest.Recorder) string {
	events := recorder.Events()
	return events[len(events)-1].Type + " " + string(events[len(events)-1].Payload)
}

var tides = nexus.ToolCall{CallID: "c1", Name: "tides"}

func TestAToolThatPanicsIsRecordedAndGoesOnPanicking(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	defer func() {
		nt.Equal(t, recover(), any(io.ErrNoProgress))
		nt.Equal(t, lastEvent(recorder), `tool.failed {"call_id":"c1","name":"tides","error":"panic: `+io.ErrNoProgress.Error()+`"}`)
	}()
	recorder.Session("s").Tool(tides, func(string) (any, error) { panic(io.ErrNoProgress) })
}

func TestAToolGivesItsResultEvenIfEncodingItPanics(t *testing.T) {
	var faults nt.Errors
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
	nt.Equal(t, nt.Must(recorder.Session("s").Tool(tides, func(string) (any, error) { return panicky{}, nil })), any(panicky{}))
	nt.Equal(t, lastEvent(recorder), `tool.completed {"call_id":"c1","name":"tides","result":{"nexus.omitted":{"reason":"payload_type"}}}`)
	nt.Equal(t, len(faults.All()), 1)
}

func TestAToolThatOutlivesItsRecorderEndsOnceAsAbandoned(t *testing.T) {
	var faults nt.Errors
	recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
	result := nt.Must(recorder.Session("s").Tool(tides, func(string) (any, error) { return recorder.Close(t.Context()) }))
	nt.Equal(t, result, any(nexus.FlushResult{Accepted: 2}))
	nt.Equal(t, lastEvent(recorder), `tool.failed {"call_id":"c1","name":"tides","error":{"name":"Abandoned","message":"the recorder closed before the tool ended"}}`)
	nt.Equal(t, len(faults.All()), 0)
}

func TestAToolsTimeCoversItsRun(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	nt.Must(recorder.Session("s").Tool(tides, func(string) (any, error) { time.Sleep(20 * time.Millisecond); return nil, nil }))
	ms := regexp.MustCompile(`"duration_ms":(\d+)`).FindStringSubmatch(recorder.Events()[1].Span.AttributesJSON)[1]
	nt.Equal(t, nt.Must(strconv.Atoi(ms)) >= 20, true)
}

type links struct{ Parent, Answers, Outcome string }

func linksOf(event nexustest.Event) links {
	var attributes struct {
		AI links `json:"nexus.ai"`
	}
	if err := json.Unmarshal([]byte(event.Span.AttributesJSON), &attributes); err != nil {
		panic(err)
	}
	return attributes.AI
}

// Every call has one ID and name, and every agent of a level one name. Only the values tell them apart.
func TestParallelToolsAndTheirAgentsNameTheirOwnCalls(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	var deepest, all sync.WaitGroup
	var ask func(session *nexus.Session, path string)
	ask = func(session *nexus.Session, path string) {
		defer all.Done()
		session.Tool(nexus.ToolCall{CallID: "call_0", Name: "ask", Arguments: path}, func(callID string) (any, error) {
			if len(path) == 2 {
				deepest.Done()
			} else {
				agent := session.Agent("harbour", nexus.WithParentCallID(callID))
				go ask(agent, path+"x")
			}
			deepest.Wait()
			nt.Must(session.Agent("clerk", nexus.WithParentCallID(callID)).Message(nexus.Message{Role: "user", Content: path}))
			if path == "c" {
				return nil, errors.New(path)
			}
			return path, nil
		})
	}
	deepest.Add(3)
	all.Add(6)
	session := recorder.Session("s")
	for _, path := range []string{"a", "b", "c"} {
		go ask(session, path)
	}
	all.Wait()
	pathOf := map[string]string{}
	for _, event := range recorder.Events() {
		var value struct{ Arguments, Result, Error, Content string }
		nt.Equal(t, json.Unmarshal(event.Payload, &value), nil)
		switch path, ai := value.Arguments+value.Result+value.Error+value.Content, linksOf(event); event.Type {
		case "tool.called":
			pathOf[event.Span.SpanID] = path
			nt.Equal(t, pathOf[ai.Parent], path[:len(path)-1])
		case "message.completed":
			nt.Equal(t, pathOf[ai.Parent], path)
		default:
			nt.Equal(t, pathOf[ai.Answers], path)
		}
	}
	nt.Equal(t, len(recorder.Events()), 18)
}

type mcpResult struct {
	Content []any `json:"content"`
	IsError bool  `json:"isError,omitempty"`
}

type ApprovalRequired struct{}

func (*ApprovalRequired) Error() string { return "may I?" }

func TestAToolsOutcomeIsReadFromWhatItReturns(t *testing.T) {
	for _, each := range []struct {
		result any
		err    error
		want   string
	}{
		{&mcpResult{Content: []any{"no"}, IsError: true}, nil, `tool.failed "error":{"content":["no"],"isError":true}}`},
		{&mcpResult{IsError: true}, nil, `tool.failed "error":{"content":null,"isError":true}}`},
		{mcpResult{Content: []any{"yes"}}, nil, `tool.completed "result":{"content":["yes"]}}`},
		{nil, fmt.Errorf("tides: %w", &ApprovalRequired{}), `tool.paused "reason":"tides: may I?"}`},
		{make(<-chan int), nil, `tool.completed "result":null}unknown`},
		{slices.Values([]int{1}), nil, `tool.completed "result":null}unknown`},
		{maps.All(map[int]int{}), nil, `tool.completed "result":null}unknown`},
	} {
		var faults nt.Errors
		recorder := nexustest.NewRecorder(t, nexus.WithOnError(faults.Add))
		_, err := recorder.Session("s").Tool(tides, func(string) (any, error) { return each.result, each.err })
		nt.Equal(t, err, each.err)
		event := recorder.Events()[1]
		nt.Equal(t, event.Type+" "+string(event.Payload[len(`{"call_id":"c1","name":"tides",`):])+linksOf(event).Outcome, each.want)
		nt.Equal(t, len(faults.All()), 0)
	}
}

func TestAContextCarriesItsSession(t *testing.T) {
	session := nexustest.NewRecorder(t).Session("s")
	ctx := nexus.ContextWithSession(t.Context(), session)
	nt.Equal(t, nexus.SessionFromContext(ctx) == session, true)
	nt.Equal(t, nexus.SessionFromContext(nexus.ContextWithSession(ctx, nil)), nil)
}

func TestNoSessionRunsToolsAndRecordsNothing(t *testing.T) {
	session := nexus.SessionFromContext(t.Context()).Agent("helper")
	nt.Equal(t, nt.Must(session.Tool(tides, func(callID string) (any, error) { return callID, nil })), "c1")
	nt.Equal(t, len(session.Headers()), 0)
	_, called := session.ToolCall(tides)
	_, answered := session.ToolResult(nexus.ToolResult{CallID: "c1"})
	_, said := session.Message(nexus.Message{Role: "user"})
	for _, err := range []error{called, answered, said} {
		nt.WantCode(t, err, nexus.CodeCaptureNoSession)
	}
}
