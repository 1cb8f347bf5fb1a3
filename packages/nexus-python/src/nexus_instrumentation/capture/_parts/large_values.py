"""What is too large for one event is shrunk, or stored in pieces."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ..._intake.conversations import digest
from ..._protocol.ai_events import OMITTED_MARKER
from ..._protocol.errors import NexusError
from ..._protocol.limits import MAX_FULL_BODY_BYTES
from ..._protocol.payload import encode_payload, payload_too_large
from ..._protocol.strict_json import is_strict
from ..._protocol.text import compact_json, fits_utf8
from .fields import Field, fields_in, join_fields, length_of
from .json_text import byte_size, decoder, join_surrogates, write_json

# About what providers accept in one request.
_MAX_CALL_BODY_BYTES = 33_554_432
# Escaping can double JSON text, and a piece must then still fit one event.
_PIECE_BYTES = 500_000
_MAX_BYTES_A_CHARACTER = 4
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


def _shrink(text: str, max_bytes: int) -> Any:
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


def encode_mended(payload: object, max_bytes: int) -> str:
    """The payload as text, mended if it has half a surrogate pair or is too large."""
    try:
        return encode_payload(payload, max_bytes)
    except NexusError as refusal:
        if refusal.reason not in ("payload_size", "payload_unicode"):
            raise
    text = join_surrogates(compact_json(payload), "replace")
    return encode_payload(_shrink(text, max_bytes), max_bytes)


def within_call_limit(fields: list[Field]) -> list[Field]:
    """Past the limit, the largest values become markers. Raises if that is not enough."""
    if length_of(fields) * _MAX_BYTES_A_CHARACTER < _MAX_CALL_BODY_BYTES:
        return fields
    text = join_fields(fields)
    if fits_utf8(text, _MAX_CALL_BODY_BYTES):
        return fields
    text = write_json(_shrink(text, _MAX_CALL_BODY_BYTES))
    if not fits_utf8(text, _MAX_CALL_BODY_BYTES):
        raise payload_too_large(_MAX_CALL_BODY_BYTES)
    return fields_in(text)


def store_in_pieces(text: str, write_piece: Callable[[str], str]) -> str:
    """The body to store for `text`: the text itself, or a list of the pieces that hold it.

    `write_piece` records one piece's body, and gives its span ID.
    """
    if fits_utf8(text, MAX_FULL_BODY_BYTES) and is_strict(text):
        return text
    pieces, at = [], 0
    while at < len(text):
        # All that is ignored is a character that the cut went through.
        piece = text[at : at + _PIECE_BYTES].encode()[:_PIECE_BYTES].decode(errors="ignore")
        pieces.append(write_piece(compact_json({"text": piece})))
        at += len(piece)
    return compact_json({"pieces": pieces, "digest": digest(text).hex()})
