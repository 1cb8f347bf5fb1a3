"""Where two JSON values first differ, and the edits of JSON Patch that make one of the other."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._protocol.ai_events import Json
from .._protocol.errors import json_pointer
from .._protocol.span import ABSENT
from ..capture._parts.json_text import write_json

# In code points. Enough to find the place in a prompt, and short enough for one line.
_CONTEXT_BEFORE = 40
_EXCERPT_LENGTH = 160

Path = tuple[str | int, ...]

# More messages than an agent drops or puts in at once, and it keeps the work linear.
_LOOK_AHEAD = 64
_INDEX = re.compile("0|[1-9][0-9]{0,15}")

# A kind, a pointer and, but for `remove`, a value.
Edit = list[Any]


class Difference(NamedTuple):
    """A side is ABSENT if it has nothing at this place."""

    path: Path
    left: Any
    right: Any


def _has_same_flags(a: Any, b: Any) -> bool:
    if isinstance(a, dict):
        return all(
            _has_same_flags(each, b[key]) for key, each in a.items() if type(each) is not str
        )
    if isinstance(a, list):
        return all(map(_has_same_flags, a, b))
    return isinstance(a, bool) == isinstance(b, bool)


def is_equal(a: object, b: object) -> bool:
    """As JSON values. `==` alone takes True for 1."""
    return a is b or (a == b and _has_same_flags(a, b))


def first_difference(
    left: object, right: object, is_allowed: Callable[[Difference], bool] = lambda _: False
) -> Difference | None:
    """Lists go in order, and members by sorted name. `is_allowed` passes over a difference."""

    def compare_members(a: Json, b: Json, path: Path) -> Difference | None:
        def differs(key: str) -> Difference | None:
            return compare(a.get(key, ABSENT), b.get(key, ABSENT), (*path, key))

        def only_in(one: Json, other: Json) -> Json:
            return {key: one[key] for key in sorted(one.keys() - other.keys()) if differs(key)}

        if (added := only_in(b, a)) and (removed := only_in(a, b)):
            # A member may have been renamed, and then the reader needs both names.
            return Difference(path, removed, added)
        return next(filter(None, map(differs, sorted([*a, *added]))), None)

    def compare(a: object, b: object, path: Path) -> Difference | None:
        if is_equal(a, b):
            return None
        if isinstance(a, dict) and isinstance(b, dict):
            return compare_members(a, b, path)
        if isinstance(a, list) and isinstance(b, list):
            for at in range(max(len(a), len(b))):
                one, other = (side[at] if at < len(side) else ABSENT for side in (a, b))
                if found := compare(one, other, (*path, at)):
                    return found
            return None
        return None if is_allowed(found := Difference(path, a, b)) else found

    return compare(left, right, ())


def _excerpt(text: str, start: int = 0) -> str:
    end = start + _EXCERPT_LENGTH
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def both_sides(tape: object, sent: object) -> str:
    """Each on a line. Two texts are shown from just before the place where they part."""
    start = 0
    if isinstance(tape, str) and isinstance(sent, str):
        parted = (at for at, pair in enumerate(zip(tape, sent, strict=False)) if pair[0] != pair[1])
        start = max(0, next(parted, min(len(tape), len(sent))) - _CONTEXT_BEFORE)

    def show(value: object) -> str:
        if isinstance(value, str):
            return write_json(_excerpt(value, start))
        return "nothing" if value is ABSENT else _excerpt(write_json(value))

    return f"\n  tape: {show(tape)}\n  sent: {show(sent)}"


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
