"""Another process holds the spool's write lock, and does not let go."""

import asyncio
import contextlib
import sqlite3

import pytest

from nexus_instrumentation import open_spool
from nexus_instrumentation.testing import InMemorySender


@pytest.fixture
def sibling(path):
    open_spool(path).close()
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        yield db


def test_the_loop_runs_while_events_wait_and_a_cancelled_one_is_kept(path, sibling, make_recorder):
    sender = InMemorySender()
    recorder = make_recorder(None, open_spool(path), sender=sender)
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
