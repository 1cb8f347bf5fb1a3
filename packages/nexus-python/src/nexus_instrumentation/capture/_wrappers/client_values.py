"""Turns the values that a provider's client takes and gives into what they are on the wire."""

from collections import deque
from collections.abc import Iterator, Mapping, ValuesView
from typing import Any

from ..._protocol.ai_events import OMITTED_MARKER
from ..._protocol.errors import NexusError
from ..._protocol.to_json_value import to_json_value
from .._parts.call_body import CallBody, read_body
from .._parts.json_text import write_json

# What both clients put where an argument was not given.
_MARKERS = ("Omit", "NotGiven")


def _as_sent(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if hasattr(type(value), "model_dump"):
        # Helpers such as `parse` add fields, and name them here so that they are not sent back.
        unsent = getattr(value, "__api_exclude__", None)
        return value.model_dump(
            mode="json", by_alias=True, exclude_unset=True, exclude=unsent, warnings=False
        )
    if isinstance(value, Mapping):
        given = ((key, item) for key, item in value.items() if type(item).__name__ not in _MARKERS)
        return {key: _as_sent(item) for key, item in given}
    if isinstance(value, (list, tuple, deque, ValuesView)):
        return [_as_sent(item) for item in value]
    try:
        return to_json_value(value)
    except NexusError as refusal:
        # Such as an open file, which the client is about to read.
        return {OMITTED_MARKER: {"reason": refusal.reason}}


def body_of(value: object) -> CallBody | None:
    return read_body(write_json(_as_sent(value)))


def with_lists(value: Any) -> Any:
    """The same request with lists for its iterators, which could be read only once."""
    if type(value) is dict:
        return {key: with_lists(item) for key, item in value.items()}
    if type(value) in (list, tuple) or (isinstance(value, Iterator) and not hasattr(value, "read")):
        return [with_lists(item) for item in value]
    return value
