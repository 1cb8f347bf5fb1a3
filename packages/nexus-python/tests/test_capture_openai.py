import asyncio
import gc

import openai
import pydantic
import pytest
from providers import ASK, ASKED, CALL, CHAT_CHUNKS, USAGE, completion, connect, sse

from nexus_instrumentation.capture import wrap_openai

pytestmark = pytest.mark.usefixtures("fault_server")

REQUEST = {"model": "gpt", "messages": [ASK]}
CALLED = ("tool.called", {"call_id": "c1", "name": "find", "arguments": '{"tag":"X1"}'})


def chat_client(*steps):
    return connect(openai.OpenAI, *steps)


def answered(content, finish_reason="stop"):
    details = {"message_id": "r1", "model": "gpt", "usage": USAGE}
    extra = {"finish_reason": finish_reason}
    return "message.completed", {"role": "assistant", "content": content, **details, "extra": extra}


LOOKING = [ASKED, answered("Looking.", "tool_calls"), CALLED]
CUT_SHORT = (
    "message.delta",
    {"role": "assistant", "content": "Look", "message_id": "r1", "model": "gpt"}
    | {"extra": {"incomplete": True}},
)


def test_a_tool_loop_records_each_message_once(captured):
    session, events = captured
    first = completion("tool_calls", content="Looking.", tool_calls=[CALL], refusal=None)
    with wrap_openai(chat_client(first, completion(content="Oslo.")), session) as client:
        reply = client.chat.completions.create(**REQUEST)
        result = {"role": "tool", "tool_call_id": "c1", "content": "OSL"}
        history = iter([ASK, reply.choices[0].message, result])
        client.with_options(timeout=20).chat.completions.create(model="gpt", messages=history)
    assert isinstance(client, openai.OpenAI)
    assert reply.to_dict() == first["json"]
    done = ("tool.completed", {"call_id": "c1", "result": "OSL"})
    assert events() == [*LOOKING, done, answered("Oslo.")]


def test_a_call_that_the_application_adds_in_the_models_voice_is_recorded(captured):
    session, events = captured
    history = [ASK]
    for call_id in ("c1", "own"):
        history.append({"role": "assistant", "tool_calls": [CALL | {"id": call_id}]})
        history.append({"role": "tool", "tool_call_id": call_id, "content": "OSL"})
    steps = [completion("tool_calls", tool_calls=[CALL]), completion(content="Oslo.")]
    with wrap_openai(chat_client(*steps), session) as client:
        client.chat.completions.create(**REQUEST)
        client.chat.completions.create(model="gpt", messages=history)
    assert [(kind, payload["call_id"]) for kind, payload in events()[1:-1]] == [
        (kind, call_id) for call_id in ("c1", "own") for kind in ("tool.called", "tool.completed")
    ]


def read_plainly(completions):
    stream = completions.create(**REQUEST, stream=True)
    assert type(stream) is openai.Stream
    assert [chunk.to_dict() for chunk in stream] == CHAT_CHUNKS


def read_with_helper(completions):
    with completions.stream(**REQUEST) as stream:
        assert stream.get_final_completion().choices[0].message.content == "Looking."


def read_raw(completions):
    assert len(list(completions.with_raw_response.create(**REQUEST, stream=True).parse())) == 7


@pytest.mark.parametrize("read", [read_plainly, read_with_helper, read_raw])
def test_a_stream_gives_the_events_of_the_whole_reply(captured, read):
    session, events = captured
    with wrap_openai(chat_client(sse(CHAT_CHUNKS)), session) as client:
        read(client.chat.completions)
    assert events() == LOOKING


@pytest.mark.parametrize("ending", ["close", "drop"])
def test_an_abandoned_stream_leaves_its_text_so_far(captured, ending):
    session, events = captured
    with wrap_openai(chat_client(sse(CHAT_CHUNKS[:2], end="stall")), session) as client:
        stream = client.chat.completions.create(**REQUEST, stream=True)
        response = stream.response
        next(stream), next(stream)
        if ending == "close":
            stream.close()
        else:
            del stream
            gc.collect()
        assert response.is_closed
        assert events() == [ASKED, CUT_SHORT]


def test_an_error_inside_a_stream_is_recorded_and_raised(captured):
    session, events = captured
    step = sse([*CHAT_CHUNKS[:2], {"error": {"message": "overloaded"}}])
    with wrap_openai(chat_client(step), session) as client, pytest.raises(openai.APIError):
        list(client.chat.completions.create(**REQUEST, stream=True))
    failed = {"error": {"name": "ProviderError", "message": "overloaded"}, "model": "gpt"}
    assert events() == [ASKED, CUT_SHORT, ("model.failed", failed)]


def test_a_request_repeated_after_a_failure_is_recorded_once(captured):
    session, events = captured
    refusal = {"status": 429, "json": {"error": {"message": "slow down", "code": "rate_limit"}}}
    with wrap_openai(chat_client(refusal, completion(content="Oslo.")), session) as client:
        with pytest.raises(openai.RateLimitError):
            client.chat.completions.create(**REQUEST)
        client.chat.completions.create(**REQUEST)
    asked, (kind, failure), answer = events()
    assert (asked, kind, answer) == (ASKED, "model.failed", answered("Oslo."))
    assert (failure["error"]["status"], failure["error"]["code"]) == (429, "rate_limit")
    assert "provider-key" not in str(failure)


def test_the_async_client(captured):
    session, events = captured
    steps = [sse(CHAT_CHUNKS), completion(content="Oslo."), sse(CHAT_CHUNKS[:2], end="stall")]

    async def main():
        async with wrap_openai(connect(openai.AsyncOpenAI, *steps), session) as client:
            create = client.chat.completions.create
            assert len([chunk async for chunk in await create(**REQUEST, stream=True)]) == 7
            await create(**REQUEST)
            async with await create(**REQUEST, stream=True) as stream:
                await anext(stream), await anext(stream)

    asyncio.run(main())
    assert events() == [*LOOKING, ASKED, answered("Oslo."), ASKED, CUT_SHORT]


def test_parse_keeps_its_result_and_its_own_failure_is_not_the_models(captured):
    class Place(pydantic.BaseModel):
        at: str

    session, events = captured
    steps = [completion(content='{"at":"OSL"}'), completion("length", content='{"at')]
    with wrap_openai(chat_client(*steps), session) as client:
        reply = client.chat.completions.parse(**REQUEST, response_format=Place)
        with pytest.raises(openai.LengthFinishReasonError):
            client.chat.completions.parse(**REQUEST, response_format=Place)
    assert reply.choices[0].message.parsed == Place(at="OSL")
    assert events() == [ASKED, answered('{"at":"OSL"}'), ASKED, answered('{"at', "length")]


@pytest.mark.parametrize("streamed", [False, True])
def test_the_responses_api(captured, streamed):
    session, events = captured
    reasoning = {"type": "reasoning", "id": "rs1", "summary": []}
    call = {"type": "function_call", "call_id": "c1", "name": "find", "arguments": '{"tag":"X1"}'}
    response = {"id": "r1", "model": "gpt", "status": "completed", "output": [reasoning, call]}
    done = {"type": "response.completed", "response": response}
    step = sse([done]) if streamed else {"json": response}
    output = {"type": "function_call_output", "call_id": "c1", "output": "OSL"}
    with wrap_openai(chat_client(step), session) as client:
        for request in (
            {"input": ASK["content"]},
            {"input": [output], "previous_response_id": "r1"},
        ):
            list(
                client.responses.create(
                    model="gpt", instructions="Be brief.", stream=streamed, **request
                )
            )
    thought = {"role": "assistant", "content": [reasoning], "message_id": "r1", "model": "gpt"}
    reply = [("message.completed", thought | {"extra": {"status": "completed"}}), CALLED]
    system = ("message.completed", {"role": "system", "content": "Be brief."})
    result = ("tool.completed", {"call_id": "c1", "result": "OSL"})
    assert events() == [system, ASKED, *reply, result, *reply]


def test_only_the_copy_records_and_only_once(captured):
    session, events = captured
    with chat_client(completion(content="Oslo.")) as client:
        picky = wrap_openai(wrap_openai(client, session), lambda r: r.get("user") and session)
        client.chat.completions.create(**REQUEST)
        picky.chat.completions.create(**REQUEST)
        picky.chat.completions.create(**REQUEST, user="known")
    assert events() == [ASKED, answered("Oslo.")]


def test_trouble_in_recording_never_reaches_the_caller(captured):
    session, events = captured
    heard = []

    def on_error(error):
        heard.append(getattr(error, "reason", type(error)))
        raise error

    large = {"model": "gpt", "messages": [{"role": "user", "content": "x" * 2**20}]}
    with chat_client(completion(content="Oslo.")) as client:
        for source in (session, "an ID", lambda request: request["missing"]):
            reply = wrap_openai(client, source, on_error=on_error).chat.completions.create(**large)
            assert reply.choices[0].message.content == "Oslo."
    assert heard == [TypeError, KeyError]
    asked = {"role": "user", "content": {"nexus.omitted": {"bytes": 2**20}}}
    assert events() == [("message.completed", asked), answered("Oslo.")]
