import heapq
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .fork import ForkAware, watch_forks
from .spool import SpoolCounts, SpoolLease, SpoolRow, SpoolVerdict
from .spool_rules import (
    LEASE_MS,
    NO_DESTINATION,
    BuiltInSpool,
    check_same_bytes,
    defer_ms,
    rows_that_fit,
)
from .step_lock import StepLock

# Rides out a long outage, and still leaves a small container room to run.
DEFAULT_MAX_BYTES = 256 * 1024 * 1024

# When it is available, its number, its key, and how often it was put off. Sorts by turn.
_Entry = tuple[float, int, str, int]


@dataclass(eq=False)
class _Lane:
    destination: str
    operation_id: str
    customer_account_id: str
    # Every row, those that were set aside too.
    items: dict[str, bytes] = field(default_factory=dict)
    # The number of each pending row, leased or not, oldest first.
    pending: dict[str, int] = field(default_factory=dict)
    # A heap of the pending rows that no lease names.
    queue: list[_Entry] = field(default_factory=list)


@dataclass
class _Lease:
    lane: _Lane
    entries: list[_Entry]
    expires_at: float


class MemorySpool(BuiltInSpool, ForkAware):
    def __init__(self, max_bytes: int) -> None:
        super().__init__(max_bytes)
        self._last_id = 0
        self._empty()
        watch_forks(self)

    def _empty(self) -> None:
        self._lock = StepLock()
        # In the order of their turns.
        self._lanes: dict[_Lane, None] = {}
        self._by_name: dict[tuple[str, str, str], _Lane] = {}
        self._leases: dict[str, _Lease] = {}
        self._bytes = 0

    def _after_fork_in_child(self) -> None:
        # The parent still has these rows, and sends them.
        self._empty()

    def attach(self, destination: str, adopt: bool) -> None:
        with self._lock.held():
            self._destination = destination
            self._by_name.clear()
            for lane in self._lanes:
                if adopt or lane.destination == NO_DESTINATION:
                    lane.destination = destination
                self._by_name.setdefault(_name_of(lane), lane)

    def append(self, destination: str, row: SpoolRow) -> None:
        operation_id, customer, key, item = row
        name = (destination, operation_id, customer)
        with self._lock.held():
            lane = self._by_name.get(name)
            if lane and key in lane.items:
                check_same_bytes(lane.items[key], item)
                return
            self._check_room(self._bytes, item)
            if lane is None:
                lane = _Lane(*name)
                self._lanes[lane] = None
                self._by_name[name] = lane
            self._last_id += 1
            self._bytes += len(item)
            lane.items[key] = item
            lane.pending[key] = self._last_id
            heapq.heappush(lane.queue, (0, self._last_id, key, 0))

    def claim(self, destination: str, limit_for: Callable[[str], int]) -> SpoolLease | None:
        with self._lock.held():
            now = time.monotonic()
            for token, lease in list(self._leases.items()):
                if lease.expires_at <= now:
                    _put_back(lease.lane, self._leases.pop(token).entries)
            for lane in self._lanes:
                is_ready = lane.queue and lane.queue[0][0] <= now
                if is_ready and lane.destination == destination:
                    limit = limit_for(lane.operation_id)
                    if limit:
                        return self._lease(lane, limit, now)
            return None

    def _lease(self, lane: _Lane, limit: int, now: float) -> SpoolLease:
        entries: list[_Entry] = []
        while len(entries) < limit and lane.queue and lane.queue[0][0] <= now:
            entries.append(heapq.heappop(lane.queue))
        count = rows_that_fit(len(lane.items[key]) for _, _, key, _ in entries)
        _put_back(lane, entries[count:])
        del entries[count:]
        self._lanes[lane] = self._lanes.pop(lane)
        token = secrets.token_hex(16)
        self._leases[token] = _Lease(lane, entries, now + LEASE_MS / 1000)
        keys = [key for _, _, key, _ in entries]
        items = [lane.items[key] for key in keys]
        return SpoolLease(token, lane.operation_id, lane.customer_account_id, keys, items)

    def _live_lease(self, token: str) -> _Lease | None:
        lease = self._leases.get(token)
        return lease if lease and lease.expires_at > time.monotonic() else None

    def renew(self, token: str) -> None:
        with self._lock.held():
            if lease := self._live_lease(token):
                lease.expires_at = time.monotonic() + LEASE_MS / 1000

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        with self._lock.held():
            if not self._live_lease(token):
                return False
            lease = self._leases.pop(token)
            lane = lease.lane
            for entry, (verdict, _) in zip(lease.entries, verdicts, strict=True):
                _, number, key, deferrals = entry
                if verdict == "release":
                    _put_back(lane, [entry])
                elif verdict == "defer":
                    available_at = time.monotonic() + defer_ms(deferrals) / 1000
                    _put_back(lane, [(available_at, number, key, deferrals + 1)])
                else:
                    del lane.pending[key]
                    if verdict == "retire":
                        self._bytes -= len(lane.items.pop(key))
            if not lane.items:
                del self._lanes[lane]
                if self._by_name.get(_name_of(lane)) is lane:
                    del self._by_name[_name_of(lane)]
            return True

    def mark(self) -> int:
        return self._last_id

    def has_pending(self, destination: str, mark: int) -> bool:
        with self._lock.held():
            return any(
                lane.destination == destination and next(iter(lane.pending.values())) <= mark
                for lane in self._lanes
                if lane.pending
            )

    def counts(self, destination: str) -> SpoolCounts:
        with self._lock.held():
            total = sum(len(lane.pending) for lane in self._lanes)
            ours = sum(len(lane.pending) for lane in self._lanes if lane.destination == destination)
            return SpoolCounts(ours, total - ours)

    def close(self) -> None:
        """There is nothing to free: the rows stay for the next recorder."""


def _name_of(lane: _Lane) -> tuple[str, str, str]:
    return lane.destination, lane.operation_id, lane.customer_account_id


def _put_back(lane: _Lane, entries: list[_Entry]) -> None:
    for entry in entries:
        heapq.heappush(lane.queue, entry)


def memory_spool(*, max_bytes: int = DEFAULT_MAX_BYTES) -> MemorySpool:
    """A spool that rides out an outage, and ends with the process."""
    return MemorySpool(max_bytes)
