"""The tap on every client of httpx2 and httpx, also those that were made before it."""

import contextlib
import functools
import importlib
import importlib.util
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextvars import ContextVar
from typing import Any

import httpx2

from .._intake.ambient import current_trace
from .._intake.tapes import tape_of_call
from .._runtime.error_listener import ErrorHandler
from .._runtime.threads import holding
from ..capture._providers import find_route
from ..capture._tap.clients import StandIn, Tap, new_tap, tapped_send

# aiohttp has undone the encoding by the time that the body is read.
_ABOUT_ENCODING = (b"content-encoding", b"content-length")

# One for each open recorder. The newest serves.
_taps: list[Tap] = []
# The one for tapes, once one is loaded. It stays, since their work may outlive any block.
_playing: list[Tap] = []
# By class and name: our method, and the one under it.
_placed: dict[tuple[type, str], tuple[Any, Any]] = {}
# An httpx client's transport may be aiohttp, whose request is then the same call.
_is_in_httpx = ContextVar("nexus_is_in_httpx", default=False)


class _Content(StandIn):
    """Stands for a response's `content`, and reads it through the tap."""

    def __init__(self, chunks: AsyncIterator[bytes], own: Any) -> None:
        super().__init__(own)
        self._chunks, self._rest = chunks, b""

    def iter_any(self) -> AsyncIterator[bytes]:
        return self._chunks

    async def read(self) -> bytes:
        return b"".join([chunk async for chunk in self._chunks])

    async def readline(self, **_: object) -> bytes:
        parts = [self._rest]
        while b"\n" not in parts[-1] and (chunk := await anext(self._chunks, b"")):
            parts.append(chunk)
        line, end, self._rest = b"".join(parts).partition(b"\n")
        return line + end


class _Played:
    """Passes for a response of aiohttp's, when a tape has answered and nothing was sent."""

    def __init__(self, played: httpx2.Response) -> None:
        self.status, self.reason = played.status_code, played.reason_phrase
        self.headers = played.headers
        self.content = _Content(played.aiter_bytes(), None)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return importlib.import_module("aiohttp").ClientResponse

    async def text(self) -> str:
        return (await self.content.read()).decode()

    async def json(self) -> Any:
        return json.loads(await self.text())

    def release(self) -> None:
        pass


async def send_over_aiohttp(
    send: Callable[[], Awaitable[Any]], tap: Tap, method: str, url: object, options: dict[str, Any]
) -> Any:
    """Shows the tap an exchange of aiohttp's as one of httpx2's. aiohttp still sends the bytes."""
    data = options.get("data")
    if not isinstance(data, (str, bytes)):
        return await send()
    response: Any = None

    async def send_own(request: httpx2.Request, **_: object) -> httpx2.Response:
        nonlocal response
        response = await send()
        headers = [each for each in response.raw_headers if each[0].lower() not in _ABOUT_ENCODING]
        body = response.content.iter_any()
        return httpx2.Response(response.status, headers=headers, content=body, request=request)

    request = httpx2.Request(method, str(url), headers=options["headers"], content=data)
    watched = await tapped_send(send_own, tap, True)(request, stream=True)
    if response is None:
        return _Played(watched)
    response.content = _Content(watched.aiter_bytes(), response.content)
    return response


def _tap_for(method: str, target: str) -> Tap | None:
    if not (_taps or _playing) or not find_route(method, target.partition("?")[0]):
        return None
    if _playing and tape_of_call():
        return _playing[0]
    trace = current_trace()
    return None if trace and trace.intake.is_off else next(iter(_taps[-1:]), None)


def _blocking(under: Any) -> Any:
    def send(self: Any, request: Any, **options: Any) -> Any:
        if not (tap := _tap_for(request.method, request.url.raw_path.decode())):
            return under(self, request, **options)
        return tapped_send(functools.partial(under, self), tap, False)(request, **options)

    return send


def _async(under: Any) -> Any:
    async def send(self: Any, request: Any, **options: Any) -> Any:
        if not (tap := _tap_for(request.method, request.url.raw_path.decode())):
            return await under(self, request, **options)
        with holding(_is_in_httpx, True):
            return await tapped_send(functools.partial(under, self), tap, True)(request, **options)

    return send


def _aiohttp(under: Any) -> Any:
    def request(self: Any, method: str, url: Any, **options: Any) -> Any:
        send = functools.partial(under, self, method, url, **options)
        headers = options.get("headers")
        # Only Gemini's client is known to read a reply in the ways that can be watched.
        client = headers.get("x-goog-api-client", "") if isinstance(headers, dict) else ""
        is_gemini = "google-genai-sdk" in client and not _is_in_httpx.get()
        tap = is_gemini and _tap_for(method.upper(), str(url))
        return send_over_aiohttp(send, tap, method, url, options) if tap else send()

    return request


def _module(name: str) -> Any:
    """None if it is missing, or so broken that the application cannot be using it."""
    with contextlib.suppress(Exception):
        return importlib.import_module(name)
    return None


def _place(kind: type, name: str, wrap: Callable[[Any], Any]) -> None:
    under = getattr(kind, name)
    if under is not _placed.get((kind, name), (None,))[0]:
        _placed[kind, name] = (functools.wraps(under)(wrap(under)), under)
        setattr(kind, name, _placed[kind, name][0])


def _has_gemini() -> bool:
    with contextlib.suppress(ImportError, ValueError):
        return importlib.util.find_spec("google.genai") is not None
    return False


def _place_all() -> None:
    for package in filter(None, map(_module, ("httpx2", "httpx"))):
        _place(package.Client, "send", _blocking)
        _place(package.AsyncClient, "send", _async)
    # Gemini's async client sends through aiohttp wherever that is installed.
    if aiohttp := _has_gemini() and _module("aiohttp"):
        _place(aiohttp.ClientSession, "request", _aiohttp)


def keep_tap() -> None:
    """From now on, a tape answers the calls of its session, whether or not a recorder is open."""
    _place_all()
    _playing[:] = [new_tap(None, None)]


def open_tap(on_error: ErrorHandler | None) -> Callable[[], None]:
    """Starts to record the calls of any session. Gives the function that stops it."""
    _place_all()
    _taps.append(tap := new_tap(None, on_error))

    def close() -> None:
        with contextlib.suppress(ValueError):
            _taps.remove(tap)
        while _placed and not _taps and not _playing:
            (kind, name), (ours, under) = _placed.popitem()
            # What was put over the tap goes on calling it, and it then passes all on.
            if getattr(kind, name) is ours:
                setattr(kind, name, under)

    return close
