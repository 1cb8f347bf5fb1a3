"""Lets a reader see a response's body as the caller reads it, decompressed.

The caller keeps the client's own response. Until it is closed, its public methods for reading and
closing are overlaid on the instance, and every other way of reading goes through those.
"""

import contextlib
import functools
import sys
import time
import weakref
from collections.abc import AsyncGenerator, Generator
from typing import Any

import httpx2

from ..._intake.write_queue import WriteQueue
from .._calls.call_writer import Faults
from .._calls.model_call import ModelCall
from .reply_readers import ErrorReader, ReplyReader

# For all the chunks of an error's body, and again for the last of them: a second at most.
_ERROR_BODY_S = 0.5


def queue_if_ended(call: ModelCall | None) -> WriteQueue | None:
    """What a caller must wait for before it is given the end of a reply."""
    return call.queue if call and call.is_over else None


def expects_httpx(request: httpx2.Request) -> bool:
    """`openai` 2 is built on `httpx`, so its users catch the errors of that package."""
    return "OpenAI/Python 2." in request.headers.get("user-agent", "")


@functools.cache
def _of_both(ours: type, theirs: type) -> type:
    return type(ours.__name__, (ours, theirs), {"__reduce__": lambda error: (ours, error.args)})


def make_httpx_error(error: BaseException, request: httpx2.Request) -> None:
    """Makes an error of httpx2 an instance of httpx's class of that name too, for `openai` 2."""
    kind: Any = type(error)
    theirs = getattr(sys.modules.get("httpx"), kind.__name__, None)
    is_ours = isinstance(error, httpx2.HTTPError) and expects_httpx(request)
    if is_ours and theirs and not isinstance(error, theirs):
        error.__class__ = _of_both(kind, theirs)


class _Overlay:
    def __init__(self, response: Any, reader: ReplyReader, faults: Faults) -> None:
        self.is_reading = False
        self.reader = reader
        self._response = response
        self._faults = faults
        self._was_closed_by_caller = False
        self._encoding = "identity"
        # It runs once at most: at a close, or if the caller drops the response without one.
        self._leave = weakref.finalize(response, reader.call.leave if reader.call else list)
        self._methods: dict[str, Any] = {"close": self._close, "aclose": self._aclose}
        encoding = response.headers.get("content-encoding", "identity")
        for name, given in (("iter_bytes", "identity"), ("iter_raw", encoding)):
            self._methods[name] = self._relay(getattr(response, name), _Chunks, given)
            self._methods[f"a{name}"] = self._relay(
                getattr(response, f"a{name}"), _AsyncChunks, given
            )
        vars(response).update(self._methods)

    def _relay(self, read: Any, chunks_type: Any, encoding: str) -> Any:
        def relay(*args: Any, **kwargs: Any) -> Any:
            chunks = read(*args, **kwargs)
            # `iter_bytes` may call `iter_raw`, and a second reader gets only an error.
            if self.is_reading or self._response.is_stream_consumed:
                return chunks
            self._encoding = encoding
            return chunks_type(chunks, self)

        return relay

    def got(self, chunk: bytes) -> bytes:
        self.is_reading = False
        with self._faults:
            if self._encoding == "identity":
                self.reader.feed(chunk)
            else:
                self.reader.feed_compressed(chunk, self._encoding)
        return chunk

    def stopped(self, error: BaseException) -> None:
        self.is_reading = False
        make_httpx_error(error, self._response.request)
        is_end = isinstance(error, (StopIteration, StopAsyncIteration))
        # A cancellation, or a close from another thread, is no failure of the model.
        if not isinstance(error, Exception) or (self._was_closed_by_caller and not is_end):
            self._leave()
        elif self._leave.detach():
            with self._faults:
                self.reader.stop(None if is_end else error)

    def _note_close(self) -> None:
        while self._methods:
            vars(self._response).pop(self._methods.popitem()[0], None)
        # httpx2 closes a response itself when a read fails or ends, before the reader hears of it.
        if self.is_reading:
            self._was_closed_by_caller = sys.exc_info()[1] is None
        else:
            self._leave()

    def _error_body_deadline(self) -> float | None:
        """Clients close an error's body unread before they retry, so it is read for them."""
        if self._response.is_stream_consumed or not isinstance(self.reader, ErrorReader):
            return None
        self._response.request.extensions.get("timeout", {})["read"] = _ERROR_BODY_S
        return time.monotonic() + _ERROR_BODY_S

    def _has_enough(self, deadline: float) -> bool:
        is_full = isinstance(self.reader, ErrorReader) and self.reader.is_full
        return is_full or time.monotonic() > deadline

    def _close(self) -> None:
        try:
            if deadline := self._error_body_deadline():
                with contextlib.suppress(Exception):
                    for _ in self._response.iter_bytes():
                        if self._has_enough(deadline):
                            break
        finally:
            self._note_close()
            self._response.close()

    async def _aclose(self) -> None:
        try:
            if deadline := self._error_body_deadline():
                with contextlib.suppress(Exception):
                    async with contextlib.aclosing(self._response.aiter_bytes()) as chunks:
                        async for _ in chunks:
                            if self._has_enough(deadline):
                                break
        finally:
            self._note_close()
            await self._response.aclose()


# Classes, since an event loop would finalize a generator of ours and the one inside it at once.


class _Chunks(Generator[bytes, None, None]):
    def __init__(self, chunks: Generator[bytes, None, None], overlay: _Overlay) -> None:
        self._chunks = chunks
        self._overlay = overlay

    def send(self, value: None) -> bytes:
        self._overlay.is_reading = True
        try:
            return self._overlay.got(next(self._chunks))
        except BaseException as error:
            self._overlay.stopped(error)
            raise
        finally:
            if queue := queue_if_ended(self._overlay.reader.call):
                queue.wait()

    def throw(self, *error: Any) -> bytes:
        return self._chunks.throw(*error)


class _AsyncChunks(AsyncGenerator[bytes, None]):
    def __init__(self, chunks: AsyncGenerator[bytes, None], overlay: _Overlay) -> None:
        self._chunks = chunks
        self._overlay = overlay

    async def asend(self, value: None) -> bytes:
        self._overlay.is_reading = True
        try:
            return self._overlay.got(await anext(self._chunks))
        except BaseException as error:
            self._overlay.stopped(error)
            raise
        finally:
            if queue := queue_if_ended(self._overlay.reader.call):
                await queue.wait_async()

    async def athrow(self, *error: Any) -> bytes:
        return await self._chunks.athrow(*error)

    async def aclose(self) -> None:
        await self._chunks.aclose()


def watch_response(response: httpx2.Response, reader: ReplyReader, faults: Faults) -> None:
    if response.is_closed:
        reader.feed(response.content)
        reader.stop()
    else:
        _Overlay(response, reader, faults)
