import json
from collections.abc import Sequence

from .._protocol.errors import NexusError
from .decide import SendOutcome
from .spool import RELEASE, RETIRE, RETIRE_DUPLICATE, SettledElsewhere, SpoolLease, SpoolVerdict


class Tally:
    """What became of a recorder's own rows. Each method gives the errors to tell the user of."""

    def __init__(self) -> None:
        self.accepted = self.duplicate = self.rejected = 0

    def add(
        self, lease: SpoolLease, verdicts: Sequence[SpoolVerdict], outcome: SendOutcome
    ) -> list[NexusError]:
        errors = []
        for at, (key, verdict) in enumerate(zip(lease.event_keys, verdicts, strict=True)):
            if verdict is RELEASE or key in lease.siblings:
                continue
            if verdict is RETIRE:
                self.accepted += 1
            elif verdict is RETIRE_DUPLICATE:
                self.duplicate += 1
            elif isinstance(outcome, NexusError):
                why = outcome.message
                errors.append(self._failed(lease.operation_id, key, verdict, why, outcome.status))
            else:
                why = outcome[at].error_message
                errors.append(self._failed(lease.operation_id, key, verdict, why, 200))
        return errors

    def add_collected(self, settled: SettledElsewhere) -> list[NexusError]:
        self.accepted += settled.accepted
        self.duplicate += settled.duplicate
        return [
            self._failed(operation_id, key, SpoolVerdict("reject", code), "", 0)
            for operation_id, key, code in settled.rejected
        ]

    def _failed(
        self, operation_id: str, key: str, verdict: SpoolVerdict, reason: str, status: int
    ) -> NexusError:
        retryable = verdict.verdict == "defer"
        self.rejected += not retryable
        fate = "will be sent again" if retryable else "was set aside"
        message = f"an event {fate}: {json.dumps(reason)}" if reason else f"an event {fate}"
        error = NexusError(verdict.error_code or "", message, status=status, retryable=retryable)
        error.operation_id, error.event_key = operation_id, key
        return error
