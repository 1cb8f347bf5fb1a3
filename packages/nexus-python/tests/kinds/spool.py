import contextlib
import shutil
import sqlite3
import tempfile
from pathlib import Path
from unittest import mock

import nexus_instrumentation as nexus

RELEASES = Path(__file__).parents[4] / "conformance/releases"
START_MS = 1_000_000_000_000
VERDICTS = {
    "retire": nexus.SpoolVerdict("retire"),
    "duplicate": nexus.SpoolVerdict("retire", duplicate=True),
    "release": nexus.SpoolVerdict("release"),
    "reject": nexus.SpoolVerdict("reject", "CODE"),
    "defer": nexus.SpoolVerdict("defer", "CODE"),
}


class Stage:
    """A method for each step. It takes the step's members, and gives its result or None."""

    def __init__(self, store, path, max_bytes):
        self.store, self.path, self.max_bytes = store, path, max_bytes
        self.now, self.marked, self.spools, self.tokens = START_MS, 0, {}, {}

    def play(self, do, by="a", destination="d", **members):
        self.by, self.destination = by, destination
        return getattr(self, do)(**members)

    @property
    def spool(self):
        if self.by not in self.spools:
            self.spools[self.by] = (
                nexus.open_spool(self.path, max_bytes=self.max_bytes)
                if self.store == "disk"
                else nexus.memory_spool(max_bytes=self.max_bytes)
            )
        return self.spools[self.by]

    def attach(self, adopt=False):
        self.spool.attach(self.destination, adopt)

    def adopt_from(self, former):
        self.spool.adopt_from(self.destination, former)

    def append(self, keys, operation="op", customer="", text=""):
        refused = []
        for key in keys:
            item = f'{{"event_key":"{key}","span":"{text}"}}'.encode()
            try:
                self.spool.append(self.destination, nexus.SpoolRow(operation, customer, key, item))
            except nexus.NexusError as error:
                refused.append(error.code)
        return {"refused": refused}

    def claim(self, lease="l", limit=100, limits=None, max_bytes=4_000_000):
        got = self.spool.claim(
            self.destination, lambda name: (limits or {}).get(name, limit), max_bytes
        )
        if got is None:
            return {"keys": [], "damaged": [], "siblings": []}
        self.tokens[lease] = got.token
        return {
            "keys": list(got.event_keys),
            "damaged": [key for key in got.event_keys if key in got.damaged],
            "siblings": [key for key in got.event_keys if key in got.siblings],
            "operation": got.operation_id,
            "customer": got.customer_account_id,
        }

    def renew(self, lease="l"):
        self.spool.renew(self.tokens[lease])

    def settle(self, verdicts, lease="l"):
        return {"held": self.spool.settle(self.tokens[lease], [VERDICTS[v] for v in verdicts])}

    def mark(self):
        self.marked = self.spool.mark()

    def has_pending(self):
        return {"pending": self.spool.has_pending(self.destination, self.marked)}

    def counts(self):
        pending, foreign, oldest = self.spool.counts(self.destination)
        age = {} if oldest is None else {"oldest_ms": oldest - START_MS}
        return {"pending": pending, "foreign": foreign, **age}

    def collect(self):
        settled = self.spool.collect(self.destination)
        names = ("operation", "key", "error_code")
        rejected = [dict(zip(names, row, strict=True)) for row in settled.rejected]
        return {**settled._asdict(), "rejected": rejected}

    def upkeep(self):
        return {"warnings": [warning.code for warning in self.spool.upkeep()]}

    def close(self):
        self.spool.close()

    def clock(self, ms):
        self.now += ms

    def copy(self, sample):
        shutil.copyfile(RELEASES / sample, self.path)

    def sql(self, text):
        with contextlib.closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return {"rows": [list(row) for row in db.execute(text)]}

    def delete(self, suffixes):
        for suffix in suffixes:
            Path(f"{self.path}{suffix}").unlink()

    def search(self, text):
        log = Path(f"{self.path}-wal")
        return {"found": log.exists() and text.encode() in log.read_bytes()}


def play_all(store, given):
    with tempfile.TemporaryDirectory() as folder:
        stage = Stage(store, Path(folder, "spool.db"), given["max_bytes"])
        try:
            with mock.patch("time.time_ns", side_effect=lambda: stage.now * 1_000_000):
                results = [stage.play(**step) for step in given["steps"]]
        finally:
            for spool in stage.spools.values():
                spool.close()
    return [result for result in results if result is not None]


def run(given):
    first, *others = [play_all(store, given) for store in given["stores"]]
    assert all(other == first for other in others), f"the stores differ: {first} and {others}"
    return {"results": first}
