"""The two ways to wait for an exchange. Every rule is in `exchange.py`."""

import asyncio
import codecs
import contextlib
import contextvars
import os
import socket
import threading
import time
import urllib.request
from collections.abc import Iterator
from typing import Any, TypeVar

import httpx2

from .._protocol.errors import NexusError, invalid_config
from .._runtime.threads import start_thread
from .exchange import Call, Exchange, Reply
from .settings import Settings

Pool = TypeVar("Pool", httpx2.Client, httpx2.AsyncClient)
T = TypeVar("T")

# The first connection would import this. A child forked during that import would hang on its lock.
codecs.lookup("idna")


# An upload that has timed out stops within this much.
_UPLOAD_PIECE_BYTES = 262_144


def _new_pool(kind: type[Pool], base_url: str) -> Pool:
    """A pool that follows the proxy and certificate variables, or says why it cannot."""
    try:
        return kind()
    except OSError as error:
        raise invalid_config("SSL_CERT_FILE or SSL_CERT_DIR", f"is unusable: {error}") from None
    except ImportError:
        rule = 'names a SOCKS proxy; install "httpx2[socks]", or add the server to NO_PROXY'
    except (ValueError, httpx2.InvalidURL):
        # The error quotes the variable, which may hold a password.
        rule = "is not a URL that httpx2 can use"
    # httpx2 sets up every proxy that the environment names, even one that it will never use.
    if not urllib.request.proxy_bypass(httpx2.URL(base_url).netloc.decode()):
        raise invalid_config("a proxy variable", rule)
    direct: Any = httpx2.HTTPTransport if kind is httpx2.Client else httpx2.AsyncHTTPTransport
    return kind(transport=direct())


class _Upload(httpx2.SyncByteStream):
    """A body that stops with its call. Otherwise it would hold up the next one on a slow link."""

    def __init__(self, body: bytes, abandoned: threading.Event) -> None:
        self._body = body
        self._abandoned = abandoned

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, len(self._body), _UPLOAD_PIECE_BYTES):
            if self._abandoned.is_set():
                raise httpx2.WriteTimeout("the call was abandoned")
            yield self._body[start : start + _UPLOAD_PIECE_BYTES]


class BlockingHttp:
    def __init__(self, settings: Settings, given: httpx2.Client | None) -> None:
        self._settings = settings
        self.is_ours = given is None
        self._given = given
        # By process: after a fork, sharing the parent's connections would cross the replies.
        self._pools: dict[int, httpx2.Client] = {}
        self._own_pool()

    def exchange(self, call: Call[T]) -> T:
        exchange = Exchange(self._settings, call)
        while True:
            try:
                return exchange.result(self._attempt(exchange))
            except NexusError as error:
                pause = exchange.pause_after(error)
            time.sleep(pause)

    def close(self) -> None:
        if pool := self._pools.pop(os.getpid(), None):
            pool.close()

    def _own_pool(self) -> httpx2.Client:
        pid = os.getpid()
        if pool := self._given or self._pools.get(pid):
            return pool
        return self._pools.setdefault(pid, _new_pool(httpx2.Client, self._settings.base_url))

    def _attempt(self, exchange: Exchange[T]) -> Reply:
        # httpx2 times each read by itself, and name lookup not at all. Only a thread that does no
        # reading can hold one deadline against a server that sends a byte now and then.
        pool = self._own_pool()
        request = exchange.next_request(pool)
        reply = Reply()
        answered, finished, abandoned = threading.Event(), threading.Event(), threading.Event()

        if len(request.content) > _UPLOAD_PIECE_BYTES:
            request.stream = _Upload(request.content, abandoned)

        def receive() -> None:
            try:
                response = pool.send(request, stream=True, auth=None, follow_redirects=False)
                with contextlib.closing(response):
                    reply.begin(response)
                    answered.set()
                    for chunk in response.iter_bytes():
                        if abandoned.is_set() or not reply.body.feed(chunk):
                            return
                    # Hanging up makes a body of unstated length look complete.
                    if not abandoned.is_set():
                        reply.body.end()
            except Exception as fault:
                reply.fault = fault
            finally:
                # A pool that was closed while it connected has forgotten the connection.
                if pool.is_closed and (stream := _stream_of(reply.response)):
                    stream.close()
                finished.set()
                answered.set()

        context = contextvars.copy_context()
        try:
            if not start_thread("nexus-request", lambda: context.run(receive)):
                receive()
            if answered.wait(exchange.time_left()):
                finished.wait(exchange.time_for_body(reply))
        finally:
            if not finished.is_set():
                abandoned.set()
                _hang_up(reply.response)
        return reply


def _stream_of(response: httpx2.Response | None) -> Any:
    return None if response is None else response.extensions.get("network_stream")


def _hang_up(response: httpx2.Response | None) -> None:
    """Ends a read that another thread is blocked in, unless other requests share the socket."""
    if response is None or response.is_closed or response.http_version == "HTTP/2":
        return
    stream = _stream_of(response)
    connection = stream and stream.get_extra_info("socket")
    if isinstance(connection, socket.socket):
        with contextlib.suppress(OSError):
            # The base method: that of a TLS socket would take its state from under the reader.
            socket.socket.shutdown(connection, socket.SHUT_RDWR)


class AsyncHttp:
    def __init__(self, settings: Settings, given: httpx2.AsyncClient | None) -> None:
        self._settings = settings
        self.is_ours = given is None
        self._pool = given or _new_pool(httpx2.AsyncClient, settings.base_url)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def exchange(self, call: Call[T]) -> T:
        exchange = Exchange(self._settings, call)
        while True:
            try:
                return exchange.result(await self._attempt(exchange))
            except NexusError as error:
                pause = exchange.pause_after(error)
            await asyncio.sleep(pause)

    async def close(self) -> None:
        if self.is_ours:
            await self._own_pool().aclose()

    def _own_pool(self) -> httpx2.AsyncClient:
        # Connections belong to the loop that made them, and each `asyncio.run` has a new one.
        loop = asyncio.get_running_loop()
        if self.is_ours and (self._loop not in (None, loop) or self._pool.is_closed):
            self._pool = _new_pool(httpx2.AsyncClient, self._settings.base_url)
        self._loop = loop
        return self._pool

    async def _attempt(self, exchange: Exchange[T]) -> Reply:
        pool = self._own_pool()
        request = exchange.next_request(pool)
        reply = Reply()

        async def receive() -> None:
            reply.begin(await pool.send(request, stream=True, auth=None, follow_redirects=False))

        async def read(response: httpx2.Response) -> None:
            async for chunk in response.aiter_bytes():
                if not reply.body.feed(chunk):
                    return
            reply.body.end()

        try:
            try:
                await asyncio.wait_for(receive(), exchange.time_left())
                assert reply.response is not None
                await asyncio.wait_for(read(reply.response), exchange.time_for_body(reply))
            finally:
                if reply.response is not None:
                    await reply.response.aclose()
        except asyncio.TimeoutError:
            pass
        except Exception as fault:
            reply.fault = fault
        return reply
