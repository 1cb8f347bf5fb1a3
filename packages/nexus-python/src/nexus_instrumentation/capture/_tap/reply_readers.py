"""Hear what becomes of a reply's body, and end its call."""

import contextlib
import time

import httpx2

from ..._intake.blocks import Block
from ..._intake.trace import Scope
from ..._protocol.ai_events import Json, given
from ..._runtime.threads import run_deferred
from .._calls.call_writer import Settings
from .._calls.claim import Claim
from .._calls.model_call import Ending, ModelCall
from .._calls.new_events import CallHistory
from .._parts.fields import CallBody, decode_body, read_body
from .._parts.json_text import parse_object, write_json
from .._providers.plain import without_vectors
from .._providers.provider import ModelApi
from .frames import FrameReader

# An error's explanation is short. More than this is a proxy's page.
_MAX_ERROR_BYTES = 65_536

_NOT_JSON = {"name": "ProviderError", "message": "the reply is not a JSON object"}
_ENDED_EARLY = {"name": "ConnectionError", "message": "the stream ended before its last frame"}


def _provider_failure(
    text: str, body: Json | None, status: int | None = None, code: str | None = None
) -> Json:
    """From an error status, or an error in a frame or a reply. `body` is `text`, parsed."""
    body = body or {}
    details = body["error"] if isinstance(body.get("error"), dict) else body
    own = (details.get("message"), details.get("Message"), body.get("error"))
    messages = (*own, text, f"HTTP {status}")
    codes = (details.get("code"), details.get("type"), code)
    # What else a client makes its error of, so that a tape can give the same one.
    has_both = details is not body and type(codes[0]) in (str, int, float)
    more = {
        "type": has_both and details.get("type"),
        "param": details.get("param"),
        "request_id": body.get("request_id"),
    }
    return given(
        name="ProviderError",
        message=next(each for each in messages if each and isinstance(each, str)),
        code=next((each for each in codes if type(each) in (str, int, float)), None),
        status=status,
        **{key: text for key, text in more.items() if text and isinstance(text, str)},
    )


def connection_failure(error: BaseException) -> Json:
    # Some of httpx2's errors, such as a timeout in an async call, say nothing but their name.
    return {"name": "ConnectionError", "message": str(error) or type(error).__name__}


def _reported_failure(api: ModelApi, body: Json) -> Json | None:
    """The failure that a reply or a frame reports, if it does."""
    has_error = body.get("type") == "error" or body.get("error") is not None
    part = body if has_error else api.failing_part(body)
    return _provider_failure(write_json(part), part) if part else None


def _whole_ending(api: ModelApi, reply: CallBody) -> Ending:
    failure = _reported_failure(api, reply.value)
    return Ending(reply, is_whole=not failure, failure=failure)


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
        elif call.api.summarize(reply.value).is_pending:
            call.end(Ending(reply, is_whole=True, is_pending=True))
        else:
            call.end(_whole_ending(call.api, reply))


class PlainReader(WholeReader):
    """For the reply to a plain call, which need not be JSON."""

    def _end(self, failure: Json | None) -> None:
        text = decode_body(self._content)
        if failure or (value := parse_object(text)) is None:
            self.call.end(Ending(failure=failure))
            return
        kept = without_vectors(value)
        reply = read_body(text if kept == value else write_json(kept))
        self.call.end(_whole_ending(self.call.api, reply) if reply else Ending())


class MediaReader(PlainReader):
    def feed(self, chunk: bytes) -> None:
        pass


class RetrievalReader(ReplyReader):
    """For the retrieval of a background response. One that fails records nothing."""

    def __init__(self, scope: Scope, block: Block | None, api: ModelApi, settings: Settings):
        super().__init__()
        # Set if the reply is a stream, whose last frame then brings the response.
        self.frames: FrameReader | None = None
        self._scope, self._block, self._api, self._settings = scope, block, api, settings
        self._assembler = api.assemble()

    def feed(self, chunk: bytes) -> None:
        if self.frames:
            self._add_all(self.frames.feed(chunk))
        else:
            self._content += chunk

    def _end(self, failure: Json | None) -> None:
        if self.frames and not failure:
            self._add_all(self.frames.finish())
        elif not failure:
            self._retrieved(read_body(decode_body(self._content)))

    def _add_all(self, frames: list[str]) -> None:
        for data in frames:
            self._assembler.add(frame := parse_object(data) or {})
            if self._api.is_last_frame(data, frame):
                self._retrieved(read_body(write_json(self._assembler.reply())))

    def _retrieved(self, reply: CallBody | None) -> None:
        if reply is None or (summary := self._api.summarize(reply.value)).is_pending is not False:
            return
        # The call's own stream may have been left a moment ago.
        run_deferred()
        with self._scope.remembered(CallHistory) as history:
            call = history.background.get(summary.id)
            # A call whose stream brought an error has ended without its result.
            is_new = call.is_over if call else summary.id not in history.background
        if is_new and summary.is_background:
            claim = Claim.to_result(self._scope, self._block, summary.id)
            call = ModelCall(claim, self._api, self._settings)
        if call:
            self.call = call
            call.end(_whole_ending(self._api, reply))


class ErrorReader(ReplyReader):
    """For an error status, which is the failure however much of its body comes."""

    call: ModelCall

    def __init__(self, call: ModelCall, status: int, code: str | None) -> None:
        super().__init__(call)
        self._status, self._code = status, code

    @property
    def is_full(self) -> bool:
        return len(self._content) >= _MAX_ERROR_BYTES

    def feed(self, chunk: bytes) -> None:
        self._content += chunk[: _MAX_ERROR_BYTES - len(self._content)]

    def _end(self, failure: Json | None) -> None:
        self.call.end(self._so_far())

    def _so_far(self) -> Ending:
        text = decode_body(self._content)
        # Where Google would have streamed a JSON list, its error stands in one.
        body = parse_object(text.strip().removeprefix("[").removesuffix("]"))
        return Ending(failure=_provider_failure(text, body, self._status, self._code))


class StreamReader(ReplyReader):
    """It ends the call before the caller is given the last frame."""

    call: ModelCall

    def __init__(self, call: ModelCall, frames: FrameReader) -> None:
        super().__init__(call)
        self._frames = frames
        self._assembler = call.api.assemble()
        self._has_frames = self._is_background = False

    @property
    def _is_open(self) -> bool:
        return not (self.call.is_over or self.call.is_pending)

    def feed(self, chunk: bytes) -> None:
        if self._is_open:
            self._add_all(self._frames.feed(chunk))

    def _end(self, failure: Json | None) -> None:
        if not failure:
            self._add_all(self._frames.finish())
            failure = None if self._assembler.is_complete() else _ENDED_EARLY
        if self._is_open:
            self.call.end(self._so_far()._replace(failure=failure))

    def _add_all(self, frames: list[str]) -> None:
        for data in frames:
            if self._is_open:
                with self.call.faults:
                    self._add(data, parse_object(data))

    def _add(self, data: str, frame: Json | None) -> None:
        call = self.call
        if frame and (failure := _reported_failure(call.api, frame)):
            call.end(self._so_far()._replace(failure=failure, is_pending=False))
            return
        if frame is not None:
            is_first, self._has_frames = not self._has_frames, True
            if self._assembler.add(frame) and call.first_output_at is None:
                call.first_output_at = time.perf_counter()
            if is_first and (summary := call.api.summarize(self._assembler.reply())).is_background:
                # Noted at once, since the caller may resume it without closing this stream.
                self._is_background = True
                call.note_background(summary.id, is_pending=True)
        if call.api.is_last_frame(data, frame or {}):
            reply = self._so_far().reply
            call.end(_whole_ending(call.api, reply) if reply else Ending(is_whole=True))

    def _so_far(self) -> Ending:
        reply = None
        with self.call.faults:
            reply = read_body(write_json(self._assembler.reply())) if self._has_frames else None
        return Ending(reply, self._assembler.is_complete(), is_pending=self._is_background)
