from typing import Any, NamedTuple

from ..._protocol.ai_events import Json
from .credentials import PART_MASKS
from .fields import Field, split_fields
from .json_text import write_json


class CallBody(NamedTuple):
    """A request or a reply, with its credentials masked."""

    value: Json
    # The parts as they were written, but for those that held a credential.
    fields: list[Field]
    # The strings that were masked.
    secrets: list[str]


def _masked(field: Field, value: Any, secrets: list[str]) -> Field:
    mask = PART_MASKS.get(field.name)
    if mask is None:
        return field
    if isinstance(field.parts, str):
        return field._replace(parts=write_json(value)) if mask(value, secrets) else field
    pairs = zip(field.parts, value, strict=True)
    parts = [write_json(item) if mask(item, secrets) else text for text, item in pairs]
    return field._replace(parts=parts)


def read_body(text: str) -> CallBody | None:
    """None if the text is not a JSON object."""
    try:
        members = split_fields(text)
    except (ValueError, RecursionError):
        return None
    secrets: list[str] = []
    fields = [_masked(field, value, secrets) for field, value in members]
    return CallBody({field.name: value for field, value in members}, fields, secrets)


def decode_body(content: bytes | bytearray) -> str:
    return content.decode("utf-8-sig", "replace")
