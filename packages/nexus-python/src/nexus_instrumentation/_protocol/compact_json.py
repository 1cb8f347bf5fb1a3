"""Compact JSON with Unicode left as it is, escaped as JavaScript's `JSON.stringify` escapes."""

import json
from collections.abc import Callable, Iterable
from json.encoder import encode_basestring

_encoder = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
)
_make_native = getattr(json.encoder, "c_make_encoder", None)

# `JSONEncoder.encode` makes this anew for each call, which costs as much as encoding a message.
# Call it with a value that has no cycle and 0, and join the pieces.
json_pieces: Callable[[object, int], Iterable[str]] = (
    _make_native(None, _encoder.default, encode_basestring, None, ":", ",", False, False, False)
    if _make_native
    else lambda value, _: _encoder.iterencode(value)
)
