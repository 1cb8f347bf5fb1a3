import asyncio
import json
import logging
import signal
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from support import ACK, KEY, Collector, Script, eventually, item, raises, run_python

from nexus_instrumentation import AsyncNexusClient, FlushResult, Recorder, memory_spool

pytestmark = pytest.mark.usefixtures("fault_server")


def test_each_method_has_its_type_and_payload(make_recorder):
    sink = Collector()
    recorder = make_recorder(sink)
    session = recorder.session("s")
    session.message(role="user", content="hi", usage={"in": 1}, model="m")
    session.delta(role="assistant", content="h", message_id="m1")
    session.model_failed(error="timeout", model="m")
    session.tool_call(call_id="c", name="find")
    session.tool_result(call_id="c")
    session.tool_result(call_id="c", name="find", error="gone")
    session.record(type="refund.issued", schema="acme.v1", payload={"cents": 1})
    recorder.flush()
    assert [(span["name"], span["output_preview"]) for span in sink.spans()] == [
        ("message.completed", '{"role":"user","content":"hi","model":"m","usage":{"in":1}}'),
        ("message.delta", '{"role":"assistant","content":"h","message_id":"m1"}'),
        ("model.failed", '{"error":"timeout","model":"m"}'),
        ("tool.called", '{"call_id":"c","name":"find","arguments":null}'),
        ("tool.completed", '{"call_id":"c","result":null}'),
        ("tool.failed", '{"call_id":"c","name":"find","error":"gone"}'),
        ("refund.issued", '{"cents":1}'),
    ]


def test_sessions_share_one_operation_for_each_customer(make_recorder):
    sink = Collector()
    recorder = make_recorder(sink)
    a, b, c = (
        recorder.session(name, customer_account_id=customer).message(role="user")
        for name, customer in [("a", "acme"), ("b", "acme"), ("c", None)]
    )
    recorder.flush()
    assert a.trace_id != b.trace_id
    assert a.operation_id == b.operation_id != c.operation_id
    assert uuid.UUID(a.event_id).version == 4
    assert {batch[:2] for batch in sink.batches} == {
        (a.operation_id, "acme"),
        (c.operation_id, None),
    }


def test_work_that_runs_twice_gives_the_same_bytes(make_recorder):
    sinks = [Collector(), Collector()]
    for sink in sinks:
        with make_recorder(sink) as recorder:
            session = recorder.session("s", operation_id="task-1")
            session.message(role="user", event_id="e", occurred_at="2026-01-31T09:30:00+01:00")
    assert sinks[0].batches == sinks[1].batches != []


def test_threads_sharing_a_session_get_one_order(make_recorder, make_spool):
    recorder = make_recorder(Collector(), make_spool())
    session = recorder.session("s")
    with ThreadPoolExecutor(8) as pool:
        events = list(pool.map(lambda at: session.message(role="user", content=at), range(800)))
    events.sort(key=lambda event: event.sequence)
    assert [event.sequence for event in events] == list(range(1, 801))
    times = [event.occurred_at for event in events]
    assert times == sorted(set(times))
    assert recorder.close() == FlushResult(800, 0, 0, 0)


def test_a_refused_event_leaves_no_gap_and_its_neighbours_arrive(make_recorder):
    recorder = make_recorder(Collector())
    session = recorder.session("s")
    for _ in range(98):
        session.message(role="user", content="fine")
    with raises("REPLAY_EVENT_INVALID", reason="payload_unicode", path="/payload/content"):
        session.message(role="user", content="cut \ud83d")
    assert session.message(role="user").sequence == 99
    assert recorder.flush() == FlushResult(99, 0, 0, 0)
    assert recorder.stats().refused == 1


def test_an_event_is_as_it_was_when_recorded(make_recorder):
    sink, messages = Collector(), ["first"]
    with make_recorder(sink) as recorder:
        recorder.session("s").record(type="t", schema="s", payload=messages)
        messages.append("second")
    assert sink.events() == [("t", ["first"])]


def test_no_body_is_kept_unless_asked_for():
    sink = Collector()
    with Recorder(sink, spool=memory_spool()) as recorder:
        recorder.session("s").message(role="user", content="private")
    assert [span["content_capture"] for span in sink.spans()] == ["DISABLED"]
    assert "private" not in json.dumps(sink.batches)


def test_a_body_that_redact_cannot_handle_is_dropped(make_recorder, errors):
    def redact(payload, context):
        if payload["role"] == "tool":
            raise ValueError(payload["content"])
        return context._asdict()

    sink = Collector()
    with make_recorder(sink, content_capture="REDACTED", redact=redact) as recorder:
        for role in ("user", "tool"):
            recorder.session("s").message(role=role, content="private")
    kept = {"session_id": "s", "type": "message.completed", "schema": "ai.chat.v1"}
    assert [payload for _, payload in sink.events()] == [kept, None]
    assert [span["content_capture"] for span in sink.spans()] == ["REDACTED", "DISABLED"]
    assert [error.code for error in errors] == ["REDACT_FAILED"]
    assert "private" not in str(errors[0])
    assert errors[0].__context__ is None


def test_bad_settings_are_refused(make_recorder):
    with_own_pool = Script(ACK).client(AsyncNexusClient, http_client=httpx2.AsyncClient())
    for client, options in [
        (Collector(), {"content_capture": "REDACTED"}),
        (Collector(), {"content_capture": "full"}),
        (Collector(), {"spool": "nexus.db"}),
        (None, {}),
        (with_own_pool, {}),
    ]:
        with raises("CONFIG_INVALID"):
            make_recorder(client, **options)


def test_closed_recorders_share_nothing_and_leave_no_thread(make_recorder):
    before = set(threading.enumerate())
    script = Script(ACK)
    first = make_recorder(script.client())
    session = first.session("s")
    session.message(role="user")
    assert first.close() == FlushResult(1, 0, 0, 0)
    second = make_recorder(script.client())
    second.enqueue("op", item("a"))
    assert second.close() == second.close() == second.flush() == FlushResult(1, 0, 0, 0)
    with raises("RECORDER_CLOSED"):
        session.message(role="user")
    eventually(lambda: set(threading.enumerate()) <= before)


def test_the_event_loop_runs_while_a_flush_waits():
    script = Script({"ack": True, "delay_ms": 200})

    async def main():
        async with Recorder(script.client(AsyncNexusClient), spool=memory_spool()) as recorder:
            recorder.session("s").message(role="user")
            flush = asyncio.create_task(recorder.aflush())
            await asyncio.sleep(0)
            assert not flush.done()
            assert await flush == FlushResult(1, 0, 0, 0)

    asyncio.run(main())


def test_trouble_is_logged_once_when_nobody_listens(make_recorder, caplog):
    recorder = make_recorder(Script({"status": 503, "times": 2}, ACK).client(), on_error=None)
    recorder.session("s").message(role="user")
    with caplog.at_level(logging.WARNING, "nexus_instrumentation"):
        assert recorder.flush().accepted == 1
    assert caplog.messages == ["nexus: HTTP_ERROR: the server answered 503"]


def test_a_signal_handler_that_interrupts_a_record_gets_an_error_and_no_deadlock(make_recorder):
    spool = memory_spool()
    recorder = make_recorder(Collector(), spool)
    spool.append = lambda *row: signal.raise_signal(signal.SIGUSR1)
    previous = signal.signal(signal.SIGUSR1, lambda *_: recorder.close())
    try:
        with raises("SPOOL_UNAVAILABLE") as caught:
            recorder.session("s").message(role="user")
    finally:
        signal.signal(signal.SIGUSR1, previous)
    assert "signal handler" in str(caught.value)


@pytest.mark.parametrize("threads_can_start", [True, False])
def test_a_script_that_never_closes_delivers_and_exits(threads_can_start):
    script = Script(ACK)
    code = """
        import sys, threading
        from nexus_instrumentation import *
        def refuse(thread):
            raise RuntimeError("can't create new thread at interpreter shutdown")
        if sys.argv[3] == "False":
            threading.Thread.start = refuse
        client = NexusClient(base_url=sys.argv[1], api_key=sys.argv[2])
        Recorder(client, spool=memory_spool()).session("s").message(role="user")
    """
    run_python(code, script.url, KEY, threads_can_start)
    assert len(script.spans()) == 1
