"""The recipes that need environments/frameworks. The script `test:frameworks` runs them."""

import asyncio
import functools
import gc

import httpx2
import pytest
from doc_recipes import ANSWERED, ANSWERS, ASKED, CALLED, CALLS_TOOL, FIND_BAG, outline, run_recipe
from providers import CHAT_CHUNKS, chunk, sse
from starlette.responses import StreamingResponse
from support import run_python

from nexus_instrumentation import use_session

# The frameworks' own warnings are theirs, and the samples leave their clients open.
pytestmark = [pytest.mark.usefixtures("fault_server"), pytest.mark.filterwarnings("ignore")]

TOOL_LOOP = [*ASKED, *CALLED, "tool.completed c1 timed", "model.requested", *ANSWERED]


@pytest.fixture
def run(recorder, monkeypatch):
    # No framework may report to its maker.
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    yield lambda heading, *steps: run_recipe(heading, recorder, monkeypatch, *steps)
    gc.collect()


def test_langchain(run, recorder):
    run("LangChain", ANSWERS)
    second = ["Is my flight late?", "model.requested", *ANSWERED]
    assert outline(recorder, "support-42") == ASKED + ANSWERED + second


@pytest.mark.parametrize("heading", ["LangGraph", "Pydantic AI"])
def test_a_tool_loop(heading, run, recorder):
    run(heading, CALLS_TOOL, ANSWERS)
    assert outline(recorder, "support-42") == TOOL_LOOP


def test_the_agents_sdk_with_a_tool_that_fails(run, recorder):
    def response(item):
        return {"json": {"id": "r", "model": "m", "status": "completed", "output": [item]}}

    text = {"type": "output_text", "text": "Oslo.", "annotations": []}
    said = {"type": "message", "id": "m", "role": "assistant", "content": [text]}
    called = {"type": "function_call", "call_id": "c1", **FIND_BAG}
    run("OpenAI Agents SDK", response(called), response(said))
    failed = ["tool.failed c1 timed", "model.requested", "message.completed", "model.completed"]
    assert outline(recorder, "support-42") == ["Help with luggage.", *ASKED, *CALLED, *failed]


@pytest.mark.parametrize("kind", ["async", "blocking"])
def test_a_graph_streamed_by_starlette_to_several_users(kind, run, recorder):
    graph = run("LangGraph", ANSWERS, sse([*CHAT_CHUNKS[:3], chunk("stop")]))["graph"]

    async def pieces(stream):
        async for message, _ in stream():
            yield message.content

    def blocking_pieces(stream):
        for message, _ in stream():
            yield message.content

    async def app(scope, receive, send):
        user = scope["path"][1:]
        steps, method = (
            (pieces, graph.astream) if kind == "async" else (blocking_pieces, graph.stream)
        )
        stream = functools.partial(method, {"messages": [("user", user)]}, stream_mode="messages")
        body = use_session(recorder.session(user))(steps)(stream)
        await StreamingResponse(body)(scope, receive, send)

    async def main():
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app)) as client:
            return await asyncio.gather(*(client.get(f"http://app.test/{user}") for user in "abc"))

    assert [reply.text for reply in asyncio.run(main())] == ["Looking."] * 3
    for user in "abc":
        assert outline(recorder, user) == [user, "model.requested", "Looking.", "model.completed"]


@pytest.mark.parametrize("forks", [True, False])
def test_greenlets_share_a_recorder_that_was_made_before_gevent_patched(forks, path):
    program = """
        import os, sqlite3, sys, warnings, httpx2
        from nexus_instrumentation import Recorder, open_spool, use_session
        from nexus_instrumentation.capture import capture_http_client
        from nexus_instrumentation.testing import InMemorySender

        recorder = Recorder(InMemorySender(), spool=open_spool(sys.argv[1]))
        reply = httpx2.MockTransport(lambda _: httpx2.Response(200, json={}))
        http = capture_http_client(transport=reply)
        if sys.argv[2] == "True" and os.fork():
            os._exit(os.wait()[1] != 0)
        warnings.simplefilter("ignore")
        import gevent.monkey
        gevent.monkey.patch_all()

        def request(n):
            with use_session(recorder.session(n)) as session:
                session.message(role="user")
                http.post("http://127.0.0.1:9/chat/completions", json={"messages": []})

        # Another process's lock makes each greenlet yield in the middle of its step.
        sibling = sqlite3.connect(sys.argv[1], isolation_level=None)
        sibling.execute("BEGIN IMMEDIATE")
        requests = [gevent.spawn(request, n) for n in range(6)]
        gevent.spawn(sibling.execute, "COMMIT")
        gevent.joinall(requests, raise_error=True)
        result = recorder.close()
        print(result.accepted, result.dropped)
    """
    assert run_python(program, path, forks) == "18 0\n"
