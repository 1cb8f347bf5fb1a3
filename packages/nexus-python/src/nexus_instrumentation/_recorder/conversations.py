import contextlib
import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Protocol

from .tool_calls import ToolCalls

# Room for the largest request that is kept whole, and as much again for everyone else's.
MAX_MEMORY_BYTES = 67_108_864
# Covers a conversation's own objects, and so bounds the number of small conversations.
_CONVERSATION_BYTES = 8192

# A session ID, a customer and an agent's name.
ConversationKey = tuple[str, str, str]


class _Sized(Protocol):
    def size(self) -> int: ...


class Conversation:
    """What a recorder remembers of one agent, in one session of one customer."""

    def __init__(self) -> None:
        self.tools = ToolCalls()
        # What capture remembers of its model calls.
        self.calls: _Sized | None = None
        self.charged = 0

    def size(self) -> int:
        return _CONVERSATION_BYTES + self.tools.size() + (self.calls.size() if self.calls else 0)


class Conversations:
    """Holds conversations within a number of bytes. The one used longest ago goes first."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._held: OrderedDict[ConversationKey, Conversation] = OrderedDict()
        self._total = 0

    @contextlib.contextmanager
    def use(self, key: ConversationKey) -> Iterator[Conversation]:
        """Lends a conversation under a lock that all share, so do not record or call a hook."""
        with self._lock:
            conversation = self._held[key] = self._held.get(key) or Conversation()
            self._held.move_to_end(key)
            try:
                yield conversation
            finally:
                size = conversation.size()
                self._total += size - conversation.charged
                conversation.charged = size
                while self._total > MAX_MEMORY_BYTES and self._held:
                    self._total -= self._held.popitem(last=False)[1].charged
