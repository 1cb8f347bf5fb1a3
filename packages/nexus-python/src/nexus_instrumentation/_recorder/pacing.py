import math
import time

from .._protocol.limits import MAX_BATCH_ITEMS
from .decide import Decision, SendOutcome, SendState, decide

# An operation that has been quiet for this long was finished, by this process or by another.
_FORGET_AFTER_S = 600
_FRESH = (SendState(), 0.0)


class Pacing:
    """The batch size and backoff of each operation that is in trouble. The sender guards it."""

    def __init__(self) -> None:
        self._troubled: dict[str, tuple[SendState, float]] = {}

    def limit_for(self, operation_id: str) -> int:
        state, until = self._troubled.get(operation_id, _FRESH)
        return 0 if until > time.monotonic() else state.limit

    def decide(self, operation_id: str, rows: int, outcome: SendOutcome) -> Decision:
        state, until = self._troubled.get(operation_id, _FRESH)
        decision = decide(state, rows, outcome)
        now = time.monotonic()
        until = max(until, now + decision.wait_ms / 1000)
        if decision.state.limit == MAX_BATCH_ITEMS and until <= now:
            self._troubled.pop(operation_id, None)
        else:
            self._troubled[operation_id] = (decision.state, until)
        return decision

    def next_retry(self, after: float) -> float:
        """When the first backoff that lasts beyond `after` ends."""
        first = math.inf
        for operation_id, (_, until) in list(self._troubled.items()):
            if until > after:
                first = min(first, until)
            elif until < after - _FORGET_AFTER_S:
                del self._troubled[operation_id]
        return first
