package nexus_test

import (
	"io"
	"regexp"
	"strconv"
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
