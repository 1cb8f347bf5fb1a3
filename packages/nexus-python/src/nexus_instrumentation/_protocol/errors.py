import json
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

# The codes and reasons that the SDK knows. Both sets are open: a server may send others.
ErrorCode: TypeAlias = (
    Literal[
        "CAPTURE_NO_SESSION",
        "CAPTURE_NO_TAP",
        "CAPTURE_SESSION_UNCERTAIN",
        "CAPTURE_UNSUPPORTED",
        "CONFIG_INVALID",
        "CONTENT_UNAVAILABLE",
        "EVIDENCE_ACK_INVALID",
        "EVIDENCE_BATCH_INVALID",
        "EVIDENCE_BATCH_TOO_LARGE",
        "HTTP_ERROR",
        "IDEMPOTENCY_CONFLICT",
        "NETWORK_ERROR",
        "OPERATION_NOT_OWNED",
        "RECORDER_CLOSED",
        "REDACT_CALL_MISSING",
        "REDACT_FAILED",
        "REPLAY_EVENT_INVALID",
        "REQUEST_INVALID",
        "RESPONSE_INVALID",
        "SPOOL_ADOPTED",
        "SPOOL_DAMAGED",
        "SPOOL_FOREIGN_ROWS",
        "SPOOL_FULL",
        "SPOOL_REPLACED",
        "SPOOL_ROW_DAMAGED",
        "SPOOL_ROW_PURGED",
        "SPOOL_UNAVAILABLE",
        "SPOOL_VERSION_UNSUPPORTED",
        "TAPE_INVALID",
        "TAPE_MISMATCH",
        "TIMEOUT",
    ]
    | str
)

# The rule that an event broke, when the code is REPLAY_EVENT_INVALID.
RefusalReason: TypeAlias = (
    Literal[
        "capture",
        "identifier",
        "label",
        "payload_cycle",
        "payload_depth",
        "payload_duplicate_key",
        "payload_size",
        "payload_syntax",
        "payload_type",
        "payload_unicode",
        "score",
        "sequence",
        "span_id",
        "timestamp",
        "trace_id",
    ]
    | str
)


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


def json_pointer(keys: Iterable[object]) -> str:
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in keys)


def invalid_request(field: str, rule: str) -> NexusError:
    return NexusError("REQUEST_INVALID", f"{field} {rule}")


def invalid_config(field: str, rule: str) -> NexusError:
    return NexusError("CONFIG_INVALID", f"{field} {rule}")
