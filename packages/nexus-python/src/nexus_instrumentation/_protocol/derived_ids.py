"""Work that runs twice must give the same IDs both times, in any language and any later release."""

from .batch_key import hash_parts


def derive_trace_id(operation_id: str, session_id: str) -> str:
    return hash_parts("nexus:trace:v1", operation_id, session_id)[:32]


def derive_span_id(operation_id: str, session_id: str, event_id: str) -> str:
    return hash_parts("nexus:span:v1", operation_id, session_id, event_id)[:16]


def derive_destination(base_url: str, api_key: str) -> str:
    """Names who spooled rows are meant for, without storing the key."""
    return hash_parts("nexus:destination:v1", base_url.rstrip("/"), api_key)
