"""Hear what becomes of a reply's body, and end its call. Only the first ending counts."""

import time
from typing import Protocol

from ..._protocol.ai_events import Json
from .._parts.call_body import decode_body, read_body
from .._parts.json_text import parse_object, write_json
from .._streams.event_stream import FrameReader
from .failure import ENDED_EARLY, has_error, provider_failure
from .model_call import Ending, ModelCall
from .replies import record_look, record_reply

# An error's explanation is short. More than this is a proxy's page.
_MAX_ERROR_BYTES = 65_536


class BodyWatcher(Protocol):
    def feed(self, chunk: bytes) -> None: ...

    def finish(self) -> None:
        """The body has ended."""

    def fail(self, failure: Json) -> None: ...

    def leave(self) -> None:
        """The caller wants no more. The garbage collector may call this."""


class TextWatcher:
    """For a reply that is not a stream."""

    def __init__(self, call: ModelCall) -> None:
        self._call = call
        self._content = bytearray()

    def feed(self, chunk: bytes) -> None:
        self._content += chunk

    def finish(self) -> None:
        record_reply(self._call, read_body(decode_body(self._content)))

    def fail(self, failure: Json) -> None:
        self._call.end(Ending(failure=failure))

    def leave(self) -> None:
        self._call.end_later(lambda: Ending(is_abandoned=True))


class LookWatcher(TextWatcher):
    """For a look at a background response. One that fails records nothing."""

    def finish(self) -> None:
        record_look(self._call, read_body(decode_body(self._content)))

    def fail(self, failure: Json) -> None:
        pass

    def leave(self) -> None:
        pass


class ErrorWatcher:
    """For an error status, which is the failure however much of its body comes."""

    def __init__(self, call: ModelCall, status: int) -> None:
        self._call = call
        self._status = status
        self._content = bytearray()

    @property
    def is_full(self) -> bool:
        return len(self._content) >= _MAX_ERROR_BYTES

    def feed(self, chunk: bytes) -> None:
        self._content += chunk[: _MAX_ERROR_BYTES - len(self._content)]

    def finish(self) -> None:
        self._call.end(self._ending())

    def fail(self, failure: Json) -> None:
        self.finish()

    def leave(self) -> None:
        self._call.end_later(self._ending)

    def _ending(self) -> Ending:
        text = decode_body(self._content)
        return Ending(failure=provider_failure(text, parse_object(text), self._status))


class FrameWatcher:
    """For a stream. It ends the call before the caller is given the last frame."""

    def __init__(self, call: ModelCall, reader: FrameReader) -> None:
        self._call = call
        self._reader = reader
        self._assembler = call.api.assemble()
        self._has_frames = False

    def feed(self, chunk: bytes) -> None:
        if not self._call.is_over:
            self._add_all(self._reader.feed(chunk))

    def finish(self) -> None:
        self._add_all(self._reader.finish())
        self._end(None if self._assembler.is_complete() else ENDED_EARLY)

    def fail(self, failure: Json) -> None:
        self._end(failure)

    def leave(self) -> None:
        self._call.end_later(lambda: self._so_far()._replace(is_abandoned=True))

    def _add_all(self, frames: list[str]) -> None:
        for data in frames:
            if not self._call.is_over:
                with self._call.faults:
                    self._add(data)

    def _add(self, data: str) -> None:
        call = self._call
        if data == "[DONE]" and not call.api.last_frames:
            call.end(self._so_far()._replace(is_whole=True))
        elif (frame := parse_object(data)) is None:
            pass
        elif has_error(frame):
            self._on_error_frame(provider_failure(data, frame))
        else:
            self._has_frames = True
            if self._assembler.add(frame) and call.first_output_at is None:
                call.first_output_at = time.perf_counter()
            if frame.get("type") in call.api.last_frames:
                reply = self._assembler.reply()
                failure = provider_failure(data, reply) if has_error(reply) else None
                call.end(self._so_far()._replace(is_whole=not failure, failure=failure))

    def _on_error_frame(self, failure: Json) -> None:
        self._end(failure)

    def _end(self, failure: Json | None) -> None:
        if not self._call.is_over:
            self._call.end(self._so_far()._replace(failure=failure))

    def _so_far(self) -> Ending:
        reply = None
        with self._call.faults:
            reply = read_body(write_json(self._assembler.reply())) if self._has_frames else None
        return Ending(reply, self._assembler.is_complete())
