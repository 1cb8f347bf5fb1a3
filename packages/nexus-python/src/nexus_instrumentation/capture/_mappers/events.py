from collections.abc import Callable
from typing import Any, NamedTuple

from ..._recorder.session import CHAT, TOOL

Json = dict[str, Any]

_TOOL_VALUE_KEYS = {"tool.called": "arguments", "tool.completed": "result", "tool.failed": "error"}


class MappedEvent(NamedTuple):
    """An event without its IDs and time. It shares the input's values."""

    type: str
    schema: str
    payload: Json


def _is_empty(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_empty, value.values()))
    return value is None or value == []


def _without_empty(fields: Json) -> Json:
    """Providers pad their messages with nulls, empty lists and empty objects, which say nothing."""
    return {name: value for name, value in fields.items() if not _is_empty(value)}


def fields_of(value: object, what: str) -> Json:
    """A copy to take fields out of."""
    if not isinstance(value, dict):
        raise TypeError(f"{what} must be an object")
    return dict(value)


def take(fields: Json, *names: str) -> Any:
    """Removes all the named fields, and gives the first that had a value."""
    return first_given(*[fields.pop(name, None) for name in names])


def first_given(*values: object) -> Any:
    return next((value for value in values if value is not None), None)


def list_of(value: object, field: str) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise TypeError(f'"{field}" must be a list')
    return value


def role_of(role: object) -> str:
    if not isinstance(role, str):
        raise TypeError('a message must have a string "role"')
    return role


def chat_event(role: object, content: object) -> MappedEvent:
    return MappedEvent("message.completed", CHAT, {"role": role_of(role), "content": content})


def tool_event(
    type: str, call_id: object, name: object, value: object, extra: Json | None = None
) -> MappedEvent:
    payload = {
        # Some providers give calls no ID. The name then joins a result to its call.
        "call_id": first_given(call_id, name, ""),
        **_without_empty({"name": name}),
        _TOOL_VALUE_KEYS[type]: value,
        **_without_empty({"extra": _without_empty(extra or {})}),
    }
    return MappedEvent(type, TOOL, payload)


def map_blocks(
    role: str, content: object, map_tool: Callable[[object], MappedEvent | None]
) -> list[MappedEvent]:
    """Gives each tool block an event, and each run of other blocks one chat event, in order."""
    if content is None:
        return []
    if not isinstance(content, list) or not content:
        return [chat_event(role, content)]
    events = []
    run: list[object] = []
    for block in content:
        if tool := map_tool(block):
            events.append(tool)
            run = []
        else:
            if not run:
                events.append(chat_event(role, run))
            run.append(block)
    return events


def take_details(fields: Json) -> Json:
    """Removes what a provider says about a reply as a whole."""
    return {
        "message_id": take(fields, "id"),
        "model": take(fields, "model"),
        "usage": take(fields, "usage"),
    }


def with_details(
    role: object, events: list[MappedEvent], details: Json, extra: Json
) -> list[MappedEvent]:
    """Adds a message's details to exactly one of its events, so that usage is counted once.

    That is its first chat event, or else its first event, or else one made to carry them.
    """
    chats = [event for event in events if event.schema == CHAT]
    carrier = (chats or events or [chat_event(role, None)])[0]
    extra = {**_without_empty(extra), **carrier.payload.get("extra", {})}
    added = _without_empty({**details, "extra": extra})
    if not added:
        return events
    carrier.payload.update(added)
    return events or [carrier]
