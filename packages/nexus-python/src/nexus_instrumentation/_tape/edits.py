"""A JSON value as a few changes to another. The three kinds of change are those of JSON Patch."""

import re
from collections.abc import Iterator
from typing import Any

from .._protocol.errors import json_pointer
from .._protocol.span import ABSENT
from .difference import Path, is_equal

# More messages than an agent drops or puts in at once, and it keeps the work linear.
_LOOK_AHEAD = 64
_INDEX = re.compile("0|[1-9][0-9]{0,15}")

# A kind, a pointer and, but for `remove`, a value.
Edit = list[Any]


def pointer_keys(pointer: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def member_of(holder: object, key: str) -> Any:
    """What an object or a list has under this key, or ABSENT."""
    if isinstance(holder, list) and _INDEX.fullmatch(key) and int(key) < len(holder):
        return holder[int(key)]
    return holder.get(key, ABSENT) if isinstance(holder, dict) else ABSENT


def _edited(holder: Any, keys: list[str], kind: str, value: object) -> Any:
    key, *rest = keys
    old = member_of(holder, key)
    if rest:
        kind, value = "replace", _edited(old, rest, kind, value)
    is_list = isinstance(holder, list)
    has_room = isinstance(holder, dict) or (is_list and key == str(len(holder)))
    if (value is ABSENT and kind != "remove") or (
        old is ABSENT and not (kind == "add" and has_room)
    ):
        return ABSENT
    copy, place = holder.copy(), int(key) if is_list else key
    if kind == "remove":
        del copy[place]
    elif kind == "add" and is_list:
        copy.insert(place, value)
    else:
        copy[place] = value
    return copy


def apply_edit(value: object, edit: object) -> Any:
    """A copy that shares with `value` all that the edit leaves, or ABSENT if it does not fit."""
    match edit:
        case ["add" | "replace" | "remove" as kind, str(pointer), *rest] if pointer[:1] == "/":
            return _edited(value, pointer_keys(pointer), kind, rest[0] if rest else ABSENT)
    return ABSENT


def _distance_to(item: object, items: list[Any], start: int) -> int:
    """How many places after `start` the list has this item, or 0."""
    ahead = enumerate(items[start + 1 : start + 1 + _LOOK_AHEAD], 1)
    return next((distance for distance, each in ahead if is_equal(each, item)), 0)


def _list_edits(a: list[Any], b: list[Any], path: Path) -> Iterator[Edit]:
    i = j = 0
    while i < len(a) or j < len(b):
        if i < len(a) and j < len(b) and is_equal(a[i], b[j]):
            i, j = i + 1, j + 1
            continue
        dropped = len(a) - i if j == len(b) else _distance_to(b[j], a, i)
        inserted = len(b) - j if i == len(a) else _distance_to(a[i], b, j)
        if inserted and (not dropped or inserted < dropped):
            yield from (["add", json_pointer((*path, at)), b[at]] for at in range(j, j + inserted))
            j += inserted
        elif dropped:
            yield from [["remove", json_pointer((*path, j))]] * dropped
            i += dropped
        else:
            yield from edits_between(a[i], b[j], (*path, j))
            i, j = i + 1, j + 1


def edits_between(a: object, b: object, path: Path = ()) -> Iterator[Edit]:
    """The edits that make `b` of `a`."""
    if is_equal(a, b):
        return
    if a is ABSENT:
        yield ["add", json_pointer(path), b]
    elif b is ABSENT:
        yield ["remove", json_pointer(path)]
    elif isinstance(a, list) and isinstance(b, list):
        yield from _list_edits(a, b, path)
    elif isinstance(a, dict) and isinstance(b, dict):
        for key in sorted(a | b):
            yield from edits_between(member_of(a, key), member_of(b, key), (*path, key))
    else:
        yield ["replace", json_pointer(path), b]
