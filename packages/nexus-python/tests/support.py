"""What the tests share, apart from fixtures."""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import textwrap
import threading
import time
from pathlib import Path

import pytest
from kinds.retry import fault_server_json

from nexus_instrumentation import NexusClient, NexusError, replay_event_span

ROOT = Path(__file__).parents[3]
KEY = "test-key"
ACK = {"ack": True}
EVENT = {
    "session_id": "s-1",
    "event_id": "e-1",
    "type": "message.completed",
    "schema": "ai.chat.v1",
    "trace_id": "a" * 32,
    "span_id": "1" * 16,
    "sequence": 1,
    "occurred_at": "2026-01-31T09:30:00Z",
}


def build(payload, **fields):
    return replay_event_span(**{**EVENT, "content_capture": "FULL", **fields}, payload=payload)


def item(key, payload="hello"):
    return {"event_key": key, "span": build(payload, event_id=key)}


@contextlib.contextmanager
def raises(code, **fields):
    with pytest.raises(NexusError) as caught:
        yield caught
    wanted = {"code": code, **fields}
    assert {name: getattr(caught.value, name) for name in wanted} == wanted


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def start_python(code, *args, **options):
    command = [sys.executable, "-c", textwrap.dedent(code), *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def run_python(code, *args, status=0):
    with start_python(code, *args) as process:
        try:
            output, _ = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == status
    return output


class Script:
    """A script on the fault server."""

    def __init__(self, *steps, **members):
        server = os.environ["NEXUS_FAULT_SERVER"]
        installed = fault_server_json(f"{server}/scripts", {"steps": steps, **members})
        self.url, self._seen_url = installed["url"], installed["seen_url"]

    def client(self, kind=NexusClient, **options):
        return kind(**{"base_url": self.url, "api_key": KEY, "retry_base_ms": 1, **options})

    def replace(self, *steps):
        fault_server_json(self._seen_url, {"steps": steps}, "PUT")

    def seen(self):
        return fault_server_json(self._seen_url)

    def batches(self):
        return [json.loads(request["body"])["items"] for request in self.seen()["requests"]]

    def spans(self):
        """Each span that was sent, once, by its event key."""
        return {item["event_key"]: item["span"] for batch in self.batches() for item in batch}


class Collector:
    """A custom client that accepts everything, unless `answer` says otherwise."""

    def __init__(self, answer=None):
        self.answer = answer
        self.batches = []
        self.called = threading.Event()

    def batch_report_metering_evidence(self, operation_id, items, customer_account_id=None):
        self.called.set()
        acks = [{"event_key": item["event_key"], "accepted": True} for item in items]
        reply = {"acknowledgements": acks}
        if self.answer:
            reply = self.answer(items, reply) or reply
        self.batches.append((operation_id, customer_account_id, items))
        return reply

    def spans(self):
        spans = [item["span"] for _, _, items in self.batches for item in items]
        return sorted(spans, key=lambda span: span["started_at"])

    def events(self):
        return [(s["name"], json.loads(s.get("output_preview", "null"))) for s in self.spans()]
