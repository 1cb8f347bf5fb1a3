"""The recipes that need environments/frameworks. The script `test:frameworks` runs them."""

import asyncio
import datetime
import functools
import gc

import agents
import httpx2
import mcp.types
import pydantic_ai
import pytest
from doc_recipes import ANSWERED, ANSWERS, ASKED, CALLED, CALLS_TOOL, FIND_BAG, outline, run_recipe
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt
from openai import AsyncOpenAI
from providers import CHAT_CHUNKS, ai_of, chunk, completion, sse
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from starlette.responses import StreamingResponse
from support import Script, run_python

from nexus_instrumentation import capture_tool, current_session, use_session
from nexus_instrumentation.capture import capture_async_http_client

# The frameworks' own warnings are theirs, and the samples leave their clients open.
pytestmark = [pytest.mark.usefixtures("fault_server"), pytest.mark.filterwarnings("ignore")]

TOOL_LOOP = [*ASKED, *CALLED, "tool.completed c1 timed", "model.requested", *ANSWERED]


@pytest.fixture(autouse=True)
def no_tracing(monkeypatch):
    # No framework may report to its maker.
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")


@pytest.fixture
def run(recorder, monkeypatch):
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
    failed = [
        "tool.failed c1 timed",
        "tool.sent c1",
        "model.requested",
        "message.completed",
        "model.completed",
    ]
    assert outline(recorder, "support-42") == ["Help with luggage.", *ASKED, *CALLED, *failed]


async def with_langgraph(client, tool):
    model = ChatOpenAI(
        model="m",
        api_key="dummy",
        base_url=str(client.base_url),
        root_async_client=client,
        async_client=client.chat.completions,
    )
    graph = create_agent(model, [tool], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    if "__interrupt__" in await graph.ainvoke({"messages": [("user", "Bag?")]}, thread):
        await graph.ainvoke(Command(resume="OSL"), thread)


async def with_pydantic_ai(client, tool):
    model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=client))
    agent = pydantic_ai.Agent(
        model, tools=[tool], output_type=[str, pydantic_ai.DeferredToolRequests]
    )
    first = await agent.run("Bag?")
    if not isinstance(waiting := first.output, str):
        results = pydantic_ai.DeferredToolResults(
            calls={call.tool_call_id: "OSL" for call in waiting.calls},
            approvals={call.tool_call_id: True for call in waiting.approvals},
        )
        await agent.run(message_history=first.all_messages(), deferred_tool_results=results)


async def with_agents_sdk(client, tool, needs_approval=False):
    tools = [agents.function_tool(tool, needs_approval=needs_approval)]
    agent = agents.Agent("desk", model=agents.OpenAIChatCompletionsModel("m", client), tools=tools)
    config = agents.RunConfig(tool_not_found_behavior="return_error_to_model")
    first = await agents.Runner.run(agent, "Bag?", run_config=config)
    assert bool(first.interruptions) == needs_approval
    for waiting in first.interruptions:
        current_session().tool_paused(call_id=waiting.call_id)
        state = first.to_state()
        state.approve(waiting)
        await agents.Runner.run(agent, state, run_config=config)


each_framework = pytest.mark.parametrize(
    "framework", [with_langgraph, with_pydantic_ai, with_agents_sdk]
)


def outcomes(recorder, framework, work, is_linked=True, **asked):
    """Has the model call a tool that does the work, and gives what follows that call."""

    @capture_tool
    async def find_bag(tag: str):
        """Says where a bag is."""
        return work()

    call = {"id": "c1", "type": "function", "function": FIND_BAG | asked}
    url = Script(completion("tool_calls", tool_calls=[call]), ANSWERS).url

    async def main():
        tap = capture_async_http_client()
        async with AsyncOpenAI(base_url=url, api_key="dummy", http_client=tap) as client:
            await framework(client, find_bag)

    with use_session(recorder.session("s")):
        asyncio.run(main())
    assert outline(recorder, "s")[-2:] == ANSWERED
    called, *rest = (event for event in recorder.events() if event.schema == "ai.tool.v1")
    link = (call["function"]["name"], called.span["span_id"] if is_linked else None)
    assert {(ai_of(event)["tool"], ai_of(event).get("answers")) for event in rest} == {link}
    return [" ".join(filter(None, [event.type, ai_of(event).get("outcome")])) for event in rest]


def raises_once(error):
    errors = [error]

    def work():
        if errors:
            raise errors.pop()
        return "OSL"

    return work


@pytest.mark.parametrize(
    ("framework", "work", "ending"),
    [
        (with_langgraph, lambda: interrupt("Where?"), "tool.completed"),
        (with_pydantic_ai, raises_once(pydantic_ai.ApprovalRequired()), "tool.completed"),
        # A worker gives the result, and only the model is seen to get it.
        (with_pydantic_ai, raises_once(pydantic_ai.CallDeferred()), "tool.completed unknown"),
    ],
)
def test_a_pause_and_its_resumption_belong_to_one_call(framework, work, ending, recorder):
    assert outcomes(recorder, framework, work) == ["tool.paused", ending]


def test_an_approval_in_the_agents_sdk_pauses_its_call(recorder):
    framework = functools.partial(with_agents_sdk, needs_approval=True)
    assert outcomes(recorder, framework, lambda: "OSL") == ["tool.paused", "tool.completed"]


@each_framework
@pytest.mark.parametrize(
    "asked", [{"name": "find_dog"}, {"arguments": '{"tag":[1]}'}, {"arguments": "{}"}], ids=str
)
def test_a_call_that_the_framework_refuses_has_failed(framework, asked, recorder):
    assert outcomes(recorder, framework, pytest.fail, **asked) == ["tool.failed"]


def test_broken_json_is_a_failure_in_pydantic_ai(recorder):
    # It sends the call again with other arguments, so only the ID ties the result to the call.
    ended = outcomes(recorder, with_pydantic_ai, pytest.fail, is_linked=False, arguments='{"tag')
    assert ended == ["tool.failed"]


def test_a_retry_that_a_tool_asks_for_is_one_failure(recorder):
    work = raises_once(pydantic_ai.ModelRetry("No such tag."))
    assert outcomes(recorder, with_pydantic_ai, work) == ["tool.failed"]


@each_framework
@pytest.mark.parametrize(
    "value",
    [None, [], ["OSL", "BGO"], {"late": True, "at": datetime.datetime.now(datetime.timezone.utc)}],
    ids=["none", "empty", "list", "dict"],
)
def test_a_frameworks_text_for_a_result_is_no_difference(framework, value, recorder):
    assert outcomes(recorder, framework, lambda: value) == ["tool.completed"]


@each_framework
@pytest.mark.parametrize("is_error", [False, True])
def test_an_mcp_clients_result_says_whether_it_failed(framework, is_error, recorder):
    content = [mcp.types.TextContent(type="text", text="Closed.")]
    result = mcp.types.CallToolResult(content=content, is_error=is_error)
    ending = "tool.failed" if is_error else "tool.completed"
    assert outcomes(recorder, framework, lambda: result) == [ending]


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
