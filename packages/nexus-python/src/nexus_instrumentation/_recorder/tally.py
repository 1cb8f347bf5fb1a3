import json
from collections.abc import Sequence

from .._protocol.errors import NexusError
from .decide import RELEASE, Decision, SendOutcome
from .spool import SpoolLease


class Tally:
    """What became of the rows that this process sent."""

    def __init__(self) -> None:
        self.accepted = self.duplicate = self.rejected = 0

    def add(
        self, lease: SpoolLease, outcome: SendOutcome, decision: Decision
    ) -> Sequence[NexusError]:
        """Counts a settled batch, and gives the errors to report about it."""
        if isinstance(outcome, NexusError):
            if decision.verdicts[0] is RELEASE:
                outcome.operation_id = lease.operation_id
                # A batch that is halved at once is no trouble yet.
                return [outcome] if decision.wait_ms else []
            status, reasons = outcome.status, [outcome.message] * len(lease.items)
        else:
            self.accepted += sum(ack.accepted for ack in outcome)
            self.duplicate += sum(ack.duplicate for ack in outcome)
            status, reasons = 200, [ack.error_message for ack in outcome]

        errors = []
        rows = zip(lease.event_keys, decision.verdicts, reasons, strict=True)
        for key, (verdict, code), reason in rows:
            if code is None:
                continue
            retryable = verdict == "defer"
            self.rejected += not retryable
            fate = "will be sent again" if retryable else "was set aside"
            why = f": {json.dumps(reason)}" if reason else ""
            error = NexusError(code, f"an event {fate}{why}", status=status, retryable=retryable)
            error.operation_id, error.event_key = lease.operation_id, key
            errors.append(error)
        return errors
