"""The recipes that need environments/frameworks. The script `test:frameworks` runs them."""

import asyncio
import functools
import gc

import httpx2
import pytest
from doc_recipes import ANSWERED, ANSWERS, ASKED, CALLED, CALLS_TOOL, FIND_BAG, outline, run_recipe
from providers import CHAT_CHUNKS, chunk, sse
from starlette.responses import StreamingResponse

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
