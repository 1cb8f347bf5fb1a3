"""One attempt with one lease."""

import time

from .._protocol.batch_sender import Batch, BatchRow, checked_answers
from .._protocol.errors import NexusError
from .._transport.exchange import network_error
from .decide import SendOutcome
from .pacing import Pacing
from .spool import SpoolLease, SpoolVerdict
from .spool_extras import RELEASE
from .spool_rules import rows_that_fit
from .transport import Transport


class Delivery:
    def __init__(self, lease: SpoolLease, max_bytes: int, pacing: Pacing) -> None:
        self.lease = lease
        # A spool of the application's own knows no bound on bytes, and may have given more.
        count = rows_that_fit(map(len, lease.items), max_bytes)
        self._rows = tuple(map(BatchRow, lease.event_keys[:count], lease.items[:count]))
        self.request = pacing.start(count, sum(map(len, lease.items[:count])))

    def send(self, transport: Transport) -> tuple[SendOutcome, float]:
        """Gives the outcome, and the milliseconds that it took."""
        batch = Batch(self.lease.operation_id, self.lease.customer_account_id, self._rows)
        started = time.monotonic()
        outcome: SendOutcome
        try:
            outcome = checked_answers(batch, transport.send_batch(batch))
        except NexusError as error:
            outcome = error
        except Exception as error:
            outcome = network_error(error)
        return outcome, (time.monotonic() - started) * 1000

    def releasing_the_rest(self, verdicts: list[SpoolVerdict]) -> list[SpoolVerdict]:
        return verdicts + [RELEASE] * (len(self.lease.items) - len(verdicts))
