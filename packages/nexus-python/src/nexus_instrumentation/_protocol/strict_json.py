"""RFC 8259 with valid Unicode, no repeated key and bounded nesting.

`json.loads` is no judge: it takes NaN, repeated keys, half a surrogate pair and, as bytes, UTF-16.
"""

import json
import re

from .limits import MAX_JSON_DEPTH
from .payload import is_plain
from .text import utf8_size

_FAULTS = {
    "syntax": "is not valid JSON",
    "unicode": "is not valid Unicode",
    "depth": f"nests more than {MAX_JSON_DEPTH} containers",
    "duplicate_key": "repeats an object key",
}

_HEX = "[0-9a-fA-F]"
_CHARACTER = rf"(?![dD][89a-fA-F]){_HEX}{{4}}|[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}"
# The repeat is bounded because the regex engine keeps a backtracking entry for each turn.
_STRING_RUN = re.compile(rf'(?:[^"\\\x00-\x1f]+|\\(?:["\\/bfnrt]|u(?:{_CHARACTER}))){{1,1024}}')
_UNICODE_ESCAPE = re.compile(rf"\\u{_HEX}{{4}}")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SCALAR = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_SPACE = re.compile(r"[ \t\n\r]+")


class StrictJsonError(ValueError):
    """The message completes a sentence about the text, without quoting it."""

    def __init__(self, fault: str, offset: int | None = None) -> None:
        super().__init__(_FAULTS[fault] + ("" if offset is None else f" (at character {offset})"))
        self.fault = fault


def check_strict_json(text: str) -> None:
    """Raises for the first fault."""
    if utf8_size(text) is None:
        raise StrictJsonError("unicode")
    if _is_surely_strict(text):
        return
    end = _skip_space(text, _read_value(text, _skip_space(text, 0), 0))
    if end < len(text):
        raise StrictJsonError("syntax", end)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise StrictJsonError("duplicate_key")
    return members


# `int` refuses NaN and Infinity.
_decode_strictly = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=int).decode


def _is_surely_strict(text: str) -> bool:
    """Many times quicker than the reader below, which is left to find a fault and its place."""
    if _SURROGATE_ESCAPE.search(text):
        return False
    try:
        value = _decode_strictly(text)
    except (ValueError, RecursionError):
        return False
    return text.count("{") + text.count("[") <= MAX_JSON_DEPTH or is_plain(value, len(text))


def is_strict(text: str) -> bool:
    try:
        check_strict_json(text)
    except StrictJsonError:
        return False
    return True


def decode_utf8(data: bytes | bytearray) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass  # That error holds the bytes, so it is not chained.
    raise StrictJsonError("unicode")


# Each function below takes an offset in the text, and returns the offset after what it read.


def _skip_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _expect(char: str, text: str, at: int) -> int:
    if not text.startswith(char, at):
        raise StrictJsonError("syntax", at)
    return at + 1


def _read_string(text: str, at: int) -> int:
    at = _expect('"', text, at)
    while not text.startswith('"', at):
        run = _STRING_RUN.match(text, at)
        if not run:
            raise StrictJsonError("unicode" if _UNICODE_ESCAPE.match(text, at) else "syntax", at)
        at = run.end()
    return at + 1


def _read_key(text: str, at: int, seen: set[str]) -> int:
    end = _read_string(text, at)
    key = text[at + 1 : end - 1]
    if "\\" in key:
        key = json.loads(text[at:end])
    if key in seen:
        raise StrictJsonError("duplicate_key", at)
    seen.add(key)
    return _skip_space(text, _expect(":", text, _skip_space(text, end)))


def _read_value(text: str, at: int, depth: int) -> int:
    first = text[at : at + 1]
    if first == '"':
        return _read_string(text, at)
    if first not in ("{", "["):
        scalar = _SCALAR.match(text, at)
        if not scalar:
            raise StrictJsonError("syntax", at)
        return scalar.end()
    if depth == MAX_JSON_DEPTH:
        raise StrictJsonError("depth", at)
    closer = "}" if first == "{" else "]"
    keys: set[str] = set()
    at = _skip_space(text, at + 1)
    if text.startswith(closer, at):
        return at + 1
    while True:
        if first == "{":
            at = _read_key(text, at, keys)
        at = _skip_space(text, _read_value(text, at, depth + 1))
        if text.startswith(closer, at):
            return at + 1
        at = _skip_space(text, _expect(",", text, at))
