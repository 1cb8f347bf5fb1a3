"""Hear what becomes of a reply's body, and end its call."""

import contextlib
import time

import httpx2

from ..._intake.blocks import Block
from ..._intake.trace import Scope
from ..._protocol.ai_events import Json, given
from .._calls.call_writer import Settings
from .._calls.claim import Claim
from .._calls.model_call import Ending, ModelCall
from .._calls.new_events import CallHistory
from .._parts.fields import CallBody, decode_body, read_body
from .._parts.json_text import parse_object, write_json
from .._providers.provider import FrameReader, ModelApi

# An error's explanation is short. More than this is a proxy's page.
_MAX_ERROR_BYTES = 65_536

_NOT_JSON = {"name": "ProviderError", "message": "the reply is not a JSON object"}
_ENDED_EARLY = {"name": "ConnectionError", "message": "the stream ended before its last frame"}


def _has_error(body: Json) -> bool:
    return body.get("type") == "error" or body.get("error") is not None


def _provider_failure(text: str, body: Json | None, status: int | None = None) -> Json:
    """From an error status, or an error in a frame or a reply. `body` is `text`, parsed."""
    body = body or {}
    details = body["error"] if isinstance(body.get("error"), dict) else body
    messages = (details.get("message"), body.get("error"), text, f"HTTP {status}")
    codes = (details.get("code"), details.get("type"))
    return given(
        name="ProviderError",
        message=next(each for each in messages if each and isinstance(each, str)),
        code=next((each for each in codes if type(each) in (str, int, float)), None),
        status=status,
    )


def connection_failure(error: BaseException) -> Json:
    # Some of httpx2's errors, such as a timeout in an async call, say nothing but their name.
    return {"name": "ConnectionError", "message": str(error) or type(error).__name__}


def _whole_ending(reply: CallBody) -> Ending:
    if _has_error(reply.value):
        return Ending(reply, failure=_provider_failure(write_json(reply.value), reply.value))
    return Ending(reply, is_whole=True)


class ReplyReader:
    """This one records nothing. `call` is the call that the reply ends, if one is known."""

    def __init__(self, call: ModelCall | None = None) -> None:
        self.call = call
        self._content = bytearray()
        self._compressed: list[bytes] = []
        self._encoding = ""
        if call:
            call.so_far = self._left

    def feed(self, chunk: bytes) -> None:
        pass

    def feed_compressed(self, chunk: bytes, encoding: str) -> None:
        self._compressed.append(chunk)
        self._encoding = encoding

    def stop(self, error: BaseException | None = None) -> None:
        """The body has ended, or reading it has failed."""
        self._expand()
        self._end(None if error is None else connection_failure(error))

    def _end(self, failure: Json | None) -> None:
        pass

    def _so_far(self) -> Ending:
        return Ending()

    def _left(self) -> Ending:
        self._expand()
        return self._so_far()._replace(is_abandoned=True)

    def _expand(self) -> None:
        # httpx2 offers its decoders only through a response, which must have all its input.
        chunks, self._compressed = self._compressed, []
        if chunks:
            headers = {"content-encoding": self._encoding}
            with contextlib.suppress(httpx2.DecodingError):
                for chunk in httpx2.Response(200, headers=headers, content=chunks).iter_bytes():
                    self.feed(chunk)


class WholeReader(ReplyReader):
    """For a reply that is not a stream."""

    call: ModelCall

    def feed(self, chunk: bytes) -> None:
        self._content += chunk

    def _end(self, failure: Json | None) -> None:
        call, reply = self.call, None if failure else read_body(decode_body(self._content))
        if reply is None:
            call.end(Ending(failure=failure or _NOT_JSON))
            return
        summary = call.api.summarize(reply.value)
        if (summary.is_pending or summary.is_background) and call.claim.settle():
            with call.claim.scope.remembered(CallHistory) as history:
                history.note_background(summary.id, call if summary.is_pending else None)
        if summary.is_pending:
            call.go_on_elsewhere(summary.id)
        else:
            call.end(_whole_ending(reply))


class RetrievalReader(ReplyReader):
    """For the retrieval of a background response. One that fails records nothing."""

    def __init__(self, scope: Scope, block: Block | None, api: ModelApi, settings: Settings):
        super().__init__()
        self._scope, self._block, self._api, self._settings = scope, block, api, settings

    def feed(self, chunk: bytes) -> None:
        self._content += chunk

    def _end(self, failure: Json | None) -> None:
        reply = None if failure else read_body(decode_body(self._content))
        if reply is None or (summary := self._api.summarize(reply.value)).is_pending is not False:
            return
        with self._scope.remembered(CallHistory) as history:
            is_known = summary.id in history.background
            self.call = history.background.get(summary.id)
        if not is_known and summary.is_background:
            claim = Claim.to_result(self._scope, self._block, summary.id)
            self.call = ModelCall(claim, self._api, self._settings)
        if self.call:
            if self.call.claim.settle():
                with self._scope.remembered(CallHistory) as history:
                    history.note_background(summary.id, None)
            self.call.end(_whole_ending(reply))


class ErrorReader(ReplyReader):
    """For an error status, which is the failure however much of its body comes."""

    call: ModelCall

    def __init__(self, call: ModelCall, status: int) -> None:
        super().__init__(call)
        self._status = status

    @property
    def is_full(self) -> bool:
        return len(self._content) >= _MAX_ERROR_BYTES

    def feed(self, chunk: bytes) -> None:
        self._content += chunk[: _MAX_ERROR_BYTES - len(self._content)]

    def _end(self, failure: Json | None) -> None:
        self.call.end(self._so_far())

    def _so_far(self) -> Ending:
        text = decode_body(self._content)
        return Ending(failure=_provider_failure(text, parse_object(text), self._status))


class StreamReader(ReplyReader):
    """It ends the call before the caller is given the last frame."""

    call: ModelCall

    def __init__(self, call: ModelCall, frames: FrameReader) -> None:
        super().__init__(call)
        self._frames = frames
        self._assembler = call.api.assemble()
        self._has_frames = False

    def feed(self, chunk: bytes) -> None:
        if not self.call.is_over:
            self._add_all(self._frames.feed(chunk))

    def _end(self, failure: Json | None) -> None:
        if not failure:
            self._add_all(self._frames.finish())
            failure = None if self._assembler.is_complete() else _ENDED_EARLY
        if not self.call.is_over:
            self.call.end(self._so_far()._replace(failure=failure))

    def _add_all(self, frames: list[str]) -> None:
        for data in frames:
            if not self.call.is_over:
                with self.call.faults:
                    self._add(data, parse_object(data))

    def _add(self, data: str, frame: Json | None) -> None:
        call = self.call
        if frame and _has_error(frame):
            call.end(self._so_far()._replace(failure=_provider_failure(data, frame)))
            return
        if frame is not None:
            self._has_frames = True
            if self._assembler.add(frame) and call.first_output_at is None:
                call.first_output_at = time.perf_counter()
        if call.api.is_last_frame(data, frame or {}):
            reply = self._so_far().reply
            call.end(_whole_ending(reply) if reply else Ending(is_whole=True))

    def _so_far(self) -> Ending:
        reply = None
        with self.call.faults:
            reply = read_body(write_json(self._assembler.reply())) if self._has_frames else None
        return Ending(reply, self._assembler.is_complete())
