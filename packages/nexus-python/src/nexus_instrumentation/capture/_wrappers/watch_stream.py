"""The two clients come from one generator, and share their stream classes.

A stream is watched in place, so the caller gets the client's own object with all of its methods.
"""

import contextlib
import weakref
from collections.abc import Iterator
from typing import Any

from ..._recorder.deferred import deferred
from .provider_api import StreamWatcher


class _Ending:
    """Ends the record at the first of: the last chunk, an error, a close, or the stream's drop."""

    def __init__(self, watcher: StreamWatcher, stream: object) -> None:
        self.watcher = watcher
        self._is_reading = False
        self._on_drop = weakref.finalize(stream, deferred.append, watcher.end)

    def end(self, failure: Exception | None = None) -> None:
        if self._on_drop.detach():
            self.watcher.end(failure)

    def closed(self) -> None:
        # The client also closes when a read fails, and then the error is still to come.
        if not self._is_reading:
            self.end()

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        self._is_reading = True
        try:
            yield
        except BaseException as error:
            is_failure = not isinstance(error, (StopIteration, StopAsyncIteration))
            # A cancellation is the caller's choice, and no failure of the model.
            self.end(error if is_failure and isinstance(error, Exception) else None)
            raise
        finally:
            self._is_reading = False


class _Chunks:
    """Stands in for the generator that every way of reading a stream goes through."""

    def __init__(self, chunks: Any, ending: _Ending) -> None:
        self._chunks = chunks
        self._ending = ending

    def __iter__(self) -> "_Chunks":
        return self

    __aiter__ = __iter__

    def __next__(self) -> object:
        with self._ending.reading():
            chunk = next(self._chunks)
        self._ending.watcher.add(chunk)
        return chunk

    async def __anext__(self) -> object:
        with self._ending.reading():
            chunk = await anext(self._chunks)
        self._ending.watcher.add(chunk)
        return chunk

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chunks, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type[Any]:
        # The `openai` client closes a paused generator only if `isinstance` says that it is one.
        return type(self._chunks)


def is_stream(value: object) -> bool:
    return hasattr(type(value), "_iter_events")


def watch_stream(stream: Any, watcher: StreamWatcher) -> None:
    ending = _Ending(watcher, stream)
    stream._iterator = _Chunks(stream._iterator, ending)

    # The clients' helpers close the response and not the stream. The references are weak, so that
    # a dropped stream still frees its connection at once.
    response, kind = weakref.ref(stream.response), type(stream.response)

    def close() -> None:
        ending.closed()
        kind.close(response())

    async def aclose() -> None:
        ending.closed()
        await kind.aclose(response())

    stream.response.close, stream.response.aclose = close, aclose
