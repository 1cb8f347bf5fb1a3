from collections.abc import Sequence

from ..._protocol.ai_events import Json
from ..._recorder.conversations import MAX_MEMORY_BYTES
from .fields import Field, length_of
from .references import StoredBody, is_worth_referring

# Side calls, such as a guardrail's, come between the turns of one conversation.
_MAX_REQUESTS = 8
# Retention removes old events first, and with them what later ones refer to.
_MAX_CHAIN_AGE_S = 3600
# What Python spends on one more string in a list.
_PART_BYTES = 64


def stored_body(source: Json, fields: Sequence[Field], since: float) -> StoredBody:
    parts = {field.name: field.parts for field in fields}
    return StoredBody(source, parts, since, length_of(fields, _PART_BYTES))


def _contains(later: StoredBody, earlier: StoredBody) -> bool:
    for name, parts in earlier.parts.items():
        new = later.parts.get(name)
        if isinstance(parts, str):
            if parts != new and is_worth_referring(parts):
                return False
        elif parts and (not isinstance(new, list) or new[: len(parts)] != parts):
            return False
    return True


class BodyMemory:
    """The bodies of one conversation that later ones may refer to. Add one once it is stored."""

    def __init__(self) -> None:
        self._requests: list[StoredBody] = []
        self._reply: list[StoredBody] = []

    def size(self) -> int:
        return sum([body.size for body in self._requests + self._reply])

    def candidates(self, now: float) -> list[StoredBody]:
        return [
            body for body in self._requests + self._reply if now - body.since < _MAX_CHAIN_AGE_S
        ]

    def add_request(self, body: StoredBody) -> None:
        others = [earlier for earlier in self._requests if not _contains(body, earlier)]
        self._requests = [body, *others][:_MAX_REQUESTS]
        self._trim()

    def add_reply(self, body: StoredBody) -> None:
        self._reply = [body]
        self._trim()

    def _trim(self) -> None:
        while len(self._requests) > 1 and self.size() > MAX_MEMORY_BYTES // 2:
            self._requests.pop()
