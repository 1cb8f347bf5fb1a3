"""Turns a call on a tape into the bytes that a client is given."""

import base64
import functools
import zlib
from typing import Any

from .._intake.tapes import PlayedReply
from .._protocol.ai_events import Json
from .._protocol.span import ABSENT
from ..capture._parts.json_text import write_json
from .difference import member_of, pointer_keys
from .file import damaged_tape

_JSON = {"content-type": "application/json"}


def _text(template: object, body: object) -> str:
    if not isinstance(value := _fill(template, body), str):
        raise ValueError
    return value


def _fill(template: object, body: object) -> Any:
    """Raises ValueError if the body does not fit."""
    match template:
        case list():
            return [_fill(each, body) for each in template]
        case {"$at": str(pointer)}:
            if (value := functools.reduce(member_of, pointer_keys(pointer), body)) is ABSENT:
                raise ValueError
            return value
        case {"$json": inner}:
            return write_json(_fill(inner, body))
        case {"$base64": inner}:
            return base64.b64encode(_text(inner, body).encode(errors="replace")).decode()
        case {"$piece": [int(number), int(count), inner]} if 1 <= number <= count:
            text = _text(inner, body)
            return text[len(text) * (number - 1) // count : len(text) * number // count]
        case {"$piece": list()}:
            raise ValueError
        case dict():
            return {key: _fill(each, body) for key, each in template.items()}
    return template


def _chunk(parts: list[Any], body: object) -> bytes:
    chunk, numbers = bytearray(), {}
    for part in parts:
        match part:
            case {"$uint32": "size" | "crc32" as kind}:
                numbers[len(chunk)] = kind
                chunk += bytes(4)
            case {"$bytes": str(encoded)}:
                chunk += base64.b64decode(encoded)
            case _:
                chunk += _text(part, body).encode(errors="replace")
    for at, kind in numbers.items():
        number = len(chunk) if kind == "size" else zlib.crc32(chunk[:at])
        chunk[at : at + 4] = number.to_bytes(4, "big")
    return bytes(chunk)


def reply_of(call: Json) -> PlayedReply:
    """Raises `TAPE_INVALID` if the reply does not fit its stream."""
    reply = call["reply"]
    headers = {name.lower(): value for name, value in reply.get("headers", {}).items()}
    status, body, broke = reply.get("status", 200), reply["body"], None
    if reply.get("broken"):
        broke = f"the connection of call {call['call']} broke, as it did when recorded"
    try:
        if stream := reply.get("stream"):
            chunks = [_chunk(parts, body) for parts in stream["chunks"]]
            return PlayedReply(status, {"content-type": stream["type"]} | headers, chunks, broke)
    except ValueError:
        raise damaged_tape(f"the reply of call {call['call']}", "does not fit its stream") from None
    return PlayedReply(
        status, _JSON | headers, None if broke else [write_json(body).encode()], broke
    )


def refusal(message: str) -> PlayedReply:
    """A status that no client retries, with the message wherever a client looks for one."""
    error = {"type": "TAPE_MISMATCH", "message": message}
    body = write_json({"type": "error", "message": message, "error": error})
    return PlayedReply(400, _JSON | {"x-should-retry": "false"}, [body.encode()])
