"""Shows the tap an exchange of aiohttp's as one of httpx2's. The bytes still travel by aiohttp."""

import importlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import httpx2

from ..capture._tap.clients import StandIn, Tap, tapped_send

# aiohttp has undone the encoding by the time that the body is read.
_ABOUT_ENCODING = (b"content-encoding", b"content-length")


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
