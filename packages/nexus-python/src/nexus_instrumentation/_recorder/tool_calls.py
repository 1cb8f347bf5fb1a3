"""Which tool calls a conversation has open, so that each call and each result is recorded once."""

import contextlib
import json
from dataclasses import dataclass
from typing import Any, Literal

from .._protocol.errors import NexusError
from .._protocol.limits import MAX_FULL_BODY_BYTES
from .._protocol.payload import encode_payload

# More than any model asks for in one turn.
_MAX_ENTRIES = 256
# Covers an entry's object and its short names.
_ENTRY_BYTES = 256


def arguments_text(arguments: object) -> str | None:
    """A copy to compare later. A string stands for the JSON that it holds."""
    if arguments is None or type(arguments) is str:
        return arguments or "{}"
    try:
        return encode_payload(arguments, MAX_FULL_BODY_BYTES)
    except NexusError:
        return None


def read_arguments(text: str | None) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        return text and json.loads(text)
    # A custom tool's input is plain text.
    return text


@dataclass(eq=False, slots=True)
class ToolEntry:
    id: Any
    state: Literal["open", "running", "done"]
    name: object = None
    arguments: str | None = None
    # When `session.tool` recorded the call itself, perhaps ahead of the reply that asks for it.
    recorded_at: float | None = None
    has_random_id: bool = False

    def asks(self, name: object, arguments: str | None) -> bool:
        if self.name != name or arguments is None:
            return False
        return bool(read_arguments(self.arguments) == read_arguments(arguments))


class ToolCalls:
    def __init__(self) -> None:
        self.entries: list[ToolEntry] = []

    def size(self) -> int:
        return sum([_ENTRY_BYTES + len(entry.arguments or "") for entry in self.entries])

    def open(self) -> list[ToolEntry]:
        return [entry for entry in self.entries if entry.state == "open"]

    def add(self, entry: ToolEntry) -> ToolEntry:
        self.entries.append(entry)
        del self.entries[:-_MAX_ENTRIES]
        return entry

    def replace(self, entry: ToolEntry) -> ToolEntry:
        """Models reuse call IDs, so a new call ends what was known under its ID."""
        self.entries = [each for each in self.entries if each.id != entry.id]
        return self.add(entry)

    def finish(self, call_id: object) -> None:
        """Notes that a result for the call is recorded."""
        waiting = (each for each in self.entries if each.id == call_id and each.state != "done")
        (next(waiting, None) or self.add(ToolEntry(call_id, "done"))).state = "done"
