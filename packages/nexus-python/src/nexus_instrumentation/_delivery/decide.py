"""The tables in conformance/spool/README.md. A row is only ever retired by a valid ACK."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .._protocol.ack import EvidenceAcknowledgement
from .._protocol.errors import NexusError
from .._protocol.limits import MAX_BATCH_ITEMS
from .._spool.spool import MAX_LEASE_BYTES, RELEASE, RETIRE, RETIRE_DUPLICATE, SpoolVerdict
from .._transport.backoff import backoff_ms

# This many in flight hide the round trip without crowding a small server.
FULL_BATCHES = 4
_BACKOFF_BASE_MS = 100
# A mistaken `Retry-After` must not silence a recorder for hours.
_MAX_RETRY_AFTER_MS = 60_000
# A link of 0.3 Mbit/s carries this within the default deadline.
_FIRST_WINDOW_BYTES = 1_000_000
_MAX_WINDOW_BYTES = FULL_BATCHES * MAX_LEASE_BYTES
# Requests aim at a third of their deadline, so they survive a link that slows to half.
_DEADLINE_SHARE = 3
# No reply, or a proxy that tired of waiting.
_SLOW_STATUSES = (0, 408, 504)

SendOutcome = Sequence[EvidenceAcknowledgement] | NexusError


class OperationState(NamedTuple):
    # The most rows in a batch.
    limit: int = MAX_BATCH_ITEMS
    # Requests in a row that made it back off.
    failures: int = 0
    after_500: bool = False


class DestinationState(NamedTuple):
    # The most bytes of items to have in flight.
    window: int = _FIRST_WINDOW_BYTES
    failures: int = 0


class Attempt(NamedTuple):
    rows: int
    # The bytes in flight when it started, its own included.
    flight: int
    elapsed_ms: float
    deadline_ms: float


class Decision(NamedTuple):
    verdicts: list[SpoolVerdict]
    state: OperationState
    destination: DestinationState
    # How long to send nothing for the operation, and nothing at all.
    wait_ms: float
    destination_wait_ms: float


def judge_item(ack: EvidenceAcknowledgement) -> SpoolVerdict:
    if not ack.error_code:
        return RETIRE_DUPLICATE if ack.duplicate else RETIRE
    return SpoolVerdict("defer" if ack.retryable else "reject", ack.error_code)


def decide(
    state: OperationState, destination: DestinationState, attempt: Attempt, outcome: SendOutcome
) -> Decision:
    status, asked_ms = 200, 0.0
    if isinstance(outcome, NexusError):
        status, asked_ms = outcome.status, min(outcome.retry_after_ms or 0, _MAX_RETRY_AFTER_MS)
        verdict, limit, backs_off = _judge_failure(state, attempt.rows, outcome)
        verdicts = [verdict] * attempt.rows
        # A 403 may be about one customer alone.
        shared_failures = (1 if status == 403 else destination.failures + 1) if backs_off else 0
    else:
        verdicts = [judge_item(ack) for ack in outcome]
        limit = min(MAX_BATCH_ITEMS, state.limit * 2)
        backs_off = all(verdict == "defer" for verdict, _, _ in verdicts)
        shared_failures = 0
    failures = state.failures + 1 if backs_off else 0

    def wait_ms(failures: int) -> float:
        return max(backoff_ms(_BACKOFF_BASE_MS, failures), asked_ms) if failures else 0

    return Decision(
        verdicts,
        OperationState(limit, failures, status == 500),
        DestinationState(_next_window(destination.window, attempt, outcome), shared_failures),
        wait_ms(failures),
        wait_ms(shared_failures),
    )


def _judge_failure(
    state: OperationState, rows: int, error: NexusError
) -> tuple[SpoolVerdict, int, bool]:
    """The verdict for every row, the operation's next limit, and whether to back off."""
    if error.code == "OPERATION_NOT_OWNED":
        return SpoolVerdict("reject", error.code), state.limit, False
    # These may be one row's fault. Halving finds it, and lets its neighbours through.
    if error.status not in (400, 413) and not (error.status == 500 and state.after_500):
        return RELEASE, state.limit, True
    if rows > 1:
        return RELEASE, (rows + 1) // 2, error.status == 500
    if error.status == 413:
        return SpoolVerdict("reject", "EVIDENCE_BATCH_TOO_LARGE"), state.limit, False
    return SpoolVerdict("defer", error.code), state.limit, True


def _next_window(window: int, attempt: Attempt, outcome: SendOutcome) -> int:
    target_ms = attempt.deadline_ms / _DEADLINE_SHARE
    if not isinstance(outcome, NexusError):
        carried = math.floor(attempt.flight * target_ms / max(1, attempt.elapsed_ms))
        return max(window, min(_MAX_WINDOW_BYTES, 2 * attempt.flight, carried))
    if outcome.status in _SLOW_STATUSES or attempt.elapsed_ms >= target_ms:
        return max(1, min(window, attempt.flight // 2))
    return window
