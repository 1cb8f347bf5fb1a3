import json
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from .errors import NexusError
from .identifiers import is_event_key
from .limits import MAX_BATCH_BYTES, MAX_BATCH_ITEMS, MAX_SHORT_STRING_BYTES
from .span import Span

# Fewer calls than one at a time, and an oversized batch is still never built whole.
_ITEMS_PER_GROUP = 4
_HEAD, _TAIL = b'{"items":[', b"]}"

_ASCII = json.JSONEncoder(separators=(",", ":"), allow_nan=False)
_UNICODE = json.JSONEncoder(separators=(",", ":"), allow_nan=False, ensure_ascii=False)


class EvidenceItem(TypedDict):
    """`event_key` names the item in the acknowledgement. Keep it when you retry or split."""

    event_key: str
    span: Span


def invalid_batch(problem: str) -> NexusError:
    return NexusError("EVIDENCE_BATCH_INVALID", problem)


def event_keys_of(items: Sequence[EvidenceItem]) -> list[str]:
    """Refuses a list of items that no valid acknowledgement could answer."""
    if not isinstance(items, (list, tuple)):
        raise invalid_batch("a batch is a list of items")
    if not 1 <= len(items) <= MAX_BATCH_ITEMS:
        raise invalid_batch(f"a batch holds 1 to {MAX_BATCH_ITEMS} items, not {len(items)}")
    keys: dict[str, None] = {}
    for index, item in enumerate(items):
        key = item.get("event_key") if isinstance(item, Mapping) else None
        if not is_event_key(key):
            raise invalid_batch(
                f'the "event_key" of item {index} must be 1 to {MAX_SHORT_STRING_BYTES} bytes '
                "of valid Unicode, not blank, with no control character"
            )
        if key in keys:
            raise invalid_batch(f"item {index} repeats an earlier event key")
        keys[key] = None
    return list(keys)


def _wire_item(item: EvidenceItem) -> dict[str, Any]:
    if not isinstance(item.get("span"), dict):
        raise invalid_batch('an item needs a "span"; make one with replay_event_span')
    return {"event_key": item["event_key"], "span": item["span"]}


def _encode(encoder: json.JSONEncoder, value: object) -> bytes:
    try:
        return encoder.encode(value).encode()
    except (TypeError, ValueError, RecursionError):
        raise invalid_batch("a span must be plain JSON data with valid Unicode") from None


def item_bytes(item: EvidenceItem) -> bytes:
    """Checks one item, and gives it as a spool stores it."""
    event_keys_of([item])
    return _encode(_UNICODE, _wire_item(item))


def _check_size(size: int) -> None:
    if len(_HEAD) + size + len(_TAIL) > MAX_BATCH_BYTES:
        message = f"the batch is over {MAX_BATCH_BYTES} bytes of JSON; split it, keeping its keys"
        raise NexusError("EVIDENCE_BATCH_TOO_LARGE", message, status=413)


def join_items(items: Sequence[bytes]) -> bytes:
    """Makes a request body of items that are encoded already."""
    _check_size(sum(map(len, items)) + len(items) - 1)
    return b"".join((_HEAD, b",".join(items), _TAIL))


def encode_evidence_batch(items: Sequence[EvidenceItem]) -> bytes:
    """The request body for a batch, as compact ASCII JSON. It never splits a batch.

    Raises NexusError `EVIDENCE_BATCH_INVALID` or `EVIDENCE_BATCH_TOO_LARGE`.
    """
    event_keys_of(items)
    groups: list[bytes] = []
    size = -1
    for start in range(0, len(items), _ITEMS_PER_GROUP):
        group = [_wire_item(item) for item in items[start : start + _ITEMS_PER_GROUP]]
        groups.append(_encode(_ASCII, group)[1:-1])
        size += len(groups[-1]) + 1
        _check_size(size)
    return join_items(groups)
