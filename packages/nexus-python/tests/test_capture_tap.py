"""The real provider clients, over real connections, get the same with the tap as without it."""

import asyncio
import contextlib
import gc
import gzip
import http.server
import inspect
import json
import pickle
import threading

import anthropic
import httpx2
import openai
import pytest
from providers import (
    ASK,
    CHAT_CHUNKS,
    MESSAGE,
    MESSAGE_EVENTS,
    WHOLE_CALL,
    ai_of,
    completion,
    sse,
    types_in,
)
from support import Script

from nexus_instrumentation.capture import capture_async_http_client, capture_http_client

pytestmark = pytest.mark.usefixtures("fault_server")

KEY = "provider-key-1234"
REQUEST = {"model": "m", "max_tokens": 9, "messages": [ASK]}
CLIENTS = [openai.OpenAI, openai.AsyncOpenAI, anthropic.Anthropic, anthropic.AsyncAnthropic]
BUSY = {"status": 503, "headers": {"retry-after-ms": "1"}, "json": {"error": {"message": "busy"}}}


def scenario(name, is_openai):
    """The provider's steps, whether to stream, and how each attempt must be recorded as ending."""
    whole = completion("tool_calls", content="Looking.") if is_openai else {"json": MESSAGE}
    frames = CHAT_CHUNKS if is_openai else MESSAGE_EVENTS
    stream = sse(frames)
    stream["chunks"] += ["data: [DONE]\n\n"] * is_openai
    error_frame = {"type": "error", "error": {"message": "overloaded"}}
    refusal = {"status": 401, "json": {"error": {"message": f"bad key {KEY}"}}}
    zipped = {"body": "".join(stream["chunks"]), "headers": stream["headers"], "gzip": True}
    return {
        "whole": ([whole], False, ["tool_calls"]),
        "compressed": ([whole | {"gzip": True}], False, ["tool_calls"]),
        "stream": ([stream], True, ["tool_calls"]),
        "compressed stream": ([zipped], True, ["tool_calls"]),
        "retried": ([BUSY, whole], False, ["busy", "tool_calls"]),
        "retried stream": ([BUSY, stream], True, ["busy", "tool_calls"]),
        "refused": ([refusal], True, ["bad key [masked]"]),
        "error frame": ([sse([*frames[:2], error_frame])], True, ["overloaded"]),
        "reset": ([{"drop": "reset"}], False, ["ConnectionError"] * 2),
        "cut": ([sse(frames[:2], end="cut")], True, ["ConnectionError"]),
    }[name]


async def settled(value):
    return await value if inspect.isawaitable(value) else value


@contextlib.asynccontextmanager
async def connected(kind, url, session=None, errors=None, **options):
    tap = capture_async_http_client if "Async" in kind.__name__ else capture_http_client
    http_client = session and tap(session, on_error=errors.append)
    client = kind(
        base_url=url, api_key=KEY, http_client=http_client, **{"max_retries": 1} | options
    )
    try:
        yield client.chat.completions if "OpenAI" in kind.__name__ else client.messages
    finally:
        await settled(client.close())


async def next_of(stream):
    return await anext(stream, None) if hasattr(stream, "__anext__") else next(stream, None)


class Catching:
    """Equal to that of another error if a handler for the other's class would catch this one."""

    def __init__(self, error):
        self.error = error

    def __eq__(self, other):
        ours, theirs = type(self.error), type(other.error)
        # Each HTTP package has its own httpcore, whose errors are only ever a cause.
        if theirs.__module__.startswith("httpcore"):
            return ours.__name__ == theirs.__name__
        return issubclass(ours, theirs)


async def outcome(kind, steps, streams, *tap):
    script, got = Script(*steps), []
    async with connected(kind, script.url, *tap) as api:
        try:
            reply = await settled(api.create(**REQUEST, stream=streams))
            got += [] if streams else [reply.to_dict()]
            while streams and (chunk := await next_of(reply)):
                got.append(chunk.to_dict())
        except Exception as error:
            message = str(error).replace(httpx2.URL(script.url).path, "")
            got.append((Catching(error), message, Catching(error.__cause__)))
    requests = script.seen()["requests"]
    return got, [(each["target"], each["body"], each["headers"]) for each in requests]


def endings(recorder):
    found = []
    for event in recorder.events():
        if event.type == "model.completed":
            found.append(ai_of(event)["finish"])
        elif event.type == "model.failed":
            error = event.payload["error"]
            found.append(error["message" if error["name"] == "ProviderError" else "name"])
    return found


@pytest.mark.parametrize("kind", CLIENTS)
@pytest.mark.parametrize(
    "name",
    [
        "whole",
        "compressed",
        "stream",
        "compressed stream",
        "retried",
        "retried stream",
        "refused",
        "error frame",
        "reset",
        "cut",
    ],
)
def test_the_caller_and_the_provider_get_the_same(kind, name, recorder, errors):
    steps, streams, expected = scenario(name, "OpenAI" in kind.__name__)
    plain = asyncio.run(outcome(kind, steps, streams))
    assert asyncio.run(outcome(kind, steps, streams, recorder.session("s"), errors)) == plain
    assert endings(recorder) == expected
    assert errors == []

    events = recorder.events()
    assert [event.payload for event in events].count(ASK) == 1
    assert types_in(recorder).count("model.requested") == len(expected)
    assert events[1].payload["body"] == json.loads(plain[1][0][1])
    assert ("first_token_ms" in ai_of(events[-1])) >= (streams and "tool_calls" in expected)


@pytest.mark.parametrize("kind", CLIENTS)
@pytest.mark.parametrize("how", ["close", "drop", "timeout"])
def test_a_stream_that_stalls(kind, how, recorder, errors):
    frames = CHAT_CHUNKS[:2] if "OpenAI" in kind.__name__ else MESSAGE_EVENTS[:7]
    script = Script(sse(frames, end="stall"))

    async def main():
        async with connected(kind, script.url, recorder.session("s"), errors) as api:
            timeout = (60, 1 if how == "timeout" else 60, 60, 60)
            stream = await settled(api.create(**REQUEST, stream=True, timeout=timeout))
            for _ in frames:
                await next_of(stream)
            response = stream.response
            if how == "close":
                await settled(stream.close())
            elif how == "timeout":
                with pytest.raises(check=lambda error: "Timeout" in type(error).__name__):
                    await next_of(stream)
            del stream
            for _ in range(50):
                if not response.is_closed:
                    gc.collect(1 if _ % 10 else 2)
                await asyncio.sleep(0)
            assert response.is_closed

    asyncio.run(main())
    assert endings(recorder) == ["ConnectionError" if how == "timeout" else "abandoned"]
    partial = recorder.events()[-2]
    assert (partial.type, "Look" in json.dumps(partial.payload)) == ("message.delta", True)


def test_a_call_that_is_cancelled_before_its_reply_is_abandoned(recorder, errors):
    script = Script({"drop": "stall"})

    async def main():
        async with connected(openai.AsyncOpenAI, script.url, recorder.session("s"), errors) as api:
            task = asyncio.create_task(api.create(**REQUEST))
            while not script.seen()["attempts"]:
                await asyncio.sleep(0.01)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task

    asyncio.run(main())
    assert endings(recorder) == ["abandoned"]


def test_an_error_whose_body_stalls_does_not_hold_up_its_close(recorder):
    script = Script({"status": 503, "chunks": ["try later"], "end": "stall"})
    with (
        capture_http_client(recorder.session("s")) as client,
        client.stream("POST", f"{script.url}/chat/completions", json=REQUEST),
    ):
        pass
    assert endings(recorder) == ["try later"]


@pytest.mark.parametrize("read", ["iter_raw", "iter_lines", "read"])
def test_every_way_of_reading_is_seen_and_leaves_a_plain_response(recorder, read):
    url = f"{Script(completion(content='Oslo.')).url}/chat/completions"
    with (
        capture_http_client(recorder.session("s")) as client,
        client.stream("POST", url, json=REQUEST) as response,
    ):
        assert list(getattr(response, read)())
    assert types_in(recorder) == WHOLE_CALL
    assert pickle.loads(pickle.dumps(response)).status_code == 200


@pytest.mark.parametrize("streams", [False, True])
def test_a_compressed_reply_that_is_read_raw_is_recorded_whole(recorder, streams):
    steps, _, _ = scenario("compressed stream" if streams else "compressed", is_openai=True)
    with (
        capture_http_client(recorder.session("s")) as client,
        client.stream("POST", f"{Script(*steps).url}/chat/completions", json=REQUEST) as response,
    ):
        assert b"Look" in gzip.decompress(b"".join(response.iter_raw()))
    assert endings(recorder) == ["tool_calls"]
    assert recorder.events()[2].payload["content"] == "Looking."


def test_the_providers_defaults_stand_unless_an_option_is_given():
    with capture_http_client() as client, capture_http_client(timeout=7) as own:
        for provider in (openai, anthropic):
            with provider.DefaultHttpxClient() as theirs:
                assert client.timeout.as_dict() == theirs.timeout.as_dict()
                assert client.follow_redirects == theirs.follow_redirects
        assert openai.OpenAI(api_key=KEY, http_client=own).timeout.read == 7


@pytest.mark.parametrize("by", ["variable", "option"])
def test_a_proxy_is_used_and_the_call_is_recorded(recorder, monkeypatch, by):
    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send_error(502, explain="the proxy answered")

    url = f"{Script({}).url}/chat/completions"
    with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        proxy = f"http://127.0.0.1:{server.server_port}"
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy if by == "variable" else "")
        options = {"proxy": proxy} if by == "option" else {}
        with capture_http_client(recorder.session("s"), **options) as tap:
            tap.post(url, json=REQUEST)
    assert "the proxy answered" in endings(recorder)[0]
