"""Whether what was sent is what the tape has, and if not, what to tell whoever reads the test."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from .._intake.secrets import MASK
from .._protocol.ai_events import Json
from .._protocol.errors import invalid_config, json_pointer
from .difference import Difference, both_sides, edits_between, first_difference, pointer_keys

_IGNORED = "[ignored]"


def _fits_masks(recorded: str, sent: str) -> bool:
    """Each mask in `recorded` stands for any text."""
    if MASK not in recorded:
        return recorded == sent
    first, *middle, last = recorded.split(MASK)
    at = len(first)
    for piece in middle:
        if (found := sent.find(piece, at)) < 0:
            return False
        at = found + len(piece)
    return sent.startswith(first) and sent[at:].endswith(last)


class Matcher:
    def __init__(self, ignore: Collection[str | re.Pattern[str]]) -> None:
        given: Collection[object] = ignore if isinstance(ignore, Collection) else [None]
        self._patterns = [each for each in given if isinstance(each, re.Pattern)]
        pointers = [each for each in given if isinstance(each, str) and each.startswith("/")]
        if isinstance(ignore, str) or len(self._patterns) + len(pointers) < len(given):
            rule = 'must list JSON pointers, which begin with "/", and patterns from re.compile'
            raise invalid_config("ignore", rule)
        self._pointers = list(map(pointer_keys, pointers))

    def describe(
        self, step: str, recorded: Json, sent: Json, labels: Mapping[str, str] | None = None
    ) -> str | None:
        """The first difference that counts, in words."""
        if not (found := first_difference(recorded, sent, self._is_allowed)):
            return None
        pointer = json_pointer(found.path)
        names = (name for at, name in (labels or {}).items() if f"{pointer}/".startswith(f"{at}/"))
        label = next((f", {name}" for name in names), "")
        where = f"at {pointer}" if pointer else "in its fields"
        sides = both_sides(self._blank(found.left), self._blank(found.right))
        return f"{step}{label}: differs {where}{sides}"

    def _blank(self, value: Any) -> Any:
        for pattern in self._patterns if isinstance(value, str) else ():
            value = pattern.sub(_IGNORED, value)
        return value

    def _is_allowed(self, difference: Difference) -> bool:
        path, left, right = difference

        def covers(keys: list[str]) -> bool:
            pairs = zip(keys, path, strict=False)
            return len(keys) <= len(path) and all(key in ("*", str(at)) for key, at in pairs)

        if left == MASK or any(map(covers, self._pointers)):
            return True
        are_texts = isinstance(left, str) and isinstance(right, str)
        return are_texts and _fits_masks(self._blank(left), self._blank(right))


def _least_edits(recorded: Json, sent: Json) -> int:
    """No fewer edits than this can make one of the other."""
    pairs = ((value, sent.get(name)) for name, value in recorded.items())
    return sum(
        abs(len(a) - len(b)) for a, b in pairs if isinstance(a, list) and isinstance(b, list)
    )


def nearest(steps: Iterable[Json], recorded_in: Callable[[Json], Json], sent: Json) -> Json | None:
    """The first of those that the fewest edits would make into `sent`."""
    best, fewest = None, math.inf
    for step in steps:
        recorded = recorded_in(step)
        if _least_edits(recorded, sent) < fewest and (
            (count := len(list(edits_between(recorded, sent)))) < fewest
        ):
            best, fewest = step, count
    return best
