from collections.abc import Callable
from typing import Any, NamedTuple

from .._protocol.errors import NexusError, invalid_config
from .._protocol.span import ABSENT, CAPTURE_RULE, MAX_BODY_BYTES, ContentCapture
from .._runtime.error_listener import ErrorListener


class RedactContext(NamedTuple):
    session_id: str
    type: str
    schema: str


Redact = Callable[[Any, RedactContext], object]


class CaptureRule:
    """Decides what is kept of each payload."""

    def __init__(
        self,
        mode: ContentCapture,
        redact: Redact | None,
        redact_call: Redact | None,
        on_error: ErrorListener,
    ) -> None:
        if not isinstance(mode, str) or mode not in MAX_BODY_BYTES:
            raise invalid_config("content_capture", CAPTURE_RULE)
        if mode == "REDACTED" and redact is None:
            raise invalid_config("redact", "is needed when content_capture is REDACTED")
        self.mode = mode
        self._redact = redact
        self.has_redact = redact is not None
        self._redact_call = redact_call
        self._on_error = on_error

    def apply(
        self, session_id: str, type: str, schema: str, payload: object
    ) -> tuple[ContentCapture, object]:
        if payload is ABSENT or not MAX_BODY_BYTES[self.mode]:
            return self.mode, ABSENT
        if self._redact is None:
            return self.mode, payload
        kept = self._run("redact", self._redact, payload, RedactContext(session_id, type, schema))
        return "DISABLED" if kept is ABSENT else self.mode, kept

    @property
    def redacts_calls(self) -> bool:
        return self._redact is not None or self._redact_call is not None

    def redact_call(self, session_id: str, type: str, schema: str, body: object) -> object:
        """What may be kept of a whole request or reply, or ABSENT. Needs `redacts_calls`."""
        if self._redact_call is None:
            # `redact` was written for conversation events, and would let these through in clear.
            message = "requests and replies have no body, as redact is given without redact_call"
            self._on_error.once(("REDACT_CALL_MISSING", message))
            return ABSENT
        context = RedactContext(session_id, type, schema)
        return self._run("redact_call", self._redact_call, body, context)

    def _run(self, name: str, hook: Redact, value: object, context: RedactContext) -> object:
        try:
            return hook(value, context)
        except Exception as fault:
            # Only its name is kept, since its message may quote the payload.
            message = f"{name} raised {type(fault).__name__}, so the event has no body"
        self._on_error(NexusError("REDACT_FAILED", message))
        return ABSENT
