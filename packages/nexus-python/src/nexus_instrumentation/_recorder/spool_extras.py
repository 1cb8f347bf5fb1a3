"""What the built-in spools add to `Spool`. A spool of the application's own needs none of it.

The additions to `claim` and `settle` travel inside their usual arguments and results, so they also
pass through a wrapper that knows nothing of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._protocol.errors import NexusError
from .spool import SpoolLease, SpoolVerdict

# Leaves room for the envelope under the server's 4 MiB message.
MAX_LEASE_BYTES = 4_000_000

RETIRE = SpoolVerdict("retire")
# Equal to RETIRE. A spool that cares tells them apart with `is`.
RETIRE_DUPLICATE = SpoolVerdict("retire")
RELEASE = SpoolVerdict("release")


@dataclass(frozen=True)
class ClaimLimits:
    """A `limit_for` that also bounds the bytes of the lease."""

    limit_for: Callable[[str], int]
    max_bytes: int

    def __call__(self, operation_id: str) -> int:
        return self.limit_for(operation_id)


def max_bytes_of(limit_for: Callable[[str], int]) -> int:
    asked = limit_for.max_bytes if isinstance(limit_for, ClaimLimits) else MAX_LEASE_BYTES
    return min(asked, MAX_LEASE_BYTES)


class MarkedLease(SpoolLease):
    """A lease that names some of its rows by their keys."""

    damaged: frozenset[str] = frozenset()
    # Another live recorder appended these, and counts them.
    siblings: frozenset[str] = frozenset()


def damaged_in(lease: SpoolLease) -> frozenset[str]:
    return lease.damaged if isinstance(lease, MarkedLease) else frozenset()


def siblings_in(lease: SpoolLease) -> frozenset[str]:
    return lease.siblings if isinstance(lease, MarkedLease) else frozenset()


class RejectedRow(NamedTuple):
    operation_id: str
    event_key: str
    error_code: str


class SettledElsewhere(NamedTuple):
    """What other senders did with the rows that one spool object appended."""

    accepted: int = 0
    duplicate: int = 0
    rejected: Sequence[RejectedRow] = ()


class SpoolExtras:
    """The optional steps of conformance/spool/README.md, as a spool without them behaves."""

    def adopt_from(self, destination: str, former: str) -> None:
        """Gives the destination to the rows of one former destination."""
        raise NexusError("CONFIG_INVALID", "adopt_from needs open_spool(path) or memory_spool()")

    def oldest_pending_ms(self, destination: str) -> int | None:
        """When the first of the recorder's own pending rows was appended, in Unix time."""
        return None

    def collect(self, destination: str) -> SettledElsewhere:
        """What other senders have done since the last call."""
        return SettledElsewhere()

    def upkeep(self) -> Sequence[NexusError]:
        """Looks after the store, and gives the warnings that have gathered."""
        return ()

    def wait_no_later_than(self, deadline: float) -> None:
        """Until the spool is closed, no step waits for a lock beyond this monotonic time."""


def extras_of(spool: object) -> SpoolExtras:
    return spool if isinstance(spool, SpoolExtras) else SpoolExtras()
