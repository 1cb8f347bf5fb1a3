"""Puts a tap at a client's `send`. A transport would ignore proxy variables and `proxy=`."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import httpx2

from ..._protocol.errors import invalid_config
from ..._runtime.error_listener import ErrorHandler
from .._calls.call_writer import Faults, Settings
from .played import httpx_response
from .tap import Exchange, SessionSource
from .watch_response import queue_if_ended

Client = TypeVar("Client")
Tap = Callable[[httpx2.Request], Exchange]

# What the openai and anthropic packages give a client that they make themselves.
_PROVIDER_DEFAULTS: dict[str, Any] = {
    "timeout": httpx2.Timeout(600, connect=5),
    "limits": httpx2.Limits(max_connections=1000, max_keepalive_connections=100),
    "follow_redirects": True,
}


def new_tap(source: SessionSource | None, on_error: ErrorHandler | None, **options: bool) -> Tap:
    settings = Settings(Faults(on_error), **options)
    return lambda request: Exchange(request, source, settings)


def tapped_send(send: Callable[..., Any], tap: Tap, is_async: bool) -> Callable[..., Any]:
    def send_blocking(request: httpx2.Request, **options: Any) -> Any:
        exchange = tap(request)
        if exchange.played:
            return httpx_response(exchange.played, request, options.get("stream"))
        try:
            with exchange.sending():
                if exchange.call:
                    exchange.call.queue.wait()
                return exchange.answered(send(request, **options))
        finally:
            if queue := queue_if_ended(exchange.call):
                queue.wait()

    async def send_async(request: httpx2.Request, **options: Any) -> Any:
        exchange = tap(request)
        if exchange.played:
            return httpx_response(exchange.played, request, options.get("stream"))
        try:
            with exchange.sending():
                if exchange.call:
                    await exchange.call.queue.wait_async()
                return exchange.answered(await send(request, **options))
        finally:
            if queue := queue_if_ended(exchange.call):
                await queue.wait_async()

    return send_async if is_async else send_blocking


def new_client(usual: type[Client], base: Any, tap: Tap, options: dict[str, Any]) -> Client:
    client: Any = (base or usual)(**options)

    def send(request: httpx2.Request, **options: Any) -> Any:
        # Looked up each time, since monitoring may patch the class later.
        return type(client).send(client, request, **options)

    client.send = tapped_send(send, tap, hasattr(client, "aclose"))
    return cast(Client, client)


def capture_http_client(
    source: SessionSource | None = None,
    *,
    on_error: ErrorHandler | None = None,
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
    return new_client(httpx2.Client, base, new_tap(source, on_error), options)


def capture_async_http_client(
    source: SessionSource | None = None,
    *,
    on_error: ErrorHandler | None = None,
    base: Any = None,
    **options: Any,
) -> httpx2.AsyncClient:
    """`capture_http_client` for an async client, built on `httpx2.AsyncClient` or `base`."""
    options = options if base else _PROVIDER_DEFAULTS | options
    return new_client(httpx2.AsyncClient, base, new_tap(source, on_error), options)


class StandIn:
    """Has the members of another object but for its own, and passes for it in `isinstance`."""

    def __init__(self, inner: Any) -> None:
        self._inner = inner

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return self._inner.__class__

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)


class _TappedView(StandIn):
    """Stands for an HTTP client that others use untapped."""

    def __init__(self, client: Any, tap: Tap) -> None:
        super().__init__(inner := client._inner if type(client) is _TappedView else client)
        self.send = tapped_send(
            lambda request, **options: inner.send(request, **options), tap, hasattr(inner, "aclose")
        )


def _copy_with_tap(client: Any, tap: Tap, **options: Any) -> Any:
    # The copy must send through the client's own HTTP client, to keep the user's proxy, pool or
    # mock. Neither package has a getter for that, so it is found by its kind and by no name.
    members = (options.get("http_client"), *getattr(client, "__dict__", {}).values())
    own = next((each for each in members if hasattr(each.__class__, "build_request")), None)
    if own is None or not hasattr(type(client), "copy"):
        raise invalid_config("client", "must be a client of the openai or anthropic package")
    copy = type(client).copy(client, **options | {"http_client": _TappedView(own, tap)})
    # Some clients' `copy` forgets an AWS profile or an Azure deployment, or else the HTTP client.
    for name, value in vars(client).items():
        if not options and vars(copy).get(name, value) is None:
            vars(copy)[name] = value
    copy.copy = copy.with_options = functools.partial(_copy_with_tap, copy, tap)
    return copy


def wrap_openai(
    client: Client,
    session: SessionSource,
    *,
    on_error: ErrorHandler | None = None,
    requests: bool = True,
) -> Client:
    """A copy of a provider's client, blocking or async, with a tap on its own HTTP client.

    `session` and `on_error` are the tap's `source` and `on_error`. `requests=False` leaves out the
    bodies of each whole request and reply.
    """
    tap = new_tap(session, on_error, keeps_bodies=requests)
    copy: Client = _copy_with_tap(client, tap)
    return copy


# The two packages come from one generator, so their clients are copied alike.
wrap_anthropic = wrap_openai
