"""The tap on every client of httpx2 and httpx, also those that were made before it."""

import contextlib
import functools
import importlib
import importlib.util
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from .._intake.ambient import current_trace
from .._intake.tapes import tape_of_call
from .._runtime.error_listener import ErrorHandler
from .._runtime.threads import holding
from ..capture._providers import find_route
from ..capture._tap.clients import Tap, new_tap, tapped_send
from .aiohttp_tap import send_over_aiohttp

# One for each open recorder. The newest serves.
_taps: list[Tap] = []
# The one for tapes, once one is loaded. It stays, since their work may outlive any block.
_playing: list[Tap] = []
# By class and name: our method, and the one under it.
_placed: dict[tuple[type, str], tuple[Any, Any]] = {}
# An httpx client's transport may be aiohttp, whose request is then the same call.
_is_in_httpx = ContextVar("nexus_is_in_httpx", default=False)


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
