"""Cuts a stream into frames: server-sent events, bare JSON objects, or AWS's binary messages."""

import base64
import codecs
import re
import struct
from typing import Protocol

from ..._protocol.ai_events import first_given, given
from .._parts.json_text import parse_object, write_json

_MARK = re.compile(rb'[{}"\\]')

BINARY_STREAM = "application/vnd.amazon.eventstream"

# The size of the message, the size of its headers, and their checksum.
_PRELUDE = struct.Struct(">III")
_CHECKSUM_BYTES = 4
# By a header's type, the size of its value. Bytes and strings, 6 and 7, state their own.
_VALUE_BYTES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}
_STRING_TYPE = 7


class FrameReader(Protocol):
    """Cuts the bytes of a stream, as they come, into the data of its frames."""

    def feed(self, chunk: bytes) -> list[str]: ...

    def finish(self) -> list[str]:
        return []


class EventStreamReader(FrameReader):
    """Server-sent events, by the WHATWG standard. The last needs no blank line after it."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._data: list[bytes] = []
        self._is_first_line = True
        self._ended_in_cr = False

    def feed(self, chunk: bytes) -> list[str]:
        frames: list[str] = []
        if not chunk:
            return frames
        # The two halves of a CRLF may come apart.
        lines = (chunk.removeprefix(b"\n") if self._ended_in_cr else chunk).splitlines()
        self._ended_in_cr = chunk.endswith(b"\r")
        unfinished = b"" if chunk.endswith((b"\n", b"\r")) else lines.pop()
        if lines and self._line:
            lines[0] = bytes(self._line + lines[0])
            self._line.clear()
        self._line += unfinished
        if lines and self._is_first_line:
            lines[0] = lines[0].removeprefix(codecs.BOM_UTF8)
            self._is_first_line = False
        for line in lines:
            name, _, value = line.partition(b":")
            if name == b"data":
                self._data.append(value.removeprefix(b" "))
            elif not line and self._data:
                frames.append(b"\n".join(self._data).decode(errors="replace"))
                self._data.clear()
        return frames

    def finish(self) -> list[str]:
        return self.feed(b"\n\n")


class BareFrameReader(FrameReader):
    """Gives each outermost JSON object in a stream, whatever stands between them.

    So it reads a JSON list, lines of JSON, and an event stream in which an error has no `data:`
    before it.
    """

    def __init__(self) -> None:
        self._held = bytearray()
        self._depth = 0
        self._is_in_string = False
        # Where to look next. After a backslash, that may be past what is held.
        self._at = 0

    def feed(self, chunk: bytes) -> list[str]:
        frames, held, start = [], self._held, 0
        held += chunk
        while found := _MARK.search(held, self._at):
            mark, self._at = found[0], found.end()
            if self._is_in_string:
                self._at += mark == b"\\"
                self._is_in_string = mark != b'"'
            elif mark == b"{":
                start = start if self._depth else found.start()
                self._depth += 1
            elif self._depth and mark == b'"':
                self._is_in_string = True
            elif self._depth and mark == b"}":
                self._depth -= 1
                if not self._depth:
                    frames.append(held[start : self._at].decode(errors="replace"))
        done = start if self._depth else len(held)
        self._at = max(self._at, len(held)) - done
        del held[:done]
        return frames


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
    """AWS's binary event stream. The client checks its checksums, so they are passed over here."""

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
