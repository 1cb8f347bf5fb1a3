from typing import Protocol

from ..._protocol.ai_events import Json


class Assembler(Protocol):
    def add(self, frame: Json) -> bool:
        """Says whether the frame held output. It may keep the frame, and change it."""

    def reply(self) -> Json: ...

    def is_complete(self) -> bool:
        """Whether the provider has said why the reply ended."""


def append_text(target: Json, key: str, piece: object) -> None:
    """Adds to a field that a stream sends piece by piece."""
    if isinstance(piece, str):
        earlier = target.get(key)
        target[key] = earlier + piece if isinstance(earlier, str) else piece


def given_fields(fields: object) -> Json:
    """The fields that say something. A later frame's null must not erase an earlier value."""
    if not isinstance(fields, dict):
        return {}
    return {name: value for name, value in fields.items() if value is not None}


def objects_in(items: object) -> list[Json]:
    """The objects in a list. A frame of any other shape adds nothing."""
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
