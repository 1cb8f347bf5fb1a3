"""Work that runs twice must give the same IDs both times, in any language and any later release."""

import hashlib
from collections.abc import Sequence

from .batch import invalid_batch

_LENGTH_BYTES = 8


def hash_parts(*parts: str) -> str:
    """Frames each part with its length, so that no two lists hash alike."""
    try:
        encoded = [str.encode(part) for part in parts]
    except (TypeError, UnicodeEncodeError):
        raise invalid_batch("operation IDs and event keys must be str of valid Unicode") from None
    framed = b"".join([len(part).to_bytes(_LENGTH_BYTES, "big") + part for part in encoded])
    return hashlib.sha256(framed).hexdigest()


def evidence_batch_key(operation_id: str, keys: Sequence[str]) -> str:
    """The `Idempotency-Key` of a batch. It covers the operation and the keys, and no content."""
    if isinstance(keys, str):
        raise invalid_batch("keys is a list of event keys, not one str")
    return "nexus:evidence:v2:" + hash_parts(operation_id, *keys)


def derive_trace_id(operation_id: str, session_id: str) -> str:
    return hash_parts("nexus:trace:v1", operation_id, session_id)[:32]


def derive_span_id(operation_id: str, session_id: str, event_id: str) -> str:
    return hash_parts("nexus:span:v1", operation_id, session_id, event_id)[:16]


def derive_destination(base_url: str, api_key: str) -> str:
    """Names who spooled rows are meant for, without storing the key."""
    return hash_parts("nexus:destination:v1", base_url.rstrip("/"), api_key)
