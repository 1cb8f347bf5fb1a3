"""Puts a tap in a boto3 client, which sends through urllib3, by the events of each attempt."""

import contextvars
import functools
import inspect
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import httpx2

from ..._protocol.errors import invalid_config
from ..._runtime.error_listener import ErrorHandler
from .._calls.call_writer import Faults, Settings
from .._calls.model_call import Ending
from .clients import StandIn
from .played import botocore_response
from .reply_readers import ReplyReader, StreamReader, connection_failure
from .tap import Exchange, SessionSource
from .watch_response import queue_if_ended

Client = TypeVar("Client")

# The attempt that is being sent. The events that begin and end it share no argument.
_sending: contextvars.ContextVar[Exchange | None] = contextvars.ContextVar("sending", default=None)


def _content_of(body: Any) -> bytes | str:
    if not hasattr(body, "seek"):
        return bytes(body) if isinstance(body, bytearray) else body or b""
    # botocore rewinds a file in the same way, after it has signed it.
    start = body.tell()
    content: bytes = body.read()
    body.seek(start)
    return content


class _Relay:
    """Lets a reader see a urllib3 response as it is read, by overlaying its public methods."""

    def __init__(self, raw: Any, reader: ReplyReader, faults: Faults, length: str | None) -> None:
        self._reader, self._faults = reader, faults
        self._unread = int(length) if length and length.isdecimal() else -1
        self._is_reading = False
        self._read, self._stream, self._close = raw.read, raw.stream, raw.close
        raw.read, raw.stream, raw.close = self.read, self.stream, self.close

    def _pass(self, read: Callable[[], bytes], is_last: bool = False) -> bytes:
        """Gives the next chunk, which is empty at the end."""
        self._is_reading = True
        try:
            chunk = read()
            self._unread -= len(chunk)
            with self._faults:
                self._reader.feed(chunk)
                if is_last or not chunk or self._unread == 0:
                    self._reader.stop()
            return chunk
        except Exception as error:
            with self._faults:
                self._reader.stop(error)
            raise
        finally:
            self._is_reading = False
            if queue := queue_if_ended(self._reader.call):
                queue.wait()

    def read(self, amt: int | None = None, *args: Any, **kwargs: Any) -> bytes:
        read: Callable[[], bytes] = functools.partial(self._read, amt, *args, **kwargs)
        # `stream` may call `read`.
        return read() if self._is_reading or amt == 0 else self._pass(read, amt is None or amt < 0)

    def stream(self, *args: Any, **kwargs: Any) -> Iterator[bytes]:
        chunks = filter(None, self._stream(*args, **kwargs))
        return iter(lambda: self._pass(lambda: next(chunks, b"")), b"")

    def close(self) -> None:
        # urllib3 closes a response itself when a read fails or ends.
        if self._reader.call and not self._is_reading:
            self._reader.call.leave()
        self._close()


class _Events(StandIn):
    """Stands for an `EventStream`, which refers to itself, so that dropping it is seen at once."""

    def __iter__(self) -> Iterator[Any]:
        yield from self._inner


def _watch(exchange: Exchange, response: Any, parsed: dict[str, Any], faults: Faults) -> None:
    headers = httpx2.Headers(list(response.headers.items()), encoding="utf-8")
    reader = exchange.reader_for(response.status_code, headers)
    if not reader or not reader.call:
        return
    name = "stream" if "stream" in parsed else "body"
    if name not in parsed:
        reader.feed(response.content)
        reader.stop()
        return
    _Relay(response.raw, reader, faults, headers.get("content-length"))
    if isinstance(reader, StreamReader):
        parsed[name] = _Events(parsed[name])
        weakref.finalize(parsed[name], reader.call.leave)
    else:
        # `with body as raw` keeps only the response.
        weakref.finalize(response.raw, reader.call.leave)


def capture_bedrock(
    client: Client, source: SessionSource | None = None, *, on_error: ErrorHandler | None = None
) -> Client:
    """Puts a tap in a `bedrock-runtime` client of boto3, in the place of any that it has.

    It gives the client back. `source` and `on_error` are those of `capture_http_client`.
    """
    events = getattr(getattr(client, "meta", None), "events", None)
    if events is None or inspect.iscoroutinefunction(getattr(client, "close", None)):
        raise invalid_config("client", "must be a blocking bedrock-runtime client of boto3")
    faults = Faults(on_error)
    settings = Settings(faults)

    def before_send(request: Any, **_: Any) -> Any:
        copy = None
        with faults:
            headers, content = list(request.headers.items()), _content_of(request.body)
            copy = httpx2.Request(request.method, request.url, headers=headers, content=content)
        _sending.set(exchange := Exchange(copy, source, settings) if copy else None)
        if exchange and exchange.call:
            exchange.call.queue.wait()
        # botocore takes a response from here in place of sending.
        played = exchange and exchange.played
        return botocore_response(played, request.url) if played else None

    def after_attempt(response: Any = None, **given: Any) -> None:
        exchange = _sending.get()
        _sending.set(None)
        if not exchange or not exchange.call:
            return
        with faults:
            if response:
                _watch(exchange, response[0], response[1], faults)
            else:
                error = given.get("caught_exception") or given["exception"]
                exchange.call.end(Ending(failure=connection_failure(error)))
        if queue := queue_if_ended(exchange.call):
            queue.wait()

    # `needs-retry` follows every attempt. It goes first, since the client's own handler may raise.
    for event, register, handler in (
        ("before-send", events.register_last, before_send),
        ("needs-retry", events.register_first, after_attempt),
        ("after-call-error", events.register_first, after_attempt),
    ):
        name, unique_id = f"{event}.bedrock-runtime", f"nexus-{event}"
        events.unregister(name, unique_id=unique_id)
        register(name, handler, unique_id=unique_id)
    return client
