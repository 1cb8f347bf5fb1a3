import json
import signal

import pytest
from support import ACK, KEY, Script, query, run_python, start_python

from nexus_instrumentation import FlushResult, open_spool

pytestmark = pytest.mark.usefixtures("fault_server")

SETUP = f"""
    import os, signal, sys, threading
    from nexus_instrumentation import *
    spool = memory_spool() if sys.argv[2] == "memory" else open_spool(sys.argv[2])
    client = NexusClient(base_url=sys.argv[1], api_key="{KEY}")
    recorder = Recorder(client, spool=spool, content_capture="FULL", on_error=id)
    session = recorder.session("s")

    def record(count):
        for _ in range(count):
            os.write(1, session.message(role="user", content="hi").span_id.encode() + b"\\n")

    def in_child(work):
        if pid := os.fork():
            return pid
        signal.alarm(60)
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)

    def wait_for(pids):
        assert [os.waitpid(pid, 0)[1] for pid in pids] == [0] * len(pids)
"""


def end_leases(path):
    """Saves waiting out the leases of a dead process."""
    query(path, "UPDATE leases SET expires_at = 0")


def test_events_survive_a_kill_with_the_same_ids(path, make_recorder):
    script = Script({"drop": "stall"})
    code = SETUP + "\n    record(3); os.kill(os.getpid(), signal.SIGKILL)"
    recorded = run_python(code, script.url, path, status=-signal.SIGKILL).split()
    script.replace(ACK)
    end_leases(path)
    assert make_recorder(script.client(), open_spool(path)).close() == FlushResult(3, 0, 0, 0)
    assert list(script.spans()) == recorded


@pytest.mark.parametrize("in_memory", [True, False])
def test_forked_children_record_and_flush(path, in_memory):
    script = Script(ACK)
    code = """
    def work():
        record(5)
        assert recorder.flush().pending == 0 or sys.argv[2] != "memory"
    record(1)
    wait_for([in_child(work), in_child(work)])
    assert recorder.close().pending == 0
    """
    recorded = run_python(SETUP + code, script.url, "memory" if in_memory else path).split()
    assert sorted(script.spans()) == sorted(recorded)
    # On disk, a child that exits may be sending another's rows, which then go again.
    assert not in_memory or sum(map(len, script.batches())) == 11
    spans = script.spans().values()
    replays = [json.loads(span["attributes_json"])["nexus.replay"] for span in spans]
    assert len({replay["event_id"] for replay in replays}) == 11
    assert len({(s["trace_id"], r["sequence"]) for s, r in zip(spans, replays, strict=True)}) == 11


def test_forking_beside_busy_threads_neither_hangs_nor_loses(path):
    script = Script(ACK)
    code = """
    threads = [threading.Thread(target=record, args=(400,)) for _ in range(2)]
    for thread in threads:
        thread.start()
    wait_for([in_child(lambda: (record(5), recorder.close())) for _ in range(8)])
    for thread in threads:
        thread.join()
    assert recorder.close().pending == 0
    """
    recorded = run_python(SETUP + code, script.url, path).split()
    assert len(recorded) == 840
    assert set(script.spans()) == set(recorded)


def test_a_child_that_outlives_its_parents_connection_loses_no_row(path):
    code = """
    read, write = os.pipe()
    def work():
        record(1)
        os.write(done, b"1")
        os.read(read, 1)
        record(5)
    record(1)
    started, done = os.pipe()
    pid = in_child(work)
    os.read(started, 1)
    recorder.close(timeout_ms=0)
    os.write(write, b"1")
    wait_for([pid])
    """
    recorded = run_python(SETUP + code, Script({"status": 503}).url, path).split()
    assert [key for (key,) in query(path, "SELECT event_key FROM events ORDER BY id")] == recorded
    assert len(recorded) == 7


def test_four_processes_create_and_share_one_file(path):
    script = Script(ACK)
    code = SETUP + "\n    record(300); recorder.close()"
    processes = [start_python(code, script.url, path) for _ in range(4)]
    recorded = [key for process in processes for key in process.communicate()[0].split()]
    assert [process.returncode for process in processes] == [0] * 4
    assert len(recorded) == 1200
    assert set(script.spans()) == set(recorded)
    assert query(path, "SELECT count(*) FROM events") == [(0,)]


@pytest.mark.parametrize("in_memory", [True, False])
def test_interrupts_at_any_moment_leave_no_lock_held(path, in_memory):
    script = Script(ACK)
    code = """
    armed = False
    def interrupt(*_):
        global armed
        if armed:
            armed = False
            raise KeyboardInterrupt
    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.0001, 0.00013)
    returned, interrupts = [], 0
    while interrupts < 1500:
        try:
            armed = True
            returned.append(session.record(type="t", schema="s").span_id)
            armed = False
        except KeyboardInterrupt:
            interrupts += 1
    signal.setitimer(signal.ITIMER_REAL, 0)
    recorder.close(timeout_ms=10_000)
    print(*returned)
    """
    returned = run_python(SETUP + code, script.url, "memory" if in_memory else path).split()
    assert set(returned) <= set(script.spans())
