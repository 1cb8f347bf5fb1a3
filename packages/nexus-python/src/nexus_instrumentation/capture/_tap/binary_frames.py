"""AWS's binary event stream. The client checks its checksums, so they are passed over here."""

import base64
import struct

from ..._protocol.ai_events import first_given, given
from .._parts.json_text import parse_object, write_json
from .event_stream import FrameReader

BINARY_STREAM = "application/vnd.amazon.eventstream"

# The size of the message, the size of its headers, and their checksum.
_PRELUDE = struct.Struct(">III")
_CHECKSUM_BYTES = 4
# By a header's type, the size of its value. Bytes and strings, 6 and 7, state their own.
_VALUE_BYTES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}
_STRING_TYPE = 7


def _text(data: bytes | bytearray) -> str:
    return data.decode(errors="replace")


def _string_headers(data: bytearray) -> dict[str, str]:
    headers, at = {}, 0
    while at < len(data) and (type_at := at + 1 + data[at]) < len(data):
        stated = 2 + int.from_bytes(data[type_at + 1 : type_at + 3], "big")
        end = type_at + 1 + _VALUE_BYTES.get(data[type_at], stated)
        if data[type_at] == _STRING_TYPE:
            headers[_text(data[at + 1 : type_at])] = _text(data[type_at + 3 : end])
        at = end
    return headers


def _data_of(headers: dict[str, str], payload: str) -> str:
    """What a server-sent event would hold in the place of this message."""
    event = headers.get(":event-type", "")
    if headers.get(":message-type") != "event":
        body = parse_object(payload) or {}
        own = first_given(body.get("message"), body.get("Message"))
        message = first_given(own, headers.get(":error-message"), payload)
        kind = headers.get(":exception-type", headers.get(":error-code"))
        return write_json({"error": given(type=kind, message=message)})
    if event != "chunk":
        return f"{{{write_json(event)}:{payload}}}"
    # A chunk wraps a frame of the model's own.
    try:
        return _text(base64.b64decode((parse_object(payload) or {})["bytes"], validate=True))
    except (KeyError, TypeError, ValueError):
        return ""


class BinaryFrameReader(FrameReader):
    def __init__(self) -> None:
        self._held = bytearray()

    def feed(self, chunk: bytes) -> list[str]:
        held, frames = self._held, []
        held += chunk
        while len(held) >= _PRELUDE.size:
            size, headers_size, _ = _PRELUDE.unpack_from(held)
            payload_at = _PRELUDE.size + headers_size
            if payload_at + _CHECKSUM_BYTES > size:
                # After sizes that cannot be, nothing tells where the next message begins.
                del held[_PRELUDE.size :]
            if not payload_at + _CHECKSUM_BYTES <= size <= len(held):
                break
            headers = _string_headers(held[_PRELUDE.size : payload_at])
            frames.append(_data_of(headers, _text(held[payload_at : size - _CHECKSUM_BYTES])))
            del held[:size]
        return frames
