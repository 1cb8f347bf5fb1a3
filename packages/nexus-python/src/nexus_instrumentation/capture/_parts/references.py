"""Replaces the parts of a body that an earlier event holds with references to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..._protocol.ai_events import Json
from .fields import Field, join_fields, repeats_name
from .json_text import byte_size, write_json

# A reference and its source take about this much themselves.
_MIN_REFERRED_BYTES = 256


@dataclass(eq=False, slots=True)
class StoredBody:
    """An earlier request or reply, as it is when rebuilt."""

    # Its operation, span and digest.
    source: Json
    parts: dict[str, str | list[str]]
    # The time of the oldest event that it rests on.
    since: float
    size: int


def is_worth_referring(text: str) -> bool:
    return len(text) >= _MIN_REFERRED_BYTES or byte_size(text) >= _MIN_REFERRED_BYTES


def _run_length(items: list[str], at: int, earlier: list[str], start: int) -> int:
    most = min(len(items) - at, len(earlier) - start)
    return next((n for n in range(most) if items[at + n] != earlier[start + n]), most)


def _longest_run(
    items: list[str], at: int, lists: list[tuple[StoredBody, list[str]]]
) -> tuple[StoredBody, int, int] | None:
    best, longest = None, 0
    for holder, earlier in lists:
        start = -1
        while longest < len(items) - at:
            try:
                start = earlier.index(items[at], start + 1, max(0, len(earlier) - longest))
            except ValueError:
                break
            if (count := _run_length(items, at, earlier, start)) > longest:
                best, longest = (holder, start, count), count
    return best


class _Encoder:
    def __init__(self, candidates: Sequence[StoredBody]) -> None:
        self.used: list[StoredBody] = []
        self.refs: list[Json] = []
        self._candidates = candidates

    def without_known(self, field: Field) -> Field:
        name, key, parts = field
        if isinstance(parts, list):
            return Field(name, key, self._unknown_items(name, parts))
        if is_worth_referring(parts):
            for holder in self._candidates:
                if holder.parts.get(name) == parts:
                    self._refer(name, holder, {})
                    return Field(name, key, "null")
        return field

    def _unknown_items(self, name: str, items: list[str]) -> list[str]:
        fields = ((holder, holder.parts.get(name)) for holder in self._candidates)
        lists = [(holder, parts) for holder, parts in fields if isinstance(parts, list)]
        kept, at = [], 0
        while at < len(items):
            run = _longest_run(items, at, lists)
            if run and _is_long_enough(items, at, at + run[2]):
                holder, start, count = run
                self._refer(name, holder, {"from": start, "count": count, "at": at})
                at += count
            else:
                kept.append(items[at])
                at += 1
        return kept

    def _refer(self, name: str, holder: StoredBody, run: Json) -> None:
        if holder not in self.used:
            self.used.append(holder)
        self.refs.append({"field": name, "source": self.used.index(holder), **run})


def _is_long_enough(items: list[str], start: int, end: int) -> bool:
    # No item is empty, so this many of them settle the question.
    return is_worth_referring("".join(items[start : min(end, start + _MIN_REFERRED_BYTES)]))


def encode_with_references(
    api: str, fields: Sequence[Field], candidates: Sequence[StoredBody]
) -> tuple[str, list[StoredBody]]:
    """The body of a request or reply event, and the candidates that it rests on."""
    encoder = _Encoder([] if repeats_name(fields) else candidates)
    body = join_fields([encoder.without_known(field) for field in fields])
    tail = "}"
    if encoder.refs:
        links = {"sources": [holder.source for holder in encoder.used], "refs": encoder.refs}
        tail = "," + write_json(links)[1:]
    return f'{{"api":"{api}","body":{body}{tail}', encoder.used
