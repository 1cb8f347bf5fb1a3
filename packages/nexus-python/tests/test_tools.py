"""What the `session` vectors cannot say: coroutines, the decorator and Python's own values."""

import asyncio
import dataclasses
import datetime
import email.message
import inspect
import json
import time
from contextlib import nullcontext

import httpx2
import pydantic
import pytest
from providers import ai_of
from support import raises

from nexus_instrumentation import capture_tool, current_call_id, to_json_value, use_session
from nexus_instrumentation.capture import capture_http_client


def outcomes(recorder):
    return [(event.type, event.payload["call_id"]) for event in recorder.events()]


def test_parallel_tools_each_get_their_own_outcome_and_time(recorder, monkeypatch):
    session, now = recorder.session("s"), [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    async def slow():
        await asyncio.sleep(0)
        now[0] += 1.1
        return current_call_id()

    async def broken():
        raise KeyError("no such bag")

    async def main():
        runs = [session.tool(fn, name=fn.__name__, call_id=fn.__name__) for fn in (slow, broken)]
        return await asyncio.gather(*runs, return_exceptions=True)

    result, error = asyncio.run(main())
    assert (result, type(error), current_call_id()) == ("slow", KeyError, None)
    ended = [(event.type, ai_of(event)["duration_ms"]) for event in recorder.events()[2:]]
    assert ended == [("tool.failed", 0), ("tool.completed", 1100)]


def test_a_cancelled_tool_has_failed(recorder):
    async def main():
        run = recorder.session("s").tool(asyncio.Event().wait, name="wait")
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(run, 0.01)

    asyncio.run(main())
    assert recorder.events()[-1].payload["error"]["name"] == "CancelledError"


def test_a_result_that_cannot_be_read_is_still_returned(recorder, errors):
    class Hostile:
        def model_dump(self, **options):
            raise RuntimeError("a private remark")

    result = Hostile()
    assert recorder.session("s").tool(lambda: result, name="t") is result
    assert recorder.events()[-1].payload["result"] == {"nexus.omitted": {"reason": "payload_type"}}
    assert ["private" in str(error) for error in errors] == [False]


def test_the_decorator_joins_the_models_call_despite_defaults_and_a_context(recorder):
    @capture_tool(name="find")
    def find_bag(context, tag: str, weight: float = 0, fast: bool = False):
        return current_call_id()

    with use_session(recorder.session("s")) as session:
        session.tool_call(call_id="other", name="find", arguments={"tag": "X2"})
        session.tool_call(call_id="loose", name="find", arguments={"tag": "X1"})
        session.tool_call(call_id="close", name="find", arguments='{"weight": 9, "tag": "X1"}')
        got = [find_bag(object(), "X1", weight, fast=False) for weight in (9.0, 0)]
    assert got == ["close", "loose"]
    assert outcomes(recorder)[3:] == [("tool.completed", "close"), ("tool.completed", "loose")]


def test_the_decorator_records_a_call_of_its_own_without_what_is_ignored(recorder):
    class Desk:
        @capture_tool(ignore=["login"])
        async def find(self, login, tag, **filters):
            """Finds a bag."""
            return tag

    assert asyncio.run(Desk().find("secret", "X0")) == "X0"
    with use_session(recorder.session("s")):
        asyncio.run(Desk().find("secret", "X1", colour="red"))
    called, completed = (event.payload for event in recorder.events())
    assert (called["name"], called["arguments"]) == ("find", {"tag": "X1", "colour": "red"})
    assert completed["result"] == "X1"
    assert inspect.iscoroutinefunction(Desk.find)
    assert (Desk.find.__doc__, *inspect.signature(Desk().find).parameters) == (
        "Finds a bag.",
        "login",
        "tag",
        "filters",
    )


def test_the_decorator_leaves_out_a_frameworks_context(recorder):
    RunContextWrapper = dataclasses.make_dataclass("RunContextWrapper", ["deps"])
    RunnableConfig = dict

    @capture_tool
    def find(ctx, config: "RunnableConfig", context: str):
        pass

    with use_session(recorder.session("s")):
        find(RunContextWrapper("secret"), {"configurable": "secret"}, "lost in Oslo")
    assert recorder.events()[0].payload["arguments"] == {"context": "lost in Oslo"}


@pytest.mark.parametrize(("second", "is_linked"), [("X2", True), ("X1", False)])
def test_the_decorator_links_only_a_call_that_fits_alone(second, is_linked, recorder):
    find = capture_tool(name="find")(lambda tag: tag)
    with use_session(recorder.session("s")) as session:
        spans = [
            session.tool_call(call_id=call_id, name="find", arguments={"tag": tag}).span_id
            for call_id, tag in [("a", "X1"), ("b", second)]
        ]
        find("X1"), find(second)
    assert outcomes(recorder)[2:] == [("tool.completed", "a"), ("tool.completed", "b")]
    links = [ai_of(event).get("answers") for event in recorder.events()[2:]]
    assert links == (spans if is_linked else [None, None])


@pytest.mark.parametrize("ending", ["returns", "raises", "is left"])
@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("is_decorated", [False, True])
def test_a_generator_is_recorded_at_its_end(ending, is_async, is_decorated, recorder, monkeypatch):
    session, now, got = recorder.session("s"), [1.0], []
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    def count():
        yield current_call_id()
        now[0] += 2
        yield "last"
        if ending == "raises":
            raise KeyError("lost")

    async def count_async():
        for item in count():
            yield item

    function = count_async if is_async else count
    decorated = capture_tool(name="count")(function)
    assert (inspect.isasyncgenfunction if is_async else inspect.isgeneratorfunction)(decorated)

    async def main():
        steps = decorated() if is_decorated else session.tool(function, name="count")
        for _ in range(2):
            got.extend([await anext(steps) if is_async else next(steps), current_call_id()])
        assert len(recorder.events()) == 1
        if ending == "is left":
            return await steps.aclose() if is_async else steps.close()
        return await anext(steps, None) if is_async else next(steps, None)

    session.tool_call(call_id="c", name="count")
    with use_session(session), pytest.raises(KeyError) if ending == "raises" else nullcontext():
        asyncio.run(main())
    assert got == ["c", None, "last", None]
    _, ended = recorder.events()
    assert ended.type == ("tool.failed" if ending == "raises" else "tool.completed")
    assert ended.payload.get("result") == (None if ending == "raises" else "last")
    assert ai_of(ended).get("outcome") == ("unknown" if ending == "is left" else None)
    assert ai_of(ended)["duration_ms"] == 2000


def test_a_generator_keeps_what_it_is_sent_and_what_it_returns(recorder):
    def echo():
        return (yield)

    steps = recorder.session("s").tool(echo, name="echo")
    next(steps)
    with pytest.raises(StopIteration, match="hello"):
        steps.send("hello")
    assert recorder.events()[-1].payload["result"] == "hello"


@pytest.mark.parametrize("stream", [lambda: (n for n in "ab"), lambda: iter("ab")])
def test_a_stream_that_nobody_reads_has_an_unknown_outcome(stream, recorder):
    recorder.session("s").tool(stream, name="t")
    recorder.close()
    assert [ai_of(event).get("outcome") for event in recorder.events()] == [None, "unknown"]


class Bag(pydantic.BaseModel):
    seen_at: datetime.datetime = pydantic.Field(serialization_alias="seenAt")


NOON = datetime.datetime(2026, 1, 2, 12, tzinfo=datetime.timezone.utc)


@pytest.mark.parametrize(
    ("value", "sent", "differs"),
    [
        ({"late": True}, "{'late': True}", False),
        (None, "None", False),
        (None, "null", False),
        ({"at": NOON}, '{"at": "2026-01-02 12:00:00+00:00"}', False),
        ({"at": NOON}, '{"at":"2026-01-02T12:00:00Z"}', False),
        (Bag(seen_at=NOON), str(Bag(seen_at=NOON)), False),
        (Bag(seen_at=NOON), Bag(seen_at=NOON).model_dump_json(), False),
        ({"late": True}, "{'late': False}", True),
        (json, str(json), True),
    ],
)
def test_a_results_own_text_is_no_difference_if_it_was_kept(value, sent, differs, recorder):
    session = recorder.session("s")
    session.tool(lambda: value, name="t", call_id="c")
    messages = [{"role": "tool", "tool_call_id": "c", "content": sent}]
    transport = httpx2.MockTransport(lambda _: httpx2.Response(200, json={}))
    with capture_http_client(session, transport=transport) as http:
        http.post("http://127.0.0.1:9/chat/completions", json={"messages": messages})
    results = [e.payload["result"] for e in recorder.events() if e.type == "tool.sent"]
    assert results == ([sent] if differs else [])


def test_a_converted_result_is_no_refusal(recorder):
    recorder.session("s").tool_result(call_id="c", error=KeyError("bag"))
    assert recorder.stats().refused == 0


def test_a_models_bytes_become_base64_and_an_unknown_type_is_named_by_its_path():
    class Scan(pydantic.BaseModel):
        png: object

    assert to_json_value(Scan(png=b"\x89PNG")) == {"png": "iVBORw=="}
    with raises("REPLAY_EVENT_INVALID", path="/payload/png"):
        to_json_value(Scan(png=json))


def test_the_header_is_read_from_each_kind_of_container(recorder):
    sent = recorder.session("s").agent("billing").headers()
    message = email.message.Message()
    message["Nexus-Session"] = sent["nexus-session"]
    asgi = [(b"nexus-session", sent["nexus-session"].encode())]
    for headers in (message, asgi, httpx2.Headers(sent)):
        assert recorder.session_from_headers(headers).headers() == sent
    assert recorder.session_from_headers(asgi * 2) is None
    assert recorder.session_from_headers(httpx2.Headers(asgi * 2)) is None


def test_a_tool_that_is_running_at_close_is_abandoned_and_its_end_is_passed_over(recorder, errors):
    assert recorder.session("s").tool(lambda: recorder.close().dropped, name="t") == 0
    called, failed = recorder.events()
    assert (called.type, failed.payload["error"]["name"]) == ("tool.called", "Abandoned")
    assert (ai_of(failed)["finish"], errors) == ("abandoned", [])
