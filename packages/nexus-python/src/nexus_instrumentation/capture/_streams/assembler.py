from typing import Protocol

from .._mappers.events import Json


class Assembler(Protocol):
    def add(self, chunk: Json) -> None:
        """The chunk is a copy, which the assembler may keep and change."""

    def reply(self) -> Json: ...

    def is_complete(self) -> bool:
        """Whether the provider has said that the reply is whole."""


def append_text(target: Json, key: str, piece: object) -> None:
    """Adds to a field that a stream sends piece by piece."""
    if isinstance(piece, str):
        earlier = target.get(key)
        target[key] = earlier + piece if isinstance(earlier, str) else piece


def given_fields(fields: Json | None) -> Json:
    """The fields that say something. A later chunk's null must not erase an earlier value."""
    return {name: value for name, value in (fields or {}).items() if value is not None}
