"""Cuts JSON text into parts, so that each keeps its exact spelling."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._protocol.ai_events import Json
from .credentials import mask_field
from .json_text import decoder, write_json

# One punctuation mark, if one comes next, with the white space around it.
_MARK = re.compile(r"[ \t\n\r]*([][{},:]?)[ \t\n\r]*")


class Field(NamedTuple):
    """A top-level member of a request or reply."""

    name: str
    # The name as it was written.
    key: str
    # The text of the value, or for a list, of each item.
    parts: str | list[str]


class CallBody(NamedTuple):
    """A request or a reply, with its credentials masked."""

    value: Json
    # The parts as they were written, but for those that held a credential.
    fields: list[Field]
    # The strings that were masked.
    secrets: list[str]


def _read_mark(text: str, at: int, allowed: str) -> tuple[str, int]:
    found = _MARK.match(text, at)
    if not found or not found[1] or found[1] not in allowed:
        raise ValueError(f"the JSON lacks one of {allowed} at character {at}")
    return found[1], found.end()


def _read_items(text: str, at: int) -> tuple[list[str], list[Any], int]:
    parts, values = [], []
    mark, at = _read_mark(text, at, "[")
    if text.startswith("]", at):
        mark, at = _read_mark(text, at, "]")
    while mark != "]":
        value, end = decoder.raw_decode(text, at)
        parts.append(text[at:end])
        values.append(value)
        # A long history has thousands of items, nearly always with just this between them.
        mark, at = (",", end + 1) if text.startswith(",{", end) else _read_mark(text, end, ",]")
    return parts, values, at


def _split_fields(text: str) -> list[tuple[Field, Any]]:
    """Each field of an object, with its value. Raises ValueError if the text is no JSON object."""
    fields = []
    mark, at = _read_mark(text, 0, "{")
    if text.startswith("}", at):
        mark, at = _read_mark(text, at, "}")
    while mark != "}":
        name, end = decoder.raw_decode(text, at)
        if not isinstance(name, str):
            raise ValueError(f"the JSON has a key that is no string at character {at}")
        key, at = text[at:end], _read_mark(text, end, ":")[1]
        parts: str | list[str]
        if text.startswith("[", at):
            parts, value, end = _read_items(text, at)
        else:
            value, end = decoder.raw_decode(text, at)
            parts = text[at:end]
        fields.append((Field(name, key, parts), value))
        mark, at = _read_mark(text, end, ",}")
    if at < len(text):
        raise ValueError(f"the JSON goes on after its end at character {at}")
    return fields


def decode_body(content: bytes | bytearray) -> str:
    return content.decode("utf-8-sig", "replace")


def read_body(text: str) -> CallBody | None:
    """Every request and reply is read here, and so masked. None if it is not a JSON object."""
    body = CallBody({}, [], [])
    try:
        for (name, key, parts), value in _split_fields(text):
            masked = body.value[name] = mask_field(name, value, body.secrets)
            if masked is not value and isinstance(masked, list):
                items = zip(parts, value, masked, strict=True)
                parts = [part if new is old else write_json(new) for part, old, new in items]
            elif masked is not value:
                parts = write_json(masked)
            body.fields.append(Field(name, key, parts))
    except (ValueError, RecursionError):
        return None
    return body


def fields_in(text: str) -> list[Field]:
    return [field for field, _ in _split_fields(text)]


def join_fields(fields: Sequence[Field]) -> str:
    members = (
        f"{key}:{parts}" if isinstance(parts, str) else f"{key}:[{','.join(parts)}]"
        for _, key, parts in fields
    )
    return f"{{{','.join(members)}}}"


def length_of(fields: Sequence[Field]) -> int:
    """About the length of the joined text."""
    length = 0
    for _, key, parts in fields:
        texts = [parts] if isinstance(parts, str) else parts
        length += len(key) + 3 + sum(map(len, texts)) + len(texts)
    return length
