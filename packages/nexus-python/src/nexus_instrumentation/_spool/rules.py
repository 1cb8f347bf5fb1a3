"""Rules that the spool in memory and the one on disk share."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable

from .._protocol.batch import EvidenceItem, item_bytes, join_items
from .._protocol.errors import NexusError
from .._protocol.identifiers import check_operation_id, customer_of
from .._protocol.limits import MAX_SEQUENCE
from .._transport.settings import check_number
from .spool import SpoolRow

# Leaves room for the envelope under the server's 4 MiB message.
MAX_LEASE_BYTES = 4_000_000
# How long a dead sender's rows wait before another takes them.
LEASE_MS = 5000
# A lease that ends further ahead, or a wait beyond the longest, shows that the clock went back.
MAX_LEASE_AHEAD_MS = 6000
_DEFER_BASE_MS = 250
MAX_DEFER_MS = 60_000
# The destination of rows that no recorder has taken yet.
NO_DESTINATION = ""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def defer_ms(deferrals: int) -> int:
    return min(MAX_DEFER_MS, _DEFER_BASE_MS << min(deferrals, 32))


def rows_that_fit(sizes: Iterable[int], max_bytes: int) -> int:
    """How many of these rows one lease takes. Always the first."""
    count = total = 0
    for size in sizes:
        total += size
        if count and total > max_bytes:
            break
        count += 1
    return count


def check_room(used: int, item: bytes, cap: int) -> None:
    if used + len(item) > cap:
        raise NexusError("SPOOL_FULL", f"the event would take the spool over {cap} bytes")


def check_same_bytes(held: bytes, item: bytes) -> None:
    if held != item:
        raise NexusError("IDEMPOTENCY_CONFLICT", "the spool holds other bytes under that event key")


def hand_built_row(operation_id: str, item: EvidenceItem, customer: str | int | None) -> SpoolRow:
    """Checks an item for whatever would make the server refuse its whole batch."""
    check_operation_id(operation_id)
    data = item_bytes(item)
    join_items([data])
    return SpoolRow(operation_id, customer_of(customer), item["event_key"], data)


class BuiltInSpool(ABC):
    """A spool with a byte cap, which also takes events built by hand."""

    def __init__(self, max_bytes: int) -> None:
        check_number("max_bytes", max_bytes, 1, MAX_SEQUENCE)
        self._max_bytes = max_bytes
        self._destination = NO_DESTINATION

    @abstractmethod
    def append(self, destination: str, row: SpoolRow) -> None: ...

    def enqueue(
        self, operation_id: str, item: EvidenceItem, *, customer_account_id: str | int | None = None
    ) -> None:
        """Stores an item for the next recorder that starts on this spool, or the one that has.

        The same key and bytes again change nothing; other bytes are `IDEMPOTENCY_CONFLICT`.
        """
        self.append(self._destination, hand_built_row(operation_id, item, customer_account_id))
