package spool

// A recorder on a shared file or a failing disk. The vectors hold each step by itself.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	nexus "github.com/rainlib/nexus/packages/nexus-go"
	nt "github.com/rainlib/nexus/packages/nexus-go/internal/testkit"
	"github.com/rainlib/nexus/packages/nexus-go/nexustest"
)

func accepting() nexus.RecorderOption { return nexus.WithSender(&nexustest.InMemorySender{}) }

// pausedRecorder holds one event, "a", and will send nothing for a minute.
func pausedRecorder(t *testing.T, client *nexus.Client, path string) (*nexus.Recorder, *nt.Errors) {
	heard := &nt.Errors{}
	recorder := nt.NewRecorder(t, client, open(t, path), nt.Paused, nexus.WithOnError(heard.Add))
	nt.Check(recorder.Enqueue("op", nt.Items("a")[0]))
	nt.Eventually(t, "the refusal", func() bool { return slices.Contains(heard.Codes(), "UNAVAILABLE") })
	return recorder, heard
}

func TestAdoptSparesALiveRecorderAndAdoptFromTakesOneKey(t *testing.T) {
	path := newPath(t)
	client := func(key string) *nexus.Client { return nt.Must(nexus.NewClient("http://nexus.invalid", key)) }
	live, _ := pausedRecorder(t, client("live"), path)
	for _, key := range []string{"old", "other"} {
		ended, _ := pausedRecorder(t, client(key), path)
		nt.Must(ended.Close(nt.Within(t, 0)))
	}
	var heard nt.Errors
	for _, option := range []nexus.RecorderOption{nexus.WithAdoptFrom("", "old"), nexus.WithAdopt()} {
		recorder := nt.NewRecorder(t, client("new"), open(t, path), accepting(), nexus.WithOnError(heard.Add), option)
		nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 1})
	}
	nt.Equal(t, heard.Codes(), []string{nexus.CodeSpoolForeignRows, nexus.CodeSpoolAdopted, nexus.CodeSpoolForeignRows})
	nt.Equal(t, nt.Must(live.Stats()).Pending, 1)
}

func TestAFlushTellsOfItsOwnEventsWhoeverSentThem(t *testing.T) {
	path, server, items := newPath(t), accepting(), nt.Items("a", "b", "c", "c")
	earlier := nt.NewRecorder(t, nil, nexus.NewMemorySpool(), server)
	owner, heard := pausedRecorder(t, nil, path)
	for recorder, given := range map[*nexus.Recorder][]nexus.EvidenceItem{earlier: items[1:3], owner: {items[1], items[3]}} {
		for _, item := range given {
			nt.Check(recorder.Enqueue("op", item))
		}
	}
	nt.Must(earlier.Close(t.Context()))
	sibling := nt.NewRecorder(t, nil, open(t, path), server)
	nt.Equal(t, nt.Must(owner.Flush(t.Context())), nexus.FlushResult{Accepted: 1, Duplicate: 1, Rejected: 1})
	nt.Equal(t, nt.WantCode(t, heard.All()[1], nexus.CodeIdempotencyConflict).EventKey, "c")
	nt.Equal(t, nt.Must(sibling.Close(t.Context())), nexus.FlushResult{})
}

func TestADeletedFileIsNoticedAndRecordsAreRefusedUntilItCanBeMadeAgain(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "folder")
	path := filepath.Join(folder, "nexus.db")
	recorder, heard := pausedRecorder(t, nil, path)
	// A file takes the place of the folder. An upkeep may make the folder again between the two steps.
	nt.Check(os.Rename(folder, folder+"-moved"))
	for os.WriteFile(folder, nil, 0o600) != nil {
		nt.Check(os.RemoveAll(folder))
	}
	nt.Eventually(t, "the loss to be told", func() bool { return slices.Contains(heard.Codes(), nexus.CodeSpoolUnavailable) })
	second := nt.Items("b")[0]
	nt.WantCode(t, recorder.Enqueue("op", second), nexus.CodeSpoolUnavailable)
	nt.Check(os.Remove(folder))
	nt.Must(recorder.Flush(nt.Within(t, 0)))
	nt.Check(recorder.Enqueue("op", second))
	nt.Eventually(t, "the warning", func() bool { return slices.Contains(heard.Codes(), nexus.CodeSpoolReplaced) })
	nt.Equal(t, ask(open(t, path), "SELECT group_concat(event_key) FROM events"), "a,b")
}

func TestADamagedRowIsSetAsideAndItsNeighboursGo(t *testing.T) {
	for _, change := range []string{"item = CAST(replace(item, 'note', 'mote') AS BLOB)", "item = x'7b00ff', checksum = NULL", "checksum = 'text'"} {
		// A type of the application's own that wraps a spool keeps its checks.
		spool, heard := open(t, newPath(t)), &nt.Errors{}
		for _, item := range nt.Items("a", "b", "c") {
			nt.Check(nexus.Enqueue(spool, "op", item))
		}
		ask(spool, "UPDATE events SET "+change+" WHERE event_key = 'b'")
		recorder := nt.NewRecorder(t, nil, struct{ nexus.Spool }{spool}, accepting(), nexus.WithOnError(heard.Add))
		nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 2, Rejected: 1})
		nt.Equal(t, nt.WantCode(t, heard.All()[0], nexus.CodeSpoolRowDamaged).EventKey, "b")
	}
}

func TestDeliveryGoesOnWhenTheDiskTakesNoWrite(t *testing.T) {
	withDiskFree(t, func(string) (int64, bool) { return 0, false })
	spool := open(t, newPath(t))
	for at := range 250 {
		nt.Check(nexus.Enqueue(spool, "op", nt.Items(fmt.Sprint(at))[0]))
	}
	// Each write of a sender then needs more pages than SQLite may have, which is a full disk to it.
	ask(spool, "CREATE TABLE ballast (bytes)")
	for at, write := range []string{"INSERT ON leases", "DELETE ON events"} {
		ask(spool, fmt.Sprintf("CREATE TRIGGER grow%d BEFORE %s BEGIN INSERT INTO ballast VALUES (zeroblob(9000000)); END", at, write))
	}
	ask(spool, "PRAGMA max_page_count = 200")
	recorder := nt.NewRecorder(t, nil, spool, accepting())
	nt.Equal(t, nt.Must(recorder.Flush(t.Context())), nexus.FlushResult{Accepted: 250})
	nt.Equal(t, ask(spool, "SELECT count(*) FROM events"), "250")
	ask(spool, "DROP TRIGGER grow1")
	nt.Equal(t, nt.Must(recorder.Close(t.Context())), nexus.FlushResult{Accepted: 250})
	nt.Equal(t, ask(spool, "SELECT count(*) FROM events"), "0")
}

func TestFlushAndCloseKeepTheirDeadlinesOnAStuckLock(t *testing.T) {
	path, sending, answer := newPath(t), make(chan bool), make(chan bool)
	slow := nt.Flaky{BatchSender: &nexustest.InMemorySender{}, Fault: func(nexus.Batch) error { sending <- true; <-answer; return nil }}
	recorder, sibling := nt.NewRecorder(t, nil, open(t, path), nexus.WithSender(slow)), open(t, path)
	nt.Say(recorder.Session("s"), 1, "hi")
	<-sending
	ask(sibling, "BEGIN IMMEDIATE")
	close(answer)
	refusal, started := make(chan error), time.Now()
	go func() { refusal <- recorder.Enqueue("op", nt.Items("b")[0]) }()
	nt.Equal(t, nt.Must(recorder.Flush(nt.Within(t, 50*time.Millisecond))), nexus.FlushResult{Pending: 1})
	nt.Equal(t, nt.Must(recorder.Close(nt.Within(t, 50*time.Millisecond))), nexus.FlushResult{Pending: 1})
	nt.Equal(t, <-refusal != nil, true)
	nt.Equal(t, time.Since(started) < lockTimeout, true)
}

func TestAnAppendThatMeetsALockMayBeTriedAgain(t *testing.T) {
	path, impatient := newPath(t), make(chan struct{})
	spool, sibling := open(t, path), open(t, path)
	ask(sibling, "BEGIN IMMEDIATE")
	close(impatient)
	spool.WaitOnlyUntil(impatient)
	nt.Equal(t, nt.WantCode(t, nexus.Enqueue(spool, "op", nt.Items("a")[0]), nexus.CodeSpoolUnavailable).Retryable, true)
}

// https://sqlite.org/wal.html#walresetbug
func TestSQLiteHasNoWALResetBug(t *testing.T) {
	version := make([]int, 3)
	nt.Must(fmt.Sscanf(ask(open(t, newPath(t)), "SELECT sqlite_version()"), "%d.%d.%d", &version[0], &version[1], &version[2]))
	nt.Equal(t, slices.Compare(version, []int{3, 51, 3}) >= 0, true)
}

func TestClosingAnEmptySpoolLeavesARemovedFolderGone(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "folder")
	spool := open(t, filepath.Join(folder, "nexus.db"))
	nt.Check(os.RemoveAll(folder))
	nt.Check(spool.Close())
	_, err := os.Stat(folder)
	nt.Equal(t, os.IsNotExist(err), true)
}
