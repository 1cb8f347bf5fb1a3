"""The `error` of a `model.failed` event."""

from collections.abc import Sequence

import httpx2

from ..._protocol.ai_events import Json, given
from .._parts.call_body import CallBody
from .._parts.credentials import mask_secrets

# Enough for any explanation, and less than a proxy's whole error page.
_MAX_MESSAGE_CODE_POINTS = 2000
_CREDENTIAL_HEADERS = ("authorization", "x-api-key", "api-key")

NOT_JSON = {"name": "ProviderError", "message": "the reply is not a JSON object"}
ENDED_EARLY = {"name": "ConnectionError", "message": "the stream ended before its last frame"}


def has_error(body: Json) -> bool:
    return body.get("type") == "error" or body.get("error") is not None


def provider_failure(text: str, body: Json | None, status: int | None = None) -> Json:
    """From an error status, or an error in a frame or a reply. `body` is `text`, parsed."""
    body = body or {}
    details = body["error"] if isinstance(body.get("error"), dict) else body
    messages = (details.get("message"), body.get("error"), text, f"HTTP {status}")
    codes = (details.get("code"), details.get("type"))
    return given(
        name="ProviderError",
        message=next(each for each in messages if each and isinstance(each, str)),
        code=next((each for each in codes if type(each) in (str, int, float)), None),
        status=status,
    )


def connection_failure(error: Exception) -> Json:
    # Some of httpx2's errors, such as a timeout in an async call, say nothing but their name.
    return {"name": "ConnectionError", "message": str(error) or type(error).__name__}


def as_given(failure: Json, reply: CallBody | None) -> object:
    """A wrapper that records no requests keeps the error that a reply holds as it is."""
    own = reply.value.get("error") if reply and failure["name"] == "ProviderError" else None
    return own or failure


def request_secrets(request: httpx2.Request | None) -> list[str]:
    """What an error might quote, and must not. Ask late, since `auth` adds a header on sending."""
    if request is None:
        return []
    query = request.url.query.decode()
    return [*(request.headers.get(name, "") for name in _CREDENTIAL_HEADERS), query]


def fit_to_record(error: object, secrets: Sequence[str]) -> object:
    if isinstance(error, dict):
        return {key: fit_to_record(member, secrets) for key, member in error.items()}
    if isinstance(error, str):
        return mask_secrets(error, secrets)[:_MAX_MESSAGE_CODE_POINTS]
    return error
