package nexustest_test

import (
	"fmt"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func TestExportsArePinned(t *testing.T) { nt.PinExports(t) }

func TestEventsComeInTheOrderOfRecording(t *testing.T) {
	recorder := nexustest.NewRecorder(t)
	var recorded []nexus.RecordedEvent
	for at := range 450 {
		session := recorder.Session("s", nexus.WithCustomerAccountID(fmt.Sprint("c", at%3)))
		recorded = append(recorded, nt.Say(session, 1, fmt.Sprint(at))...)
	}
	events := recorder.Events()
	nt.Equal(t, len(events), len(recorded))
	for at, event := range events {
		nt.Equal(t, event.RecordedEvent, recorded[at])
	}
	last := events[449]
	nt.Equal(t, []string{last.Type, last.CustomerAccountID, string(last.Payload)}, []string{"message.completed", "c2", `{"role":"user","content":"449"}`})
}

func TestTheSenderKnowsADuplicateFromAConflict(t *testing.T) {
	var sender nexustest.InMemorySender
	recorder, items := nexustest.NewRecorder(t, nexus.WithSender(&sender), nexus.WithOnError(func(*nexus.APIError) {})), nt.Items("a", "a")
	for _, item := range []nexus.EvidenceItem{items[0], items[0], items[1]} {
		nt.Check(recorder.Enqueue("op", item))
		nt.Must(recorder.Flush(t.Context()))
	}
	nt.Equal(t, nt.Must(recorder.Flush(t.Context())), nexus.FlushResult{Accepted: 1, Duplicate: 1, Rejected: 1})
	nt.Equal(t, len(sender.Events()), 1)
	nt.Equal(t, sender.Events()[0].Span, items[0].Span)
}
