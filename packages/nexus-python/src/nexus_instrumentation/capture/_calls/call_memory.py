from typing import Any

from ..._recorder.conversations import Conversation
from .._parts.body_memory import BodyMemory
from .new_events import LastCall

# More jobs than one agent has waiting at once.
_MAX_BACKGROUND_RESPONSES = 64
# Covers an open call, which holds no body.
_BACKGROUND_BYTES = 1024


class CallMemory:
    """What a conversation remembers of its model calls."""

    def __init__(self) -> None:
        self.last: LastCall | None = None
        self.bodies = BodyMemory()
        # By response ID: the `ModelCall` that waits for it, or None once it has ended.
        self.background: dict[object, Any] = {}

    def size(self) -> int:
        last = self.last
        texts = (*last.instructions, *last.place.sent, last.place.prefill) if last else ()
        return sum(map(len, texts)) + self.bodies.size() + len(self.background) * _BACKGROUND_BYTES

    def note_background(self, response_id: object, call: object) -> None:
        self.background[response_id] = call
        if len(self.background) > _MAX_BACKGROUND_RESPONSES:
            del self.background[next(iter(self.background))]


def calls_of(conversation: Conversation) -> CallMemory:
    if not isinstance(conversation.calls, CallMemory):
        conversation.calls = CallMemory()
    return conversation.calls
