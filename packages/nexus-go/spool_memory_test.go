package nexus_test

import (
	"runtime"
	"strings"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestOverflowDuringAnOutageIsRefusedAndCounted(t *testing.T) {
	const maxBytes, events = 16 << 20, 2000
	recorder := nt.NewRecorder(t, nt.Play(`{"drop":"reset"}`).Client(), nexus.NewMemorySpool(nexus.WithMaxBytes(maxBytes)))
	session, message, before := recorder.Session("s"), nexus.Message{Content: strings.Repeat("x", 50<<10)}, liveBytes()
	kept := 0
	for range events {
		if _, err := session.Message(message); err == nil {
			kept++
		} else {
			nt.WantCode(t, err, nexus.CodeSpoolFull)
		}
	}
	// The rows, and a copy of those in flight.
	if grown := liveBytes() - before; grown > 3*maxBytes {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	nt.Equal(t, kept > 300, true)
	nt.Equal(t, nt.Counted(recorder), nexus.RecorderStats{FlushResult: nexus.FlushResult{Pending: kept}, Refused: events - kept})
}
