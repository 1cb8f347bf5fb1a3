import re

from .event_stream import FrameReader

_MARK = re.compile(rb'[{}"\\]')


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
