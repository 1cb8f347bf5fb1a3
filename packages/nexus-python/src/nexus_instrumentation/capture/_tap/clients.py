"""Overrides `send`, since a transport of our own would ignore proxy variables and `proxy=`."""

import functools
import inspect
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


@functools.cache
def _tapped(base: Any) -> Any:
    class TappedClient(base):  # type: ignore[misc]
        def __init__(self, tap: Tap, **options: Any) -> None:
            super().__init__(**options)
            self._nexus_tap = tap

        def send(self, request: httpx2.Request, **options: Any) -> Any:
            exchange = self._nexus_tap.begin(request)
            with exchange.sending():
                return exchange.answered(super().send(request, **options))

    class TappedAsyncClient(TappedClient):
        async def send(self, request: httpx2.Request, **options: Any) -> Any:
            exchange = self._nexus_tap.begin(request)
            with exchange.sending():
                return exchange.answered(await base.send(self, request, **options))

    return TappedAsyncClient if inspect.iscoroutinefunction(base.send) else TappedClient


def capture_http_client(
    source: SessionSource | None = None,
    *,
    on_error: OnError | None = None,
    base: Any = None,
    **options: Any,
) -> httpx2.Client:
    """An HTTP client that records each call to a model, and passes everything else untouched.

    Give it to a provider's client as `http_client`. `source` is a session, or a function that
    picks one from the request; without it, each call goes to the session of `use_session`.
    `on_error` hears of anything that could not be recorded; the default logs a warning.

    The other options are those of `httpx2.Client`, or of `base` if you name another class to build
    on, such as `openai.DefaultHttpxClient`.
    """
    options = options if base else _PROVIDER_DEFAULTS | options
    client: httpx2.Client = _tapped(base or httpx2.Client)(Tap(source, on_error), **options)
    return client


def capture_async_http_client(
    source: SessionSource | None = None,
    *,
    on_error: OnError | None = None,
    base: Any = None,
    **options: Any,
) -> httpx2.AsyncClient:
    """`capture_http_client` for an async client, built on `httpx2.AsyncClient` or `base`."""
    options = options if base else _PROVIDER_DEFAULTS | options
    kind = _tapped(base or httpx2.AsyncClient)
    client: httpx2.AsyncClient = kind(Tap(source, on_error), **options)
    return client
