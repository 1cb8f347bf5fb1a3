"""Which tool calls a conversation has open, so that each call and each result is recorded once."""

import contextlib
import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .._intake.conversations import digest
from .._protocol.ai_events import AiEvent

# More than any model asks for in one turn.
_MAX_ENTRIES = 256
# Covers an entry's objects and its short names.
_ENTRY_BYTES = 512


class Arguments(NamedTuple):
    """Equal for arguments that are equal as JSON values."""

    digest: bytes
    # Their names, if they are an object.
    names: tuple[str, ...] | None


def _read_number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def arguments_of(value: object) -> Arguments | None:
    """A string stands for the JSON that it holds. None if the value is not plain data."""
    try:
        value = "{}" if value is None or value == "" else value
        text = value if type(value) is str else json.dumps(value)
        # A custom tool's input is plain text.
        with contextlib.suppress(ValueError):
            value = json.loads(text, parse_float=_read_number)
        names = tuple(sorted(value)) if isinstance(value, dict) else None
        return Arguments(digest(json.dumps(value, sort_keys=True)), names)
    except (TypeError, ValueError, RecursionError):
        return None


@dataclass(eq=False, slots=True)
class ToolEntry:
    id: Any
    state: Literal["open", "running", "done"]
    name: object = None
    arguments: Arguments | None = None
    # When `session.tool` recorded the call itself, perhaps ahead of the reply that asks for it.
    recorded_at: float | None = None
    has_random_id: bool = False

    def asks(self, name: object, arguments: Arguments | None) -> bool:
        return self.name == name and arguments is not None and self.arguments == arguments


class ToolCalls:
    def __init__(self) -> None:
        self.entries: list[ToolEntry] = []

    def size(self) -> int:
        return _ENTRY_BYTES * len(self.entries)

    def open(self) -> list[ToolEntry]:
        return [entry for entry in self.entries if entry.state == "open"]

    def replace(self, entry: ToolEntry) -> None:
        """Models reuse call IDs, so a new call ends what was known under its ID."""
        self.entries = [each for each in self.entries if each.id != entry.id]
        self._add(entry)

    def finish(self, call_id: object) -> None:
        """Notes that a result for the call is recorded."""
        waiting = (each for each in self.entries if each.id == call_id and each.state != "done")
        (next(waiting, None) or self._add(ToolEntry(call_id, "done"))).state = "done"

    def note_request(self, events: list[AiEvent]) -> list[AiEvent]:
        """Gives the new events of a request, without the results that are recorded already."""
        done = [each.id for each in self.entries if each.state == "done"]
        for event in events:
            if event.is_tool_result:
                self._close(event.payload["call_id"])
        return [e for e in events if not (e.is_tool_result and e.payload["call_id"] in done)]

    def note_reply(self, events: list[AiEvent], since: float) -> list[AiEvent]:
        """Opens a reply's calls, and gives what is unrecorded. The model was called at `since`."""
        kept, of_this_reply = [], set()
        for event in events:
            payload, begun = event.payload, None
            if event.is_tool_result:
                self._close(payload["call_id"])
            elif event.type == "tool.called":
                arguments = arguments_of(payload["arguments"])
                asked = ToolEntry(payload["call_id"], "open", payload.get("name"), arguments)
                begun = self._begun_ahead(asked, since)
                entry = begun or self._add(asked)
                entry.id, entry.recorded_at = asked.id, None
                of_this_reply.add(entry)
                self.entries = [e for e in self.entries if e.id != asked.id or e in of_this_reply]
            if not begun:
                kept.append(event)
        return kept

    def _add(self, entry: ToolEntry) -> ToolEntry:
        self.entries.append(entry)
        del self.entries[:-_MAX_ENTRIES]
        return entry

    def _close(self, call_id: object) -> None:
        self.entries = [each for each in self.entries if each.id != call_id or each.state != "open"]

    def _begun_ahead(self, asked: ToolEntry, since: float) -> ToolEntry | None:
        """The call that `session.tool` recorded while the reply that asks for it was coming."""
        for each in self.entries:
            is_same = each.asks(asked.name, asked.arguments)
            is_recent = each.recorded_at is not None and each.recorded_at >= since
            if is_recent and (is_same if each.has_random_id else each.id == asked.id):
                return each
        return None
