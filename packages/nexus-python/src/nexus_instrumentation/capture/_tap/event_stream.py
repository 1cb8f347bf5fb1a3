import codecs
from typing import Protocol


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
