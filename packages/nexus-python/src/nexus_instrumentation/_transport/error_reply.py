import json
import re

from .._protocol.errors import NexusError
from .backoff import parse_retry_after
from .bounded_reader import BoundedReader

# Ours are a line long. Anything bigger is some proxy's page.
MAX_ERROR_BYTES = 65_536
# The status says enough, so a stalled error body must not use up the time left for retries.
ERROR_BODY_TIMEOUT_S = 1.0
_MAX_MESSAGE_LENGTH = 512
_RETRYABLE_STATUSES = (408, 429, 500, 502, 503, 504)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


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
