import contextlib
import os
import shutil
import sqlite3
import stat
import subprocess
import tracemalloc
from importlib.resources import files
from types import SimpleNamespace

import pytest
from support import ROOT, Collector, item, query, raises, run_python

from nexus_instrumentation import FlushResult, NexusError, open_spool


def fill(path, count, payload="x" * 1000):
    with contextlib.closing(open_spool(path)) as spool:
        for at in range(count):
            spool.enqueue("op", item(f"k{at}", payload))


def test_the_schema_is_the_shared_one():
    ours = files("nexus_instrumentation._spool").joinpath("schema.sql").read_bytes()
    assert ours == (ROOT / "conformance/spool/schema.sql").read_bytes()


def test_a_new_file_is_private_wherever_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spool = open_spool("new folder/50% #1?é.db")
    spool.close()
    monkeypatch.chdir("/")
    spool.enqueue("op", item("a"))
    modes = {f.name: stat.S_IMODE(f.stat().st_mode) for f in (tmp_path / "new folder").iterdir()}
    spool.close()
    del modes[".gitignore"]
    assert modes == {f"50% #1?é.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm")}


def test_git_passes_over_a_spool_in_a_folder_that_it_made(tmp_path):
    for name in ("made/spool.db", "theirs.db"):
        fill(tmp_path / name, 1)
    (tmp_path / "made/notes.txt").write_text("")
    listed = subprocess.check_output(
        "git init -q && git ls-files -o --exclude-standard", shell=True, cwd=tmp_path, text=True
    )
    assert listed.split() == ["made/notes.txt", "theirs.db"]


def test_the_log_stays_short_and_is_checkpointed_only_under_the_write_lock(path, monkeypatch):
    monkeypatch.setattr("nexus_instrumentation._spool.log._MAX_BYTES", 2**20)
    with (
        contextlib.closing(open_spool(path)) as spool,
        contextlib.closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as rival,
    ):
        could_write = []

        def try_to_write(statement):
            if "wal_checkpoint" in statement:
                could_write.append(False)
                with contextlib.suppress(sqlite3.OperationalError):
                    rival.execute("BEGIN IMMEDIATE").execute("ROLLBACK")
                    could_write[-1] = True

        db = spool._file.use(lambda db: db)
        assert db.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]
        db.set_trace_callback(try_to_write)
        for at in range(60):
            spool.enqueue("op", item(f"k{at}", "x" * 25_000))
            assert os.path.getsize(f"{path}-wal") < 1.25 * 2**20
        spool.close()
    assert len(could_write) >= 2
    assert not any(could_write)


def overwrite_pages(path):
    fill(path, 50)
    with path.open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 20_000)


def cut_short(path):
    fill(path, 50)
    os.truncate(path, path.stat().st_size // 2)


def newer(path):
    fill(path, 1)
    query(path, "PRAGMA user_version = 3")


def newer_and_killed(path):
    fill(path, 1)
    code = """
        import os, sqlite3, sys
        db = sqlite3.connect(sys.argv[1])
        db.execute("PRAGMA user_version = 3")
        os._exit(0)
    """
    run_python(code, path)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda path: path.write_text("notes\n" * 100), "SPOOL_DAMAGED"),
        (lambda path: query(path, "CREATE TABLE orders (id)"), "SPOOL_DAMAGED"),
        (overwrite_pages, "SPOOL_DAMAGED"),
        (cut_short, "SPOOL_DAMAGED"),
        (newer, "SPOOL_VERSION_UNSUPPORTED"),
        (newer_and_killed, "SPOOL_VERSION_UNSUPPORTED"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_named_and_left_untouched(path, make, code):
    make(path)
    before = path.read_bytes()
    with raises(code) as caught:
        open_spool(path)
    assert str(path) in str(caught.value)
    assert path.read_bytes() == before


def test_a_path_that_cannot_be_a_file_is_a_clear_error(path):
    path.write_text("")
    for bad, code in [
        (path.parent, "SPOOL_UNAVAILABLE"),
        (path / "below.db", "SPOOL_UNAVAILABLE"),
        (":memory:", "CONFIG_INVALID"),
    ]:
        with raises(code):
            open_spool(bad)


def test_delivered_bodies_cannot_be_read_back(path, make_recorder):
    fill(path, 20, "confidential " * 1000)
    with contextlib.closing(open_spool(path)):
        assert make_recorder(Collector(), open_spool(path)).close().accepted == 20
        assert all(b"confidential" not in file.read_bytes() for file in path.parent.iterdir())


def test_space_is_reused_after_draining(path, make_recorder):
    sizes = []
    for _ in range(3):
        fill(path, 500)
        assert make_recorder(Collector(), open_spool(path)).close().accepted == 500
        sizes.append(path.stat().st_size)
    assert sizes[2] <= sizes[0] * 1.05
    assert query(path, "SELECT bytes, (SELECT count(*) FROM lanes) FROM usage") == [(0, 0)]


def test_a_disk_that_fills_keeps_room_to_deliver_and_record_again(path, make_recorder, monkeypatch):
    def used():
        return sum(file.stat().st_size for file in path.parent.iterdir())

    disk = 2_000_000
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(total=disk, free=disk - used())
    )
    spool = open_spool(path)
    stored = []

    def fill_up():
        while True:
            spool.enqueue("op", item(f"k{len(stored)}", "x" * 10_000))
            stored.append(1)
            assert used() < disk

    with raises("SPOOL_FULL") as caught:
        fill_up()
    assert str(path) in str(caught.value)
    recorder = make_recorder(Collector(), spool)
    assert recorder.flush() == FlushResult(len(stored), 0, 0, 0)
    recorder.enqueue("op", item("after", "x" * 10_000))
    assert recorder.close().accepted == len(stored) + 1 > 1
    assert query(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_write_that_the_system_cuts_short_loses_no_earlier_row(path):
    code = """
        import resource, sys
        from nexus_instrumentation import *
        spool = open_spool(sys.argv[1])
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
        stored = 0
        for at in range(200):
            try:
                spool.enqueue("op", {"event_key": str(at), "span": {"name": "x" * 10_000}})
                stored += 1
            except NexusError as error:
                code = error.code
        print(stored, code)
    """
    stored, code = run_python(code, path).split()
    assert code == "SPOOL_UNAVAILABLE"
    assert query(path, "SELECT count(*) FROM events") == [(int(stored),)]
    assert query(path, "PRAGMA integrity_check") == [("ok",)]


def test_opening_a_live_file_again_keeps_its_locks(path):
    with contextlib.closing(open_spool(path)) as spool:
        spool.enqueue("op", item("a"))
        open_spool(path).close()
        # If this process had lost its locks, the other would think itself last and delete the log.
        run_python(
            "import sys, nexus_instrumentation as n; n.open_spool(sys.argv[1]).close()", path
        )
        spool.enqueue("op", item("b"))
        count = """
            import sqlite3, sys
            print(sqlite3.connect(sys.argv[1]).execute("SELECT count(*) FROM events").fetchone())
        """
        assert run_python(count, path) == "(2,)\n"


def test_memory_stays_flat_while_the_server_is_down(path, make_recorder):
    def refuse(items, reply):
        raise ConnectionError

    recorder = make_recorder(Collector(refuse), open_spool(path, max_bytes=20 * 2**20), on_error=id)
    session = recorder.session("s")
    tracemalloc.start()
    for _ in range(500):
        with contextlib.suppress(NexusError):
            session.message(role="user", content="x" * 50_000)
    recorder.flush(timeout_ms=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    pending, refused = recorder.close(timeout_ms=0).pending, recorder.stats().refused
    assert pending + refused == 500
    assert pending > 400 > refused > 0
    assert peak < 10 * 2**20
