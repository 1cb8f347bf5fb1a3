"""What a recorder asks of a store. conformance/spool/README.md gives the rules of each step."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from .._protocol.batch import EvidenceItem, item_bytes, join_items
from .._protocol.errors import NexusError, invalid_config
from .._protocol.identifiers import check_operation_id, customer_of
from .._protocol.limits import MAX_SEQUENCE
from .._transport.settings import check_number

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


class SpoolRow(NamedTuple):
    operation_id: str
    customer_account_id: str
    """Empty when there is no customer."""
    event_key: str
    item: bytes
    """The item as compact UTF-8 JSON. It is sent as it is."""


class SpoolLease(NamedTuple):
    """Rows of one operation and customer, which no other sender gets while the lease lasts."""

    token: str
    operation_id: str
    customer_account_id: str
    event_keys: Sequence[str]
    items: Sequence[bytes]
    damaged: frozenset[str] = frozenset()
    """The keys of the rows whose bytes are not those that were stored."""
    siblings: frozenset[str] = frozenset()
    """The keys of the rows that another live recorder appended, and will count."""


class SpoolVerdict(NamedTuple):
    verdict: Literal["retire", "reject", "defer", "release"]
    error_code: str | None = None
    duplicate: bool = False
    """For `retire`: the server had the event already."""


RETIRE = SpoolVerdict("retire")
RETIRE_DUPLICATE = SpoolVerdict("retire", duplicate=True)
RELEASE = SpoolVerdict("release")


class SpoolCounts(NamedTuple):
    pending: int
    """Rows that wait for this destination, leased or not."""
    foreign: int
    """Rows that wait for any other destination."""
    oldest_ms: int | None = None
    """When the oldest pending row was appended, in Unix milliseconds."""


class SettledElsewhere(NamedTuple):
    """What became of rows that one spool object appended and another settled."""

    accepted: int = 0
    duplicate: int = 0
    rejected: Sequence[tuple[str, str, str]] = ()
    """The operation, the event key and the error code of each."""


class Spool(Protocol):
    """Holds events until the server has acknowledged them. Several threads call it at once.

    A destination names a base URL and a key.
    """

    durable: bool
    """Whether its rows outlast the process, so that a close need not wait out an outage."""

    def attach(self, destination: str, adopt: bool) -> None:
        """Gives the destination to rows that have none, or with `adopt` to all but live ones."""

    def adopt_from(self, destination: str, former: str) -> None:
        """Gives the destination to the rows of a former one."""

    def append(self, destination: str, row: SpoolRow) -> None:
        """Stores a row, or raises the NexusError that refuses it."""

    def claim(
        self, destination: str, limit_for: Callable[[str], int], max_bytes: int
    ) -> SpoolLease | None:
        """Leases the next batch: one row, and as many more as fit in `max_bytes`.

        `limit_for` gives an operation's most rows; 0 passes over it.
        """

    def renew(self, token: str) -> None:
        """Extends a lease that has not expired."""

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        """Ends a lease with a verdict for each row. If it had expired, only returns False."""

    def mark(self) -> int:
        """A number that is at least that of every row so far, and below that of every later one."""

    def has_pending(self, destination: str, mark: int) -> bool:
        """Whether a row up to `mark` still waits for the destination."""

    def counts(self, destination: str) -> SpoolCounts:
        """How many rows wait."""

    def collect(self, destination: str) -> SettledElsewhere:
        """For a store that processes share: what others did with its rows since the last call."""

    def upkeep(self) -> Sequence[NexusError]:
        """Called twice a second to look after the store. Gives what `on_error` should hear of."""

    def wait_no_later_than(self, deadline: float) -> None:
        """Until the spool is closed, no step waits for a lock beyond this monotonic time."""

    def close(self) -> None:
        """Frees what it holds open. It keeps its rows, and opens again when next used."""


def check_spool(spool: object) -> None:
    members = ["durable", *(name for name in vars(Spool) if not name.startswith("_"))]
    if missing := [name for name in members if not hasattr(spool, name)]:
        rule = "must be open_spool(path), memory_spool() or a whole Spool"
        raise invalid_config("spool", f"{rule}; it lacks {', '.join(missing)}")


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
