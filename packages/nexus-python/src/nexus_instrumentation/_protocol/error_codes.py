"""The codes and reasons that this release knows. Both sets are open: a server may send others."""

from typing import Literal, TypeAlias

ErrorCode: TypeAlias = (
    Literal[
        "CAPTURE_NO_SESSION",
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
        "TIMEOUT",
    ]
    | str
)

# The rule that an event broke, when the code is REPLAY_EVENT_INVALID.
RefusalReason: TypeAlias = (
    Literal[
        "capture",
        "identifier",
        "payload_cycle",
        "payload_depth",
        "payload_duplicate_key",
        "payload_size",
        "payload_syntax",
        "payload_type",
        "payload_unicode",
        "sequence",
        "span_id",
        "timestamp",
        "trace_id",
    ]
    | str
)
