"""Where two JSON values first differ."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._protocol.ai_events import Json
from .._protocol.span import ABSENT
from ..capture._parts.json_text import write_json

# In code points. Enough to find the place in a prompt, and short enough for one line.
_CONTEXT_BEFORE = 40
_EXCERPT_LENGTH = 160

Path = tuple[str | int, ...]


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
