import json
from collections.abc import Iterable
from typing import Any

from .error_codes import ErrorCode, RefusalReason


class NexusError(Exception):
    """Every failure of the SDK. `code` and `reason` are stable; the message is for people."""

    operation_id: str | None = None
    """Set on an error that a recorder reports about one operation."""
    event_key: str | None = None
    """Set on an error that a recorder reports about one event."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        *,
        status: int = 0,
        retryable: bool = False,
        reason: RefusalReason | None = None,
        path: str | None = None,
        request_id: str | None = None,
        retry_after_ms: float | None = None,
    ) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message
        self.status = status
        """The HTTP status, or 0 when no reply came. A batch refused for its size has 413."""
        self.retryable = retryable
        """Whether sending the same bytes again can succeed."""
        self.reason = reason
        """Narrows `code`: the rule that an event broke, or why a body is unavailable."""
        self.path = path
        """A JSON Pointer to the refused value."""
        self.request_id = request_id
        self.retry_after_ms = retry_after_ms
        """How long the server asked us to wait."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Task queues and process pools pickle errors, and the default would lose an argument.
        return type(self), (self.code, self.message), self.__dict__


def refuse_event(reason: RefusalReason, path: str, rule: str) -> NexusError:
    """The builder's refusal. `rule` says what the value must be, and never quotes it."""
    # A path holds the caller's keys, which may hold control characters.
    message = f"{json.dumps(path)} {rule}"
    return NexusError("REPLAY_EVENT_INVALID", message, reason=reason, path=path)


def payload_pointer(keys: Iterable[object]) -> str:
    escaped = (str(key).replace("~", "~0").replace("/", "~1") for key in keys)
    return "/".join(["/payload", *escaped])


def invalid_request(field: str, rule: str) -> NexusError:
    return NexusError("REQUEST_INVALID", f"{field} {rule}")


def invalid_config(field: str, rule: str) -> NexusError:
    return NexusError("CONFIG_INVALID", f"{field} {rule}")
