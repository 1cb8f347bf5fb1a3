import math
import time
from typing import NamedTuple

from .._protocol.errors import NexusError
from .._protocol.limits import MAX_BATCH_ITEMS
from .decide import (
    FULL_BATCHES,
    Attempt,
    Decision,
    DestinationState,
    OperationState,
    SendOutcome,
    decide,
)

# Many customers make many small batches.
_MAX_REQUESTS = 64
# An operation that has been quiet for this long was finished, by this process or by another.
_FORGET_AFTER_S = 600
# How long a close waits with no row acknowledged: while requests fail, and while none is answered.
# Both are well inside the 30 s that Kubernetes gives a process to end.
_STALLED_FAILING_S, _STALLED_SILENT_S = 2.0, 10.0
_FRESH = (OperationState(), 0.0)


class Request(NamedTuple):
    rows: int
    size: int
    # The bytes in flight when it started, its own included, and the destination's failures then.
    flight: int
    failures: int


class Pacing:
    """How much the sender may send, and when. The sender guards it."""

    def __init__(self, deadline_ms: float) -> None:
        self._deadline_ms = deadline_ms
        self._requests = self._rows = self._flight = 0
        # The most requests in flight for now.
        self._allowance = FULL_BATCHES
        self._destination = DestinationState()
        self._troubled: dict[str, tuple[OperationState, float]] = {}
        # Nothing is sent before this monotonic time.
        self.paused_until = 0.0
        self._acknowledged_at = -math.inf
        self._last_backed_off = False

    def is_stalled(self, since: float) -> bool:
        """Whether more waiting is unlikely to deliver anything."""
        quiet_s = time.monotonic() - max(since, self._acknowledged_at)
        return quiet_s >= (_STALLED_FAILING_S if self._last_backed_off else _STALLED_SILENT_S)

    @property
    def is_probing(self) -> bool:
        """Whether the destination is in trouble, so that one request at a time tries it."""
        return self._destination.failures > 0

    @property
    def batch_bytes(self) -> int:
        return math.ceil(self._destination.window / FULL_BATCHES)

    def has_room(self) -> bool:
        return (
            self._requests < (1 if self.is_probing else self._allowance)
            and self._rows < FULL_BATCHES * MAX_BATCH_ITEMS
            and self._flight < self._destination.window
        )

    def start(self, rows: int, size: int) -> Request:
        self._requests += 1
        self._rows += rows
        self._flight += size
        return Request(rows, size, self._flight, self._destination.failures)

    def end(self, request: Request) -> None:
        self._requests -= 1
        self._rows -= request.rows
        self._flight -= request.size

    def rest(self) -> None:
        """After a pause the server may be down, and should not be met with many requests."""
        self._allowance = FULL_BATCHES

    def has_failed(self, operation_id: str) -> bool:
        return self._troubled.get(operation_id, _FRESH)[0].failures > 0

    def limit_for(self, operation_id: str) -> int:
        state, until = self._troubled.get(operation_id, _FRESH)
        return 0 if until > time.monotonic() else state.limit

    def decide(
        self, operation_id: str, request: Request, elapsed_ms: float, outcome: SendOutcome
    ) -> Decision:
        state, until = self._troubled.get(operation_id, _FRESH)
        attempt = Attempt(request.rows, request.flight, elapsed_ms, self._deadline_ms)
        # Requests that fail together are one failure.
        destination = DestinationState(self._destination.window, request.failures)
        decision = decide(state, destination, attempt, outcome)
        self._allowance = min(_MAX_REQUESTS, self._allowance + 1)
        if isinstance(outcome, NexusError):
            self.rest()
        now = time.monotonic()
        self._last_backed_off = decision.wait_ms > 0
        if any(verdict in ("retire", "reject") for verdict, _, _ in decision.verdicts):
            self._acknowledged_at = now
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
