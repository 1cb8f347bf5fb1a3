"""Replies of providers, and the ways to give them to a real client."""

import json

import httpx2
from support import Script

# For a client whose transport answers in this process.
LOCAL = "http://127.0.0.1:9"
USAGE = {"prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 7}
CALL = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": '{"tag":"X1"}'}}
ASK = {"role": "user", "content": "Where is my bag?"}
WHOLE_CALL = ["message.completed", "model.requested", "message.completed", "model.completed"]
ASKED = ("message.completed", ASK)


def connect(kind, *steps):
    return kind(base_url=Script(*steps).url, api_key="provider-key", max_retries=0)


def answering(*steps, sent=None):
    """A transport that answers in this process. The last step repeats."""
    waiting = list(steps)

    def answer(request):
        if sent is not None:
            sent.append(request)
        step = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        content = step["content"] if "content" in step else "".join(step.get("chunks", [])) or None
        options = {"json": step.get("json"), "headers": step.get("headers"), "content": content}
        return httpx2.Response(step.get("status", 200), **options)

    return httpx2.MockTransport(answer)


def ai_of(event):
    return json.loads(event.span["attributes_json"]).get("nexus.ai", {})


def types_in(recorder):
    return [event.type for event in recorder.events()]


def sse(events, **options):
    names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
    chunks = [f"{n}data: {json.dumps(e)}\n\n" for n, e in zip(names, events, strict=True)]
    return {"chunks": chunks, "headers": {"content-type": "text/event-stream"}, **options}


def completion(finish_reason="stop", **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", **message},
        "finish_reason": finish_reason,
    }
    head = {"id": "r1", "object": "chat.completion", "created": 1, "model": "gpt"}
    return {"json": {**head, "choices": [choice], "usage": USAGE}}


def chunk(finish_reason=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    head = {"id": "r1", "object": "chat.completion.chunk", "created": 1, "model": "gpt"}
    return {**head, "choices": [choice]}


CHAT_CHUNKS = [
    chunk(role="assistant", content=""),
    chunk(content="Look"),
    chunk(content="ing."),
    chunk(tool_calls=[{**CALL, "index": 0, "function": {"name": "find", "arguments": '{"tag":'}}]),
    chunk(tool_calls=[{"index": 0, "function": {"arguments": '"X1"}'}}]),
    chunk("tool_calls"),
    {**chunk(), "choices": [], "usage": USAGE},
]

THINKING = {"type": "thinking", "thinking": "Tag X1.", "signature": "sig"}
TEXT = {"type": "text", "text": "Looking."}
TOOL_USE = {"type": "tool_use", "id": "t1", "name": "find", "input": {"tag": "X1"}}
MESSAGE = {
    "id": "m1",
    "type": "message",
    "role": "assistant",
    "model": "claude",
    "content": [THINKING, TEXT, TOOL_USE],
    "stop_reason": "tool_use",
    "stop_sequence": None,
    "usage": {"input_tokens": 5, "output_tokens": 2},
}


def block(index, start, *deltas):
    return [
        {"type": "content_block_start", "index": index, "content_block": start},
        *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": index},
    ]


MESSAGE_EVENTS = [
    {
        "type": "message_start",
        "message": MESSAGE
        | {"content": [], "stop_reason": None, "usage": {"input_tokens": 5, "output_tokens": 0}},
    },
    *block(
        0,
        {"type": "thinking", "thinking": "", "signature": ""},
        {"type": "thinking_delta", "thinking": "Tag X1."},
        {"type": "signature_delta", "signature": "sig"},
    ),
    *block(1, TEXT | {"text": ""}, *({"type": "text_delta", "text": t} for t in ("Look", "ing."))),
    *block(
        2,
        TOOL_USE | {"input": {}},
        *({"type": "input_json_delta", "partial_json": t} for t in ('{"tag":', '"X1"}')),
    ),
    {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 2}},
    {"type": "message_stop"},
]
