import re
from collections.abc import Iterator
from typing import Any

from ..._protocol.ai_events import OMITTED_MARKER
from .json_text import byte_size, decoder, write_json

# A shorter string could be smaller than the marker that keeps its start.
_MAX_KEPT_STRING_BYTES = 4096
# Enough of a long text to tell what it was.
_START_CODE_POINTS = 512
_BASE64 = re.compile(r"[A-Za-z0-9+/=_-]*")


def _large_strings(holder: Any) -> Iterator[tuple[Any, Any, bool, int]]:
    """The holder and key of each, whether it is media, and its size."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if isinstance(value, (dict, list)):
            yield from _large_strings(value)
        elif isinstance(value, str) and (size := byte_size(value)) > _MAX_KEPT_STRING_BYTES:
            yield holder, key, value.startswith("data:") or bool(_BASE64.fullmatch(value)), size


def shrink(text: str, max_bytes: int) -> Any:
    """The value of JSON text, in which large strings are markers as far as fitting needs."""
    root = [decoder.decode(text)]
    total = byte_size(write_json(root[0]))
    media_then_largest = sorted(_large_strings(root), key=lambda found: found[2:], reverse=True)
    for holder, key, is_media, size in media_then_largest:
        if total <= max_bytes:
            break
        value = holder[key]
        start = {} if is_media else {"start": value[:_START_CODE_POINTS]}
        holder[key] = {OMITTED_MARKER: {"bytes": size, **start}}
        total += byte_size(write_json(holder[key])) - byte_size(write_json(value))
    return root[0]
