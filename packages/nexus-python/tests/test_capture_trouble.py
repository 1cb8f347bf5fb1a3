"""No state of the recorder fails a model call or a tool, or holds one up."""

import asyncio
import threading

import httpx2
import openai
import pytest
from providers import ASK, WHOLE_CALL, answering, completion

from nexus_instrumentation import Recorder, memory_spool, open_spool
from nexus_instrumentation._recorder import backlog, conversations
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
    return openai.OpenAI(api_key="k", http_client=tap).chat.completions.create(**REQUEST)


def ask_with_async_tap(session, on_error):
    tap = capture_async_http_client(session, on_error=on_error, transport=PROVIDER)
    client = openai.AsyncOpenAI(api_key="k", http_client=tap)
    return asyncio.run(client.chat.completions.create(**REQUEST))


def ask_with_wrapper(session, on_error):
    client = openai.OpenAI(api_key="k", http_client=httpx2.Client(transport=PROVIDER))
    wrapped = wrap_openai(client, session, on_error=on_error, requests=True)
    return wrapped.chat.completions.create(**REQUEST)


every_way = pytest.mark.parametrize("ask", [ask_with_tap, ask_with_async_tap, ask_with_wrapper])


@pytest.fixture
def locked(path, errors):
    """A recorder whose spool takes nothing until `release`, which gives the events that follow."""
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
    assert recorder.stats().refused == 6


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


def test_what_waits_for_a_locked_spool_is_bounded(locked, errors, monkeypatch):
    monkeypatch.setattr(backlog, "_MAX_BYTES", 5000)
    recorder, release = locked
    session = recorder.session("s")
    for _ in range(3):
        ask_with_tap(session, errors.append)
    assert [error.code for error in errors] == ["SPOOL_UNAVAILABLE"] * 3
    assert len(release()) == 6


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
    monkeypatch.setattr(conversations, "MAX_MEMORY_BYTES", 20_000)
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
