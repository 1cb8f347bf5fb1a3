import hashlib
from collections.abc import Callable

from ..._protocol.compact_json import compact_json
from ..._protocol.limits import MAX_FULL_BODY_BYTES
from ..._protocol.payload import payload_too_large
from ..._protocol.strict_json import is_strict
from ..._protocol.utf8 import fits_utf8
from .fields import Field, fields_in, join_fields, length_of
from .json_text import write_json
from .shrink import shrink

# About what providers accept in one request.
_MAX_CALL_BODY_BYTES = 33_554_432
# Escaping can double JSON text, and a piece must then still fit one event.
_PIECE_BYTES = 500_000
# 128 bits: no accident gives two bodies one digest, and a reference stays short.
_DIGEST_DIGITS = 32
_MAX_BYTES_A_CHARACTER = 4


def body_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_DIGITS]


def within_call_limit(fields: list[Field]) -> list[Field]:
    """Past the limit, the largest values become markers. Raises if that is not enough."""
    if length_of(fields) * _MAX_BYTES_A_CHARACTER < _MAX_CALL_BODY_BYTES:
        return fields
    text = join_fields(fields)
    if fits_utf8(text, _MAX_CALL_BODY_BYTES):
        return fields
    text = write_json(shrink(text, _MAX_CALL_BODY_BYTES))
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
    return compact_json({"pieces": pieces, "digest": body_digest(text)})
