"""Another process holds the spool's write lock, and does not let go."""

import asyncio
import contextlib
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import Collector

from nexus_instrumentation import FlushResult, open_spool
from nexus_instrumentation._spool.file import SpoolFile
from nexus_instrumentation.testing import InMemorySender


@pytest.fixture
def sibling(path):
    open_spool(path).close()
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        yield db


def test_the_loop_runs_while_events_wait_and_a_cancelled_one_is_kept(path, sibling, make_recorder):
    sender = InMemorySender()
    recorder = make_recorder(sender, open_spool(path))
    session = recorder.session("s")

    async def main():
        sibling.execute("BEGIN IMMEDIATE")
        calls = [recorder.arun(session.message, role="user", content=at) for at in range(3)]
        tasks = [asyncio.create_task(call) for call in calls]
        done, _ = await asyncio.wait(tasks, timeout=0.05)
        assert not done
        tasks[1].cancel()
        sibling.execute("COMMIT")
        assert (await recorder.aflush()).accepted == 3
        assert (await tasks[2]).sequence == 3

    asyncio.run(main())
    assert sorted((e.sequence, e.payload["content"]) for e in sender.events()) == [
        (1, 0),
        (2, 1),
        (3, 2),
    ]


def test_flush_and_close_keep_their_deadlines(path, sibling, make_recorder, monkeypatch):
    # Longer than any test may take, so that only the deadline can end a wait.
    monkeypatch.setattr(SpoolFile.use, "__defaults__", (3600,))
    answer = threading.Event()
    client = Collector(lambda items, reply: answer.wait(20) and None)
    recorder = make_recorder(client, open_spool(path))
    session = recorder.session("s")
    session.message(role="user")
    assert client.called.wait(20)
    sibling.execute("BEGIN IMMEDIATE")
    answer.set()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(session.message, role="user")
        assert recorder.flush(timeout_ms=50) == FlushResult(0, 0, 0, 1)
        assert recorder.close(timeout_ms=50) == FlushResult(0, 0, 0, 1)
        assert waiting.exception().code in ("SPOOL_UNAVAILABLE", "RECORDER_CLOSED")
