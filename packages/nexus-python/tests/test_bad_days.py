"""A recorder on a slow link, a shared file or a failing disk. Vectors hold each step by itself."""

import contextlib
import dataclasses
import json
import sqlite3

import pytest
from support import ACK, Collector, Script, eventually, item, query, raises

from nexus_instrumentation import (
    EvidenceAcknowledgement,
    FlushResult,
    NexusError,
    memory_spool,
    open_spool,
)
from nexus_instrumentation._recorder import sender
from nexus_instrumentation._recorder.pacing import Pacing
from nexus_instrumentation._spool.log_watch import has_wal_reset_bug
from nexus_instrumentation.testing import InMemorySender

STEPS_OF_0_1 = "append attach claim close counts has_pending mark renew settle"


class Flaky(InMemorySender):
    """Raises whatever `fault(batch)` gives."""

    def __init__(self, fault):
        super().__init__()
        self.fault, self.batches = fault, []

    def send_batch(self, batch):
        self.batches.append(batch)
        if error := self.fault(batch):
            raise error
        return super().send_batch(batch)


def down(batch=None, **details):
    return NexusError("UNAVAILABLE", "down", status=503, retryable=True, **details)


def paused(batch):
    return down(retry_after_ms=60_000)


def codes(errors):
    return [error.code for error in errors if error.code != "SPOOL_SQLITE_OUTDATED"]


def own_spool():
    """A spool that an application wrote against release 0.1."""
    inner = memory_spool()
    steps = {name: staticmethod(getattr(inner, name)) for name in STEPS_OF_0_1.split()}
    steps["claim"] = lambda self, to, limit_for: inner.claim(to, lambda name: limit_for(name))
    return type("Own", (), steps)()


@pytest.mark.parametrize("make", [memory_spool, own_spool])
def test_batches_shrink_until_a_slow_link_carries_them(make_recorder, make):
    def too_slow(batch):
        return sum(len(row.item) for row in batch.rows) > 90_000 and NexusError("TIMEOUT", "")

    link = Flaky(too_slow)
    recorder = make_recorder(link, make())
    for at in range(8):
        recorder.enqueue("op", item(f"k{at}", "x" * 40_000))
    assert recorder.flush() == FlushResult(8, 0, 0, 0)
    assert max(len(batch.rows) for batch in link.batches) <= 6


def test_an_outage_costs_few_requests_however_many_customers_wait(make_recorder, errors):
    spool, server = memory_spool(), Flaky(paused)
    for at in range(300):
        spool.enqueue(f"op{at}", item("a"), customer_account_id=f"c{at}")
    recorder = make_recorder(server, spool)
    eventually(lambda: errors)
    assert recorder.flush(timeout_ms=100).pending == 300
    assert len(server.batches) <= 4
    stats = recorder.stats()
    assert stats.oldest_pending_age >= 0.1
    assert stats.last_error.code == "UNAVAILABLE"
    assert json.loads(json.dumps(dataclasses.asdict(stats)))["pending"] == 300


def test_one_bad_operation_does_not_hold_up_the_others(make_recorder, errors):
    recorder = make_recorder(Flaky(lambda batch: batch.operation_id == "bad" and down()))
    recorder.enqueue("bad", item("a"))
    eventually(lambda: errors)
    recorder.enqueue("good", item("a"))
    eventually(lambda: recorder.stats().accepted == 1)


@pytest.mark.usefixtures("fault_server")
def test_adopt_spares_a_live_recorder_and_adopt_from_takes_one_key(path, make_recorder, errors):
    script = Script({"status": 503, "headers": {"retry-after": "60"}})

    def start(key, **options):
        return make_recorder(script.client(api_key=key), open_spool(path), **options)

    live, old, other = start("live"), start("old"), start("other")
    for recorder in (live, old, other):
        recorder.enqueue("op", item("a"))
    eventually(lambda: codes(errors).count("HTTP_ERROR") == 3)
    old.close(timeout_ms=0), other.close(timeout_ms=0)
    script.replace(ACK)
    errors.clear()
    assert start("new", adopt_from={"api_key": "old"}).close().accepted == 1
    assert codes(errors) == ["SPOOL_FOREIGN_ROWS"]
    assert start("new", adopt=True).close().accepted == 1
    assert codes(errors)[1:] == ["SPOOL_ADOPTED", "SPOOL_FOREIGN_ROWS"]
    assert live.stats().pending == 1


@pytest.mark.parametrize("former", [{}, "key", {"apiKey": "k"}, {"api_key": "k"}])
def test_adopt_from_must_name_a_destination(make_recorder, former):
    with raises("CONFIG_INVALID"):
        make_recorder(Collector(), adopt_from=former)


def test_adopt_from_needs_a_spool_that_can(make_recorder):
    with raises("CONFIG_INVALID"):
        make_recorder(Collector(), own_spool(), adopt_from={"api_key": "k", "base_url": "http://a"})


def test_a_flush_tells_of_its_own_events_whoever_sent_them(path, make_recorder):
    server, heard = InMemorySender(), []
    with make_recorder(server) as earlier:
        for key in "bc":
            earlier.enqueue("op", item(key))
    owner = make_recorder(Flaky(paused), open_spool(path), on_error=heard.append)
    owner.enqueue("op", item("a"))
    eventually(lambda: "UNAVAILABLE" in codes(heard))
    owner.enqueue("op", item("b"))
    owner.enqueue("op", item("c", "other bytes"))
    sibling = make_recorder(server, open_spool(path))
    assert owner.flush() == FlushResult(1, 1, 1, 0)
    assert [error.event_key for error in heard if error.code == "IDEMPOTENCY_CONFLICT"] == ["c"]
    assert sibling.close() == FlushResult(0, 0, 0, 0)


def test_a_deleted_file_is_noticed_without_a_flush(path, make_recorder, errors, monkeypatch):
    monkeypatch.setattr(sender, "_UPKEEP_EVERY_S", 0.01)
    recorder = make_recorder(Flaky(paused), open_spool(path))
    recorder.enqueue("op", item("a"))
    for file in list(path.parent.iterdir()):
        file.unlink(missing_ok=True)
    recorder.enqueue("op", item("b"))
    eventually(lambda: "SPOOL_REPLACED" in codes(errors))
    assert query(path, "SELECT event_key FROM events") == [("a",), ("b",)]


def test_records_are_refused_while_a_deleted_file_cannot_be_made_again(tmp_path, make_recorder):
    folder = tmp_path / "folder"
    recorder = make_recorder(Flaky(paused), open_spool(folder / "spool.db"))
    recorder.enqueue("op", item("a"))
    with recorder._spool._file._lock.turn:
        folder.rename(tmp_path / "moved")
        folder.write_text("in the way")
    assert recorder.flush(timeout_ms=0).pending == 1
    with raises("SPOOL_UNAVAILABLE"):
        recorder.enqueue("op", item("b"))
    folder.unlink()
    recorder.flush(timeout_ms=0)
    recorder.enqueue("op", item("b"))
    assert query(folder / "spool.db", "SELECT event_key FROM events") == [("a",), ("b",)]


@pytest.mark.parametrize(
    "change",
    [
        "item = CAST(replace(item, 'hello', 'jello') AS BLOB)",
        "item = x'7b00ff', checksum = NULL",
        "event_key = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_damaged_row_is_set_aside_and_its_neighbours_go(path, make_recorder, errors, change):
    with contextlib.closing(open_spool(path)) as spool:
        for key in "abc":
            spool.enqueue("op", item(key))
    query(path, f"UPDATE events SET {change} WHERE event_key = 'b'")
    server = InMemorySender()
    assert make_recorder(server, open_spool(path)).close() == FlushResult(2, 0, 1, 0)
    assert [event.event_id for event in server.events()] == ["a", "c"]
    assert codes(errors) == ["SPOOL_ROW_DAMAGED"]


def test_delivery_goes_on_when_the_disk_takes_no_write(path, make_recorder):
    spool = open_spool(path)
    for at in range(250):
        spool.enqueue("op", item(f"k{at}"))
    # Each write of a sender then needs more pages than SQLite may have, which is a full disk to it.
    query(path, "CREATE TABLE ballast (bytes)")
    for at, write in enumerate(["INSERT ON leases", "DELETE ON events"]):
        grow = "INSERT INTO ballast VALUES (zeroblob(9000000))"
        query(path, f"CREATE TRIGGER grow{at} BEFORE {write} BEGIN {grow}; END")
    spool._file.use(lambda db: db.execute("PRAGMA max_page_count = 500").fetchall())
    recorder = make_recorder(InMemorySender(), spool)
    assert recorder.flush() == FlushResult(250, 0, 0, 0)
    assert query(path, "SELECT count(*) FROM events") == [(250,)]
    query(path, "DROP TRIGGER grow1")
    assert recorder.close() == FlushResult(250, 0, 0, 0)
    assert query(path, "SELECT count(*) FROM events") == [(0,)]


def test_an_old_sqlite_is_named_once_when_the_file_is_shared(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 51, 2))
    with contextlib.closing(open_spool(path)) as spool:
        spool.enqueue("op", item("a"))
        assert spool.upkeep() == []
        for expected in (["SPOOL_SQLITE_OUTDATED"], []):
            query(path, "UPDATE usage SET bytes = bytes + 1")
            assert [warning.code for warning in spool.upkeep()] == expected
    sound = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6)]
    assert [version for version in sound + faulty if has_wal_reset_bug(version)] == faulty


def test_fsync_reaches_past_the_drives_cache(path):
    with contextlib.closing(open_spool(path, fsync=True)) as spool:
        assert spool._file.use(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)


def test_requests_in_flight_grow_with_each_ack_and_failing_together_counts_once():
    pacing = Pacing(30_000)

    def fill():
        started = []
        while pacing.has_room():
            started.append(pacing.start(1, 100))
        return started

    def end_all(requests, outcome):
        decisions = [pacing.decide("op", request, 1, outcome) for request in requests]
        for request in requests:
            pacing.end(request)
        return len(requests), decisions[-1].destination.failures

    accepted = [EvidenceAcknowledgement("a", accepted=True)]
    rounds = [end_all(fill(), outcome) for outcome in [accepted] * 5 + [down()] + [accepted] * 2]
    assert rounds == [(4, 0), (8, 0), (16, 0), (32, 0), (64, 0), (64, 1), (1, 0), (5, 0)]


def test_closing_an_empty_spool_leaves_a_removed_folder_gone(tmp_path, make_recorder, monkeypatch):
    monkeypatch.setattr(sender, "_UPKEEP_EVERY_S", 3600)
    recorder = make_recorder(InMemorySender(), open_spool(tmp_path / "folder/spool.db"))
    recorder.enqueue("op", item("a"))
    recorder.flush()
    (tmp_path / "folder").rename(tmp_path / "moved")
    assert recorder.close() == FlushResult(1, 0, 0, 0)
    assert not (tmp_path / "folder").exists()
