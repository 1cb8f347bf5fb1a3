import asyncio

import anthropic
import pytest
from providers import (
    ASK,
    ASKED,
    MESSAGE,
    MESSAGE_EVENTS,
    TEXT,
    THINKING,
    connect,
    sse,
)

from nexus_instrumentation.capture import wrap_anthropic

pytestmark = pytest.mark.usefixtures("fault_server")

REQUEST = {"model": "claude", "max_tokens": 100, "messages": [ASK]}
REPLY = [
    (
        "message.completed",
        {"role": "assistant", "content": [THINKING, TEXT], "message_id": "m1", "model": "claude"}
        | {"usage": MESSAGE["usage"], "extra": {"stop_reason": "tool_use"}},
    ),
    ("tool.called", {"call_id": "t1", "name": "find", "arguments": {"tag": "X1"}}),
]


def claude_client(*steps):
    return connect(anthropic.Anthropic, *steps)


def test_a_tool_loop_records_the_system_prompt_and_each_message_once(captured):
    session, events = captured
    unknown = {"type": "hologram", "frames": [1]}
    failure = {"type": "tool_result", "tool_use_id": "t1", "content": "down", "is_error": True}
    with wrap_anthropic(claude_client({"json": MESSAGE}), session) as client:
        reply = client.beta.messages.create(**REQUEST, system="Be brief.")
        turns = [ASK, {"role": "assistant", "content": reply.content}]
        turns.append({"role": "user", "content": iter([failure, unknown])})
        client.messages.create(**REQUEST | {"messages": iter(turns)}, system="Be brief.")
        client.messages.count_tokens(model="claude", messages=[ASK])
    assert reply.to_dict() == MESSAGE
    assert events() == [
        ("message.completed", {"role": "system", "content": "Be brief."}),
        ASKED,
        *REPLY,
        ("tool.failed", {"call_id": "t1", "error": "down"}),
        ("message.completed", {"role": "user", "content": [unknown]}),
        *REPLY,
    ]


def test_streams_give_the_events_of_the_whole_reply(captured):
    session, events = captured
    with wrap_anthropic(claude_client(sse(MESSAGE_EVENTS)), session) as client:
        stream = client.messages.create(**REQUEST, stream=True)
        assert [event.to_dict() for event in stream] == MESSAGE_EVENTS
        with client.messages.stream(**REQUEST) as helper:
            assert "".join(helper.text_stream) == "Looking."
    assert events() == [ASKED, *REPLY] * 2


def test_a_cancelled_async_stream_leaves_its_text_so_far(captured):
    session, events = captured
    steps = [sse(MESSAGE_EVENTS), sse(MESSAGE_EVENTS[:7], end="stall")]

    async def main():
        async with wrap_anthropic(connect(anthropic.AsyncAnthropic, *steps), session) as client:
            async with client.messages.stream(**REQUEST) as stream:
                assert (await stream.get_final_message()).stop_reason == "tool_use"
            async with client.messages.stream(**REQUEST) as stream:
                assert await anext(stream.text_stream) == "Look"
                with pytest.raises(asyncio.TimeoutError):
                    await asyncio.wait_for(stream.until_done(), 0.05)

    asyncio.run(main())
    *whole, (kind, partial) = events()
    assert whole == [ASKED, *REPLY, ASKED]
    assert (kind, partial["extra"]) == ("message.delta", {"incomplete": True})
    assert partial["content"] == [THINKING, {"type": "text", "text": "Look"}]


def test_an_error_is_recorded_and_raised(captured):
    session, events = captured
    step = {"status": 400, "json": {"type": "error", "error": {"message": "too long"}}}
    client = wrap_anthropic(claude_client(step), session)
    with client, pytest.raises(anthropic.BadRequestError):
        client.messages.create(**REQUEST)
    asked, (kind, failure) = events()
    assert (asked, kind, failure["model"]) == (ASKED, "model.failed", "claude")
    assert (failure["error"]["message"], failure["error"]["status"]) == ("too long", 400)


def test_words_put_in_the_models_mouth_are_recorded(captured):
    session, events = captured
    prefill = {"role": "assistant", "content": "{"}
    with wrap_anthropic(claude_client({"json": MESSAGE}), session) as client:
        client.messages.create(**REQUEST | {"messages": [ASK, prefill]})
    assert events() == [ASKED, ("message.completed", prefill), *REPLY]
