import math
from collections.abc import Callable
from typing import Any

from .errors import NexusError, json_pointer, refuse_event
from .limits import MAX_JSON_DEPTH
from .text import compact_json, utf8_size

# Larger integers are charged by their length, since one can have thousands of digits.
_SMALL_INT = 2**29
_SURROGATE_RULE = (
    'holds a surrogate; repair it with .encode("utf-16", "surrogatepass")'
    '.decode("utf-16", "replace")'
)


def encode_payload(payload: object, max_bytes: int) -> str:
    """Compact JSON for plain data. Refuses whatever `json.dumps` would coerce or change."""
    if is_plain(payload, max_bytes):
        try:
            text = compact_json(payload)
            if len(text if text.isascii() else text.encode()) <= max_bytes:
                return text
        except ValueError:
            pass  # NaN, a surrogate or an enormous integer: the search below says which and where.
    _FaultSearch(max_bytes).visit(payload)
    raise payload_too_large(max_bytes)


def is_plain(payload: object, budget: int) -> bool:
    """Whether the encoder may be given this: exact types, in bounds of depth and rough size.

    It goes level by level, without a call or a path for each value, because every event pays for
    it. The budget stops a cycle, or a graph of shared references, long before memory runs out.
    """
    level: list[Any] = [payload] if type(payload) is dict else [[payload]]
    levels_left = MAX_JSON_DEPTH if level[0] is payload else MAX_JSON_DEPTH + 1
    while level:
        if not levels_left:
            return False
        levels_left -= 1
        below = []
        for members in level:
            budget -= len(members)
            if budget < 0:
                return False
            if type(members) is dict:
                for key in members:
                    if type(key) is not str:
                        return False
                    budget -= len(key)
                members = members.values()
            for value in members:
                kind = type(value)
                if kind is str:
                    budget -= len(value)
                elif kind is int:
                    if value > _SMALL_INT or value < -_SMALL_INT:
                        budget -= value.bit_length() // 4
                elif kind is dict or kind is list:
                    below.append(value)
                elif kind is not float and kind is not bool and value is not None:
                    return False
        level = below
    return budget >= 0


def payload_too_large(max_bytes: int) -> NexusError:
    rule = f"is over {max_bytes} bytes as JSON; split it, or record a reference to it"
    return refuse_event("payload_size", "/payload", rule)


class PayloadWalk:
    """Keeps the path of a walk in document order, and stops it at a cycle or a limit."""

    def __init__(self, max_bytes: int) -> None:
        self.keys: list[object] = []
        self._ancestors: list[int] = []
        # For a container at a depth: itself, so that its ID is not reused, its result and its size.
        self._walked: dict[tuple[int, int], tuple[object, Any, int]] = {}
        self._max_bytes = max_bytes
        self._spent = 0

    def refuse(self, reason: str, rule: str) -> NexusError:
        return refuse_event(reason, json_pointer(["payload", *self.keys]), rule)

    def charge(self, size: int) -> None:
        self._spent += size
        if self._spent > self._max_bytes:
            raise payload_too_large(self._max_bytes)

    def descend(self, container: object, walk_members: Callable[[], Any]) -> Any:
        """Walks a shared container once, so that `x = [x, x]` reaches the size limit at once."""
        place = (id(container), len(self._ancestors))
        if place in self._walked:
            _, result, size = self._walked[place]
            self.charge(size)
            return result
        if id(container) in self._ancestors:
            rule = "refers to a container that holds it; replace it with an ID"
            raise self.refuse("payload_cycle", rule)
        if len(self._ancestors) == MAX_JSON_DEPTH:
            raise self.refuse("payload_depth", f"nests more than {MAX_JSON_DEPTH} containers")
        spent = self._spent
        self._ancestors.append(id(container))
        result = walk_members()
        self._ancestors.pop()
        self._walked[place] = (container, result, self._spent - spent)
        return result


class _FaultSearch(PayloadWalk):
    """Raises the first fault of a payload that is known to have one, unless that is its size."""

    def visit(self, value: Any) -> None:
        kind = type(value)
        self.charge(len(value) + 2 if kind is str else 1)
        if kind is dict or kind is list:
            self.descend(value, lambda: self._visit_members(value))
        elif kind is str:
            if utf8_size(value) is None:
                raise self.refuse("payload_unicode", _SURROGATE_RULE)
        elif kind is int:
            try:
                self.charge(len(str(value)) - 1)
            except ValueError:
                rule = "has more digits than Python converts; record it as a string"
                raise self.refuse("payload_type", rule) from None
        elif kind is float:
            if not math.isfinite(value):
                raise self._not_json("NaN or infinite")
        elif kind is not bool and value is not None:
            raise self._not_json(f"of type {kind.__name__}")

    def _visit_members(self, container: Any) -> None:
        is_dict = type(container) is dict
        for key, value in container.items() if is_dict else enumerate(container):
            if is_dict:
                if type(key) is not str:
                    raise self._not_json(f"keyed by type {type(key).__name__}")
                if utf8_size(key) is None:
                    raise self.refuse("payload_unicode", f"has a key that {_SURROGATE_RULE}")
                self.charge(len(key) + 3)
            self.keys.append(key)
            self.visit(value)
            self.keys.pop()

    def _not_json(self, what: str) -> NexusError:
        rule = f"is {what}, which JSON cannot hold; convert it with to_json_value"
        return self.refuse("payload_type", rule)
