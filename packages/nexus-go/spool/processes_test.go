package spool

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
)

// TestMain lets the test program be a producer too: it records, prints each span ID, and closes
// its recorder when its input ends.
func TestMain(m *testing.M) {
	path := os.Getenv("PRODUCER_SPOOL")
	if path == "" {
		os.Exit(m.Run())
	}
	client := nt.Must(nexus.NewClient(os.Getenv("PRODUCER_URL"), nt.Key))
	recorder := nt.Must(nexus.NewRecorder(client, nt.Must(Open(path)), nexus.WithOnError(func(*nexus.APIError) {})))
	for _, ids := range nt.Say(recorder.Session("s"), eventsEach, "hi") {
		fmt.Println(ids.SpanID)
	}
	nt.Must(io.ReadAll(os.Stdin))
	nt.Must(recorder.Close(context.Background()))
}

const eventsEach = 50

type producer struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Scanner
}

func startProducer(t *testing.T, path, url string) producer {
	command := exec.CommandContext(t.Context(), nt.Must(os.Executable()))
	command.Env, command.Stderr = append(os.Environ(), "PRODUCER_SPOOL="+path, "PRODUCER_URL="+url), os.Stderr
	p := producer{command, nt.Must(command.StdinPipe()), bufio.NewScanner(nt.Must(command.StdoutPipe()))}
	nt.Check(command.Start())
	return p
}

func (p producer) recorded(t *testing.T) (keys []string) {
	for len(keys) < eventsEach && p.output.Scan() {
		keys = append(keys, p.output.Text())
	}
	nt.Equal(t, len(keys), eventsEach)
	return keys
}

func keysSeen(script nt.Script) (keys []string) {
	for _, item := range script.Items() {
		keys = append(keys, item.EventKey)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestTheNextStartDeliversWhatAKilledProcessRecorded(t *testing.T) {
	t.Parallel()
	path, script := newPath(t), nt.Play(`{"drop":"stall"}`)
	victim := startProducer(t, path, script.URL)
	recorded := victim.recorded(t)
	// So that it dies holding a lease.
	nt.Eventually(t, "a request", func() bool { return script.Seen().Attempts > 0 })
	nt.Check(victim.Process.Kill())
	nt.Equal(t, victim.Wait() != nil, true)

	// This saves waiting for its leases to run out.
	ask(open(t, path), "UPDATE leases SET expires_at = 0")
	script.Replace(`{"ack":true}`)
	nt.Equal(t, nt.Must(nt.NewRecorder(t, script.Client(), open(t, path)).Close(t.Context())), nexus.FlushResult{Accepted: eventsEach})
	nt.Equal(t, keysSeen(script), slices.Sorted(slices.Values(recorded)))
}

func TestFourProcessesThatStartTogetherOnOneFileLoseNothing(t *testing.T) {
	t.Parallel()
	path, script := newPath(t), nt.Play(`{"ack":true}`)
	var producers []producer
	for range 4 {
		producers = append(producers, startProducer(t, path, script.URL))
	}
	var recorded []string
	for _, p := range producers {
		recorded = append(recorded, p.recorded(t)...)
		nt.Check(p.input.Close())
	}
	for _, p := range producers {
		nt.Check(p.Wait())
	}
	nt.Equal(t, keysSeen(script), slices.Sorted(slices.Values(recorded)))
	nt.Equal(t, nt.Counts(open(t, path)), [2]int{})
}

func TestOpeningAFileTwiceKeepsTheProcesssLocks(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	spool := open(t, path)
	nt.Fill(spool, nt.Here, 1, "before")
	nt.Check(open(t, path).Close())
	// Without our lock, this process would take itself for the last user and delete the WAL.
	visitor := startProducer(t, path, nt.Play(`{"ack":true}`).URL)
	visitor.recorded(t)
	nt.Check(errors.Join(visitor.input.Close(), visitor.Wait()))
	nt.Must(os.Stat(path + "-wal"))
	nt.Fill(spool, nt.Here, 1, "after")
	nt.Equal(t, ask(open(t, path), "SELECT count(*) FROM events"), "2")
}
