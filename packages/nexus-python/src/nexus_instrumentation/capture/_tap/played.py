"""A tape's reply, as the response of each HTTP library."""

import datetime
import functools
import importlib
import io
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

from ..._intake.tapes import PlayedReply
from .watch_response import make_httpx_error


def _chunks_of(reply: PlayedReply, error: Callable[[str], Exception]) -> Iterator[bytes]:
    yield from reply.chunks or ()
    if reply.broke:
        raise error(reply.broke)


@functools.cache
def _stream_type(package: Any) -> Any:
    class Stream(package.SyncByteStream, package.AsyncByteStream):  # type: ignore[misc]
        def __init__(self, chunks: Iterator[bytes]) -> None:
            self._chunks = chunks

        def __iter__(self) -> Iterator[bytes]:
            return self._chunks

        async def __aiter__(self) -> AsyncIterator[bytes]:
            for chunk in self._chunks:
                yield chunk

    return Stream


def httpx_response(reply: PlayedReply, request: Any, is_streamed: object) -> Any:
    """A tape's reply as a response of httpx2 or of httpx, as the request is."""
    package = importlib.import_module(type(request).__module__.partition(".")[0])

    def error(message: str) -> Exception:
        made: Exception = package.ReadError(message, request=request)
        make_httpx_error(made, request)
        return made

    if reply.chunks is None:
        raise error(str(reply.broke))
    stream = _stream_type(package)(_chunks_of(reply, error))
    response = package.Response(reply.status, headers=reply.headers, stream=stream, request=request)
    response.elapsed = datetime.timedelta()
    if not is_streamed:
        # For an async client too, since nothing is waited for.
        response.read()
    return response


class _RawBody(io.BytesIO):
    """What botocore asks of a response of urllib3."""

    def __init__(self, reply: PlayedReply) -> None:
        super().__init__(b"".join(reply.chunks or ()))
        self._reply = reply

    def stream(self, *args: object, **kwargs: object) -> Iterator[bytes]:
        return _chunks_of(self._reply, importlib.import_module("urllib3").exceptions.ProtocolError)


def botocore_response(reply: PlayedReply, url: str) -> Any:
    if reply.chunks is None:
        raise importlib.import_module("botocore.exceptions").ConnectionClosedError(endpoint_url=url)
    kind = importlib.import_module("botocore.awsrequest").AWSResponse
    return kind(url, reply.status, reply.headers, _RawBody(reply))
