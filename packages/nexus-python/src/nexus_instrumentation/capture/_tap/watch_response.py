"""Lets a watcher see a response's body as the caller reads it, decompressed.

The caller keeps the client's own response. Until it is closed, its public methods for reading and
closing are overlaid on the instance, and every other way of reading goes through those.
"""

import contextlib
import sys
import time
import weakref
from collections.abc import AsyncGenerator, Generator
from typing import Any

import httpx2

from .._calls.body_watchers import BodyWatcher, ErrorWatcher
from .._calls.failure import connection_failure
from .._calls.faults import Faults

# For all the chunks of an error's body, and again for the last of them: a second at most.
_ERROR_BODY_S = 0.5


class _Overlay:
    def __init__(self, response: Any, watcher: BodyWatcher, faults: Faults) -> None:
        self.is_reading = False
        self._response = response
        self._watcher = watcher
        self._faults = faults
        self._was_closed_by_caller = False
        # It runs once at most: at a close, or if the caller drops the response without one.
        self._leave = weakref.finalize(response, watcher.leave)
        self._methods: dict[str, Any] = {"close": self._close, "aclose": self._aclose}
        is_plain = response.headers.get("content-encoding", "identity") == "identity"
        for name in ["iter_bytes", "iter_raw"] if is_plain else ["iter_bytes"]:
            self._methods[name] = self._relay(getattr(response, name), _Chunks)
            self._methods[f"a{name}"] = self._relay(getattr(response, f"a{name}"), _AsyncChunks)
        vars(response).update(self._methods)

    def _relay(self, read: Any, chunks_type: Any) -> Any:
        def relay(*args: Any, **kwargs: Any) -> Any:
            chunks = read(*args, **kwargs)
            # `iter_bytes` may call `iter_raw`, and a second reader gets only an error.
            is_taken = self.is_reading or self._response.is_stream_consumed
            return chunks if is_taken else chunks_type(chunks, self)

        return relay

    def got(self, chunk: bytes) -> bytes:
        self.is_reading = False
        with self._faults:
            self._watcher.feed(chunk)
        return chunk

    def stopped(self, error: BaseException) -> None:
        self.is_reading = False
        is_end = isinstance(error, (StopIteration, StopAsyncIteration))
        # A cancellation, or a close from another thread, is no failure of the model.
        if not isinstance(error, Exception) or (self._was_closed_by_caller and not is_end):
            self._leave()
        elif self._leave.detach():
            with self._faults:
                if is_end:
                    self._watcher.finish()
                else:
                    self._watcher.fail(connection_failure(error))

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
        if self._response.is_stream_consumed or not isinstance(self._watcher, ErrorWatcher):
            return None
        self._response.request.extensions.get("timeout", {})["read"] = _ERROR_BODY_S
        return time.monotonic() + _ERROR_BODY_S

    def _has_enough(self, deadline: float) -> bool:
        is_full = isinstance(self._watcher, ErrorWatcher) and self._watcher.is_full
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
            chunk = next(self._chunks)
        except BaseException as error:
            self._overlay.stopped(error)
            raise
        return self._overlay.got(chunk)

    def throw(self, *error: Any) -> bytes:
        return self._chunks.throw(*error)


class _AsyncChunks(AsyncGenerator[bytes, None]):
    def __init__(self, chunks: AsyncGenerator[bytes, None], overlay: _Overlay) -> None:
        self._chunks = chunks
        self._overlay = overlay

    async def asend(self, value: None) -> bytes:
        self._overlay.is_reading = True
        try:
            chunk = await anext(self._chunks)
        except BaseException as error:
            self._overlay.stopped(error)
            raise
        return self._overlay.got(chunk)

    async def athrow(self, *error: Any) -> bytes:
        return await self._chunks.athrow(*error)

    async def aclose(self) -> None:
        await self._chunks.aclose()


def watch_response(response: httpx2.Response, watcher: BodyWatcher, faults: Faults) -> None:
    if response.is_closed:
        watcher.feed(response.content)
        watcher.finish()
    else:
        _Overlay(response, watcher, faults)
