from collections.abc import Callable
from typing import Any

from .._protocol.errors import NexusError, invalid_config
from .._protocol.span import ABSENT, CAPTURE_RULE, MAX_BODY_BYTES, ContentCapture
from .error_handler import ErrorHandler
from .types import RedactContext

Redact = Callable[[Any, RedactContext], object]


class CaptureRule:
    """Decides what is kept of each payload."""

    def __init__(self, mode: ContentCapture, redact: Redact | None, on_error: ErrorHandler) -> None:
        if not isinstance(mode, str) or mode not in MAX_BODY_BYTES:
            raise invalid_config("content_capture", CAPTURE_RULE)
        if mode == "REDACTED" and redact is None:
            raise invalid_config("redact", "is needed when content_capture is REDACTED")
        self._mode = mode
        self._redact = redact
        self._on_error = on_error

    def apply(
        self, session_id: str, type: str, schema: str, payload: object
    ) -> tuple[ContentCapture, object]:
        if payload is ABSENT or not MAX_BODY_BYTES[self._mode]:
            return self._mode, ABSENT
        if self._redact is None:
            return self._mode, payload
        try:
            return self._mode, self._redact(payload, RedactContext(session_id, type, schema))
        except Exception as fault:
            # Only its name is kept, since its message may quote the payload.
            name = fault.__class__.__name__
        self._on_error(
            NexusError("REDACT_FAILED", f"redact raised {name}, so the event has no body")
        )
        return "DISABLED", ABSENT
