import math
import time

from .._protocol.limits import MAX_BATCH_ITEMS
from .decide import (
    MAX_IN_FLIGHT,
    Attempt,
    Decision,
    DestinationState,
    OperationState,
    SendOutcome,
    decide,
)

# An operation that has been quiet for this long was finished, by this process or by another.
_FORGET_AFTER_S = 600
_FRESH = (OperationState(), 0.0)


class Pacing:
    """How much the sender may send, and when. The sender guards it."""

    def __init__(self) -> None:
        self._destination = DestinationState()
        self._troubled: dict[str, tuple[OperationState, float]] = {}
        # Nothing is sent before this monotonic time.
        self.paused_until = 0.0

    @property
    def is_probing(self) -> bool:
        """Whether the destination is in trouble, so that one request at a time tries it."""
        return self._destination.failures > 0

    @property
    def batch_bytes(self) -> int:
        return math.ceil(self._destination.window / MAX_IN_FLIGHT)

    def has_room(self, requests: int, flight: int) -> bool:
        most = 1 if self.is_probing else MAX_IN_FLIGHT
        return requests < most and flight < self._destination.window

    def has_failed(self, operation_id: str) -> bool:
        return self._troubled.get(operation_id, _FRESH)[0].failures > 0

    def limit_for(self, operation_id: str) -> int:
        state, until = self._troubled.get(operation_id, _FRESH)
        return 0 if until > time.monotonic() else state.limit

    def decide(self, operation_id: str, attempt: Attempt, outcome: SendOutcome) -> Decision:
        state, until = self._troubled.get(operation_id, _FRESH)
        decision = decide(state, self._destination, attempt, outcome)
        now = time.monotonic()
        self._destination = decision.destination
        # Another request's success never shortens a wait that has begun.
        self.paused_until = max(self.paused_until, now + decision.destination_wait_ms / 1000)
        until = max(until, now + decision.wait_ms / 1000)
        if decision.state.limit == MAX_BATCH_ITEMS and until <= now:
            self._troubled.pop(operation_id, None)
        else:
            self._troubled[operation_id] = (decision.state, until)
        return decision

    def next_retry(self, after: float) -> float:
        """When the first backoff of an operation that lasts beyond `after` ends."""
        first = math.inf
        for operation_id, (_, until) in list(self._troubled.items()):
            if until > after:
                first = min(first, until)
            elif until < after - _FORGET_AFTER_S:
                del self._troubled[operation_id]
        return first
