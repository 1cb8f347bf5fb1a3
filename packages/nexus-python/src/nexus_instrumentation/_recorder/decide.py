from collections.abc import Sequence
from typing import NamedTuple

from .._protocol.ack import EvidenceAcknowledgement
from .._protocol.errors import NexusError
from .._protocol.limits import MAX_BATCH_ITEMS
from .._transport.backoff import backoff_ms
from .spool import SpoolVerdict

_BACKOFF_BASE_MS = 100
# A mistaken `Retry-After` must not silence a recorder for hours.
_MAX_RETRY_AFTER_MS = 60_000

_RETIRE = SpoolVerdict("retire")
RELEASE = SpoolVerdict("release")

SendOutcome = Sequence[EvidenceAcknowledgement] | NexusError


class SendState(NamedTuple):
    """What the sender remembers about one operation."""

    # The most rows in a batch.
    limit: int = MAX_BATCH_ITEMS
    # Requests in a row that made it back off.
    failures: int = 0
    after_500: bool = False


class Decision(NamedTuple):
    verdicts: list[SpoolVerdict]
    state: SendState
    # How long to send nothing for the operation.
    wait_ms: float


def judge_item(ack: EvidenceAcknowledgement) -> SpoolVerdict:
    if not ack.error_code:
        return _RETIRE
    return SpoolVerdict("defer" if ack.retryable else "reject", ack.error_code)


def decide(state: SendState, rows: int, outcome: SendOutcome) -> Decision:
    """The table in conformance/spool/README.md. A row is only ever retired by a valid ACK."""
    status, asked_ms = 0, 0.0
    if isinstance(outcome, NexusError):
        status, asked_ms = outcome.status, min(outcome.retry_after_ms or 0, _MAX_RETRY_AFTER_MS)

    def finish(verdicts: list[SpoolVerdict], backs_off: bool, limit: int = state.limit) -> Decision:
        failures = state.failures + 1 if backs_off else 0
        wait_ms = max(backoff_ms(_BACKOFF_BASE_MS, failures), asked_ms) if backs_off else 0
        return Decision(verdicts, SendState(limit, failures, status == 500), wait_ms)

    if not isinstance(outcome, NexusError):
        verdicts = [judge_item(ack) for ack in outcome]
        all_deferred = all(verdict == "defer" for verdict, _ in verdicts)
        return finish(verdicts, all_deferred, min(MAX_BATCH_ITEMS, state.limit * 2))
    if outcome.code == "OPERATION_NOT_OWNED":
        return finish([SpoolVerdict("reject", outcome.code)] * rows, False)
    # These may be one row's fault. Halving finds it, and lets its neighbours through.
    if status not in (400, 413) and not (status == 500 and state.after_500):
        return finish([RELEASE] * rows, True)
    if rows > 1:
        return finish([RELEASE] * rows, status == 500, (rows + 1) // 2)
    if status == 413:
        return finish([SpoolVerdict("reject", "EVIDENCE_BATCH_TOO_LARGE")], False)
    return finish([SpoolVerdict("defer", outcome.code)], True)
