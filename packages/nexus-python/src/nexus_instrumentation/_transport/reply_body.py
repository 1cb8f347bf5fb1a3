"""Reads the body of a reply within bounds, and makes an error of one outside 2xx."""

import json
import re

from .._protocol.errors import NexusError
from .._protocol.limits import MAX_REPLY_BYTES
from .._protocol.strict_json import StrictJsonError, decode_utf8
from .backoff import parse_retry_after

# Ours are a line long. Anything bigger is some proxy's page.
MAX_ERROR_BYTES = 65_536
# The status says enough, so a stalled error body must not use up the time left for retries.
ERROR_BODY_TIMEOUT_S = 1.0
_MAX_MESSAGE_LENGTH = 512
_RETRYABLE_STATUSES = (408, 429, 500, 502, 503, 504)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def _unreadable(reason: str, problem: str) -> NexusError:
    # Only a broken connection may go better next time.
    retryable = reason == "incomplete"
    return NexusError(
        "RESPONSE_INVALID", f"the reply {problem}", reason=reason, retryable=retryable
    )


class BoundedReader:
    """Collects a body as strict UTF-8, up to a limit. Whoever feeds it does the waiting."""

    def __init__(self, max_bytes: int = MAX_REPLY_BYTES) -> None:
        self._max_bytes = max_bytes
        self._data = bytearray()
        self._too_large = False
        self._complete = False

    def feed(self, chunk: bytes) -> bool:
        """Takes a chunk, and says whether to read on."""
        if len(self._data) + len(chunk) > self._max_bytes:
            self._too_large = True
        else:
            self._data += chunk
        return not self._too_large

    def end(self) -> None:
        self._complete = True

    def text(self) -> str:
        """Raises `RESPONSE_INVALID`, with the `reason` too_large, incomplete or unicode."""
        if self._too_large:
            raise _unreadable("too_large", f"is over {self._max_bytes} bytes")
        if not self._complete:
            raise _unreadable("incomplete", "was cut short or stalled")
        try:
            return decode_utf8(self._data)
        except StrictJsonError:
            raise _unreadable("unicode", "is not valid UTF-8") from None


def read_error_reply(status: int, retry_after: str, body: BoundedReader, key: str) -> NexusError:
    """The error that a reply outside 2xx stands for. A body that is not ours is never quoted."""
    try:
        fields = json.loads(body.text())
    except (NexusError, ValueError, RecursionError):
        fields = None

    def text(name: str) -> str | None:
        value = fields.get(name) if isinstance(fields, dict) else None
        if not isinstance(value, str) or not value:
            return None
        # A gateway may echo the request's headers, and the text ends up in terminals.
        return _UNPRINTABLE.sub(" ", value.replace(key, "[key]")[:_MAX_MESSAGE_LENGTH])

    code = text("code")
    return NexusError(
        code or "HTTP_ERROR",
        (code and text("message")) or f"the server answered {status}",
        status=status,
        retryable=status in _RETRYABLE_STATUSES,
        reason=text("reason"),
        request_id=text("request_id"),
        retry_after_ms=parse_retry_after(retry_after),
    )
