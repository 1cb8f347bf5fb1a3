"""Overrides `send`, since a transport of our own would ignore proxy variables and `proxy=`."""

from typing import Any

import httpx2

from .._calls.faults import OnError
from .._calls.session_source import SessionSource
from .tap import Tap

# What the openai and anthropic packages give a client that they make themselves.
_PROVIDER_DEFAULTS: dict[str, Any] = {
    "timeout": httpx2.Timeout(600, connect=5),
    "limits": httpx2.Limits(max_connections=1000, max_keepalive_connections=100),
    "follow_redirects": True,
}


class _TappedClient(httpx2.Client):
    def __init__(self, tap: Tap, **options: Any) -> None:
        super().__init__(**_PROVIDER_DEFAULTS | options)
        self._nexus_tap = tap

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        exchange = self._nexus_tap.begin(request)
        if exchange is None:
            return super().send(request, **options)
        try:
            response = super().send(request, **options)
        except BaseException as error:
            exchange.failed(error)
            raise
        exchange.answered(response)
        return response


class _TappedAsyncClient(httpx2.AsyncClient):
    def __init__(self, tap: Tap, **options: Any) -> None:
        super().__init__(**_PROVIDER_DEFAULTS | options)
        self._nexus_tap = tap

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        exchange = self._nexus_tap.begin(request)
        if exchange is None:
            return await super().send(request, **options)
        try:
            response = await super().send(request, **options)
        except BaseException as error:
            exchange.failed(error)
            raise
        exchange.answered(response)
        return response


def capture_http_client(
    source: SessionSource | None = None, *, on_error: OnError | None = None, **options: Any
) -> httpx2.Client:
    """An HTTP client that records each call to a model, and passes everything else untouched.

    Give it to a provider's client as `http_client`. `source` is a session, or a function that
    picks one from the request; without it, each call goes to the session of `use_session`.
    `on_error` hears of anything that could not be recorded; the default logs a warning. The other
    options are those of `httpx2.Client`.
    """
    return _TappedClient(Tap(source, on_error), **options)


def capture_async_http_client(
    source: SessionSource | None = None, *, on_error: OnError | None = None, **options: Any
) -> httpx2.AsyncClient:
    """`capture_http_client` for an async client. The options are those of `httpx2.AsyncClient`."""
    return _TappedAsyncClient(Tap(source, on_error), **options)
