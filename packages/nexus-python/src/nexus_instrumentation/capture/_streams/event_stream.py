"""Cuts the bytes of a stream, as they come, into the data of its frames."""

import base64
import codecs
import struct
from typing import Protocol

from ..._protocol.compact_json import compact_json
from .._parts.json_text import parse_object


class FrameReader(Protocol):
    def feed(self, chunk: bytes) -> list[str]: ...

    def finish(self) -> list[str]: ...


class EventStreamReader:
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


class AwsEventStreamReader:
    """Bedrock's binary frames, each of which wraps one of Anthropic's events."""

    # The sizes of the frame and of its headers, and their checksum. The client checks the sums.
    _PRELUDE = struct.Struct(">III")
    _CHECKSUM_BYTES = 4

    def __init__(self) -> None:
        self._held = bytearray()

    def feed(self, chunk: bytes) -> list[str]:
        self._held += chunk
        frames = []
        while len(self._held) >= self._PRELUDE.size:
            size, headers_size, _ = self._PRELUDE.unpack_from(self._held)
            if not self._PRELUDE.size <= size <= len(self._held):
                break
            payload = self._held[self._PRELUDE.size + headers_size : size - self._CHECKSUM_BYTES]
            del self._held[:size]
            wrapper = parse_object(payload.decode(errors="replace")) or {}
            if "bytes" in wrapper:
                frames.append(base64.b64decode(wrapper["bytes"]).decode(errors="replace"))
            elif wrapper:
                frames.append(compact_json({"error": wrapper}))
        return frames

    def finish(self) -> list[str]:
        return []
