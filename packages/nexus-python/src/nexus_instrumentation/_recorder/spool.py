"""What a recorder asks of a store. conformance/spool/README.md gives the rules of each step."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol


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


class SpoolVerdict(NamedTuple):
    verdict: Literal["retire", "reject", "defer", "release"]
    error_code: str | None = None


class SpoolCounts(NamedTuple):
    pending: int
    """Rows that wait for this destination, leased or not."""
    foreign: int
    """Rows that wait for any other destination."""


class Spool(Protocol):
    """Holds events until the server has acknowledged them. Several threads call it at once.

    A destination names a base URL and a key.
    """

    def attach(self, destination: str, adopt: bool) -> None:
        """Gives the destination to rows that have none, or with `adopt` to every row."""

    def append(self, destination: str, row: SpoolRow) -> None:
        """Stores a row, or raises the NexusError that refuses it."""

    def claim(self, destination: str, limit_for: Callable[[str], int]) -> SpoolLease | None:
        """Leases the next batch. `limit_for` gives an operation's most rows; 0 passes over it."""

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

    def close(self) -> None:
        """Frees what it holds open. It keeps its rows, and opens again when next used."""
