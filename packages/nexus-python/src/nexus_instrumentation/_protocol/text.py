"""Text as it travels: compact JSON, in UTF-8."""

import json
from collections.abc import Callable

# JSON with no spaces and with Unicode left as it is, escaped as JavaScript's `JSON.stringify`
# escapes. The value must have no cycle.
compact_json: Callable[[object], str] = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
).encode


def utf8_size(text: str) -> int | None:
    """The length in UTF-8, or None if the text holds a surrogate and so has no UTF-8."""
    if text.isascii():
        return len(text)
    try:
        return len(text.encode())
    except UnicodeEncodeError:
        return None


def fits_utf8(text: str, max_bytes: int) -> bool:
    size = utf8_size(text) if len(text) <= max_bytes else None
    return size is not None and size <= max_bytes
