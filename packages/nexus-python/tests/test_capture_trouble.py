"""No state of the recorder fails a model call or a tool, or holds one up for long."""

import asyncio
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest
from providers import ASK, CALL, LOCAL, WHOLE_CALL, answering, completion
from support import eventually, query, run_python

from nexus_instrumentation import Recorder, memory_spool, open_spool
from nexus_instrumentation._intake import conversations, intake, write_queue
from nexus_instrumentation._spool.file import SpoolFile
from nexus_instrumentation.capture import (
    capture_async_http_client,
    capture_http_client,
    wrap_openai,
)
from nexus_instrumentation.testing import InMemorySender

REQUEST = {"model": "m", "messages": [ASK]}
PROVIDER = answering(completion(content="Oslo."))


def ask_with_tap(session, on_error):
    tap = capture_http_client(session, on_error=on_error, transport=PROVIDER)
    return openai.OpenAI(api_key="k", base_url=LOCAL, http_client=tap).chat.completions.create(
        **REQUEST
    )


def ask_with_async_tap(session, on_error):
    tap = capture_async_http_client(session, on_error=on_error, transport=PROVIDER)
    client = openai.AsyncOpenAI(api_key="k", base_url=LOCAL, http_client=tap)
    return asyncio.run(client.chat.completions.create(**REQUEST))


def ask_with_wrapper(session, on_error):
    client = openai.OpenAI(
        api_key="k", base_url=LOCAL, http_client=httpx2.Client(transport=PROVIDER)
    )
    wrapped = wrap_openai(client, session, on_error=on_error)
    return wrapped.chat.completions.create(**REQUEST)


every_way = pytest.mark.parametrize("ask", [ask_with_tap, ask_with_async_tap, ask_with_wrapper])


@pytest.fixture
def locked(path, errors, monkeypatch):
    """A recorder whose spool takes nothing until `release`, which gives the events that follow."""
    monkeypatch.setattr(write_queue, "_PATIENCE_S", 0.01)
    spool, sender, gate = open_spool(path), InMemorySender(), threading.Event()
    append = spool.append
    spool.append = lambda *row: gate.wait() and append(*row)
    with Recorder(sender, spool=spool, content_capture="FULL", on_error=errors.append) as it:

        def release():
            gate.set()
            it.flush()
            return sorted(sender.events(), key=lambda event: event.sequence)

        yield it, release
        gate.set()


@every_way
@pytest.mark.parametrize("code", ["SPOOL_FULL", "RECORDER_CLOSED", "SPOOL_UNAVAILABLE"])
def test_a_recorder_that_takes_nothing(ask, code, make_spool, errors):
    spool = make_spool(max_bytes=100)
    recorder = Recorder(InMemorySender(), spool=spool, on_error=errors.append)
    session = recorder.session("s")
    if code == "RECORDER_CLOSED":
        recorder.close()
    elif code == "SPOOL_UNAVAILABLE":
        spool.append = lambda *row: 1 / 0
    assert ask(session, errors.append).choices[0].message.content == "Oslo."
    assert session.tool(lambda: 7, name="count") == 7
    recorder.close()
    assert [error.code for error in errors] == [code] * 6
    assert (recorder.stats().refused, recorder.close().dropped) == (6, 6)


@every_way
def test_a_locked_spool_gets_the_events_later_in_order_and_with_their_times(ask, locked, errors):
    recorder, release = locked
    session = recorder.session("s")
    ask(session, errors.append)
    session.tool(lambda: 7, name="count")
    own = threading.Thread(target=lambda: session.record(type="own", schema="own.v1"))
    own.start()
    before_release = session._scope.trace.intake.clock.timestamp()
    release()
    own.join()
    events = release()
    assert [event.type for event in events] == [*WHOLE_CALL, "tool.called", "tool.completed", "own"]
    assert max(event.occurred_at for event in events[:-1]) < before_release
    assert errors == []


def test_what_waits_for_a_stuck_spool_is_bounded_and_the_rest_counts_as_dropped(
    locked, errors, monkeypatch
):
    monkeypatch.setattr(write_queue, "_MAX_BYTES", 4000)
    monkeypatch.setattr(write_queue, "_STUCK_S", 0)
    recorder, release = locked
    for _ in range(3):
        ask_with_tap(recorder.session("s"), errors.append)
    assert [error.code for error in errors] == ["SPOOL_UNAVAILABLE"] * 8
    assert (len(release()), recorder.flush().dropped) == (4, 8)


@pytest.mark.parametrize("kind", ["tasks", "threads"])
def test_a_burst_past_the_limit_waits_for_room(kind, path, make_recorder, errors, monkeypatch):
    monkeypatch.setattr(write_queue, "_MAX_BYTES", 10_000)
    recorder = make_recorder(InMemorySender(), open_spool(path))
    sessions = [recorder.session(n) for n in range(30)]

    async def ask(session):
        tap = capture_async_http_client(session, on_error=errors.append, transport=PROVIDER)
        await tap.post(f"{LOCAL}/chat/completions", json=REQUEST | {"tools": ["t" * 5000]})

    async def main():
        await asyncio.gather(*map(ask, sessions))

    if kind == "tasks":
        asyncio.run(main())
    else:
        with ThreadPoolExecutor(30) as pool:
            list(pool.map(lambda session: ask_with_tap(session, errors.append), sessions))
    result = recorder.close()
    assert (result.accepted, result.dropped, errors) == (120, 0, [])


@pytest.mark.parametrize("how", ["async", "async stream", "async tool", "stream", "tool"])
def test_what_the_caller_was_given_survives_a_kill(how, path):
    program = """
        import asyncio, os, sys, threading, time, httpx2
        from nexus_instrumentation import Recorder, open_spool
        from nexus_instrumentation._intake import write_queue
        from nexus_instrumentation.capture import capture_async_http_client, capture_http_client

        class Down:
            def send_batch(self, batch):
                threading.Event().wait()

        write_queue._PATIENCE_S = 60
        how, spool = sys.argv[2], open_spool(sys.argv[1])
        append = spool.append
        spool.append = lambda *row: (time.sleep(0.02), append(*row))
        session = Recorder(Down(), spool=spool, content_capture="FULL").session("s")
        reply = '{"choices":[{"message":{"role":"assistant"},"delta":{"content":"Oslo."}}]}'
        text = f"data: {reply}\\n\\ndata: [DONE]\\n\\n" if "stream" in how else reply
        body = {"messages": [], "stream": "stream" in how}
        call = {"method": "POST", "url": "http://127.0.0.1:9/chat/completions", "json": body}
        answer = lambda _: httpx2.Response(200, stream=httpx2.ByteStream(text.encode()))
        options = {"transport": httpx2.MockTransport(answer)}

        async def main():
            tap = capture_async_http_client(session, **options)
            if "tool" in how:
                await session.tool(lambda: asyncio.sleep(0), name="wait")
            elif "stream" in how:
                async with tap.stream(**call) as response:
                    await anext(response.aiter_bytes())
                    os.kill(os.getpid(), 9)
            else:
                await tap.request(**call)
            os.kill(os.getpid(), 9)

        if "async" in how:
            asyncio.run(main())
        elif how == "stream":
            with capture_http_client(session, **options).stream(**call) as response:
                next(response.iter_bytes())
                os.kill(os.getpid(), 9)
        session.tool(list, name="list")
        os.kill(os.getpid(), 9)
    """
    run_python(program, path, how, status=-9)
    last = json.loads(query(path, "SELECT item FROM events ORDER BY id")[-1][0])
    assert last["span"]["name"] == ("tool.completed" if "tool" in how else "model.completed")


def test_the_loop_runs_while_a_caller_awaits_the_spool(locked, monkeypatch):
    monkeypatch.setattr(write_queue, "_PATIENCE_S", 60)
    recorder, release = locked
    tap = capture_async_http_client(recorder.session("s"), transport=PROVIDER)

    async def main():
        task = asyncio.create_task(tap.post(f"{LOCAL}/chat/completions", json=REQUEST))
        for _ in range(20):
            await asyncio.sleep(0)
        assert not task.done()
        release()
        await task

    asyncio.run(main())
    assert [event.type for event in release()] == WHOLE_CALL


@pytest.mark.parametrize("outlasts_close", [False, True])
def test_events_outwait_another_processs_lock(
    outlasts_close, path, make_recorder, errors, monkeypatch
):
    monkeypatch.setattr(write_queue, "_PATIENCE_S", 0.01)
    monkeypatch.setattr(SpoolFile.use, "__defaults__", (0,))
    spool, tries = open_spool(path), []
    append = spool.append
    spool.append = lambda *row: (tries.append(row), append(*row))
    recorder = make_recorder(InMemorySender(), spool, on_error=lambda error: None)
    sibling = sqlite3.connect(path, isolation_level=None)
    sibling.execute("BEGIN IMMEDIATE")
    ask_with_tap(recorder.session("s"), errors.append)
    eventually(lambda: len(tries) > 2)
    if not outlasts_close:
        sibling.execute("COMMIT")
    result = recorder.close(timeout_ms=0 if outlasts_close else 20_000)
    sibling.close()
    expected = (0, 4, 4) if outlasts_close else (4, 0, 0)
    assert (result.accepted, result.dropped, len(errors)) == expected


def test_many_long_conversations_fit_and_each_turn_sends_only_what_is_new(recorder, monkeypatch):
    # The share of the limit that each of 2,000 agents has.
    monkeypatch.setattr(conversations, "MAX_CONVERSATIONS_BYTES", 5 * 2**26 // 2000)
    asks = completion("tool_calls", tool_calls=[CALL])
    chats = [[{"role": "user", "content": f"{n} " * 100_000}] for n in range(5)]
    for _ in range(3):
        for n, messages in enumerate(chats):
            session = recorder.session(n)
            tap = capture_http_client(session, transport=answering(asks))
            reply = tap.post(f"{LOCAL}/chat/completions", json={"messages": messages}).json()
            session.tool(lambda: "OSL", name="find", call_id="c1")
            result = {"role": "tool", "tool_call_id": "c1", "content": "OSL"}
            messages += [reply["choices"][0]["message"], result]
    events = recorder.events()
    sizes = [len(e.span["output_preview"]) for e in events if e.type == "model.requested"]
    assert max(sizes[5:]) < 1000
    assert [event.type for event in events].count("tool.completed") == 15


def test_nothing_earlier_is_referred_to_once_rejections_are_too_many_to_list(recorder, monkeypatch):
    monkeypatch.setattr(intake, "_MAX_REJECTED", 1)
    tap = capture_http_client(recorder.session("s"), transport=PROVIDER)
    for key in "abc":
        tap.post(f"{LOCAL}/chat/completions", json=REQUEST | {"tools": ["t" * 300]})
        recorder._intake.note_rejection(key)
    bodies = [event.payload for event in recorder.events() if event.type == "model.requested"]
    assert ["refs" in body for body in bodies] == [False, True, False]


def test_nothing_refers_to_a_request_that_the_spool_refused(errors):
    spool, sender = memory_spool(), InMemorySender()
    append, request = spool.append, REQUEST | {"tools": ["t" * 300]}
    with Recorder(sender, spool=spool, content_capture="FULL") as recorder:
        tap = capture_http_client(recorder.session("s"), on_error=errors.append, transport=PROVIDER)
        for spool.append in (lambda *row: 1 / 0, append, append):
            tap.post("https://provider.test/chat/completions", json=request)
    events = sorted(sender.events(), key=lambda event: event.sequence)
    first, second = (event.payload for event in events if event.type == "model.requested")
    assert (first["body"], second["body"]["tools"]) == (request, [])


def test_the_oldest_conversation_is_forgotten_first(recorder, monkeypatch):
    monkeypatch.setattr(conversations, "MAX_CONVERSATIONS_BYTES", 16_000)
    tap = capture_http_client(lambda request: recorder.session(request["user"]), transport=PROVIDER)
    for user in "abacab":
        request = REQUEST | {"user": user, "tools": ["t" * 300]}
        tap.post("https://provider.test/chat/completions", json=request)
    bodies = [event.payload for event in recorder.events() if event.type == "model.requested"]
    assert ["refs" in body for body in bodies] == [False, False, True, False, True, False]


def test_no_chain_of_references_is_an_hour_long(recorder, monkeypatch):
    tap = capture_http_client(recorder.session("s"), transport=PROVIDER)
    for minutes in (0, 40, 61, 62):
        monkeypatch.setattr("time.time", lambda minutes=minutes: minutes * 60.0)
        tap.post("https://provider.test/chat/completions", json=REQUEST | {"tools": ["t" * 300]})
    bodies = [event.payload for event in recorder.events() if event.type == "model.requested"]
    assert ["refs" in body for body in bodies] == [False, True, False, True]
