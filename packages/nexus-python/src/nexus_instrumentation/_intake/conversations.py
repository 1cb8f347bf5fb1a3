import contextlib
import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, Protocol, TypeVar

# What a recorder may remember of all its conversations.
MAX_CONVERSATIONS_BYTES = 67_108_864
# Covers a conversation's own objects, and so bounds the number of small conversations.
_CONVERSATION_BYTES = 4096
# 128 bits: no accident gives two texts one digest, and a reference stays short.
DIGEST_BYTES = 16

# A session ID, a customer and an agent's name.
ConversationKey = tuple[str, str, str]


def digest(text: str) -> bytes:
    """What is remembered in place of a text, so that a long one costs no more than a short one."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:DIGEST_BYTES]


class _Sized(Protocol):
    def size(self) -> int: ...


Part = TypeVar("Part", bound=_Sized)


class Conversations:
    """What a recorder remembers of each agent in each session, within a number of bytes.

    Tools and capture each keep a part of their own. The one used longest ago goes first.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        # By its class, each part and the size that it was charged.
        self._held: OrderedDict[ConversationKey, dict[type, tuple[Any, int]]] = OrderedDict()
        self._total = 0

    @contextlib.contextmanager
    def use(self, key: ConversationKey, kind: type[Part]) -> Iterator[Part]:
        """Lends a part under a lock that all share, so do not record or call a hook."""
        with self._lock:
            if key not in self._held:
                self._held[key] = {}
                self._total += _CONVERSATION_BYTES
            self._held.move_to_end(key)
            parts = self._held[key]
            part, charged = parts.get(kind) or (kind(), 0)
            try:
                yield part
            finally:
                parts[kind] = (part, size := part.size())
                self._total += size - charged
                while self._total > MAX_CONVERSATIONS_BYTES and self._held:
                    oldest = self._held.popitem(last=False)[1]
                    self._total -= _CONVERSATION_BYTES + sum(size for _, size in oldest.values())
