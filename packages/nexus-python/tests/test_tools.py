"""What the `session` vectors cannot say: coroutines, the decorator and Python's own values."""

import asyncio
import dataclasses
import email.message
import inspect
import json
import time

import httpx2
import pydantic
import pytest
from providers import ai_of
from support import raises

from nexus_instrumentation import capture_tool, current_call_id, to_json_value, use_session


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
