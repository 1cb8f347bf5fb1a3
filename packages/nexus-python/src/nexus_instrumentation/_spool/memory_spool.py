import heapq
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from .._protocol.errors import NexusError
from .._runtime.threads import ForkAware, StepLock, watch_forks
from .spool import (
    LEASE_MS,
    MAX_DEFER_MS,
    MAX_LEASE_AHEAD_MS,
    NO_DESTINATION,
    BuiltInSpool,
    SettledElsewhere,
    SpoolCounts,
    SpoolLease,
    SpoolRow,
    SpoolVerdict,
    check_room,
    check_same_bytes,
    defer_ms,
    now_ms,
    rows_that_fit,
)

# Rides out a long outage, and still leaves a small container room to run.
DEFAULT_MAX_BYTES = 256 * 1024 * 1024

# When it is available, its number, its key, and how often it was put off. Sorts by turn.
_Entry = tuple[int, int, str, int]


@dataclass(eq=False)
class _Lane:
    id: int
    destination: str
    operation_id: str
    customer_account_id: str
    # Every row, those that were set aside too.
    items: dict[str, bytes] = field(default_factory=dict)
    # The number and the time of each pending row, leased or not, oldest first.
    pending: dict[str, tuple[int, int]] = field(default_factory=dict)
    # A heap of the pending rows that no lease names.
    queue: list[_Entry] = field(default_factory=list)


@dataclass
class _Lease:
    lane: _Lane
    entries: list[_Entry]
    expires_at: int

    def is_live(self, now: int) -> bool:
        return now < self.expires_at <= now + MAX_LEASE_AHEAD_MS


class MemorySpool(BuiltInSpool, ForkAware):
    durable = False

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
        # Destinations that a recorder is using.
        self._live: set[str] = set()
        # No row is put off beyond this.
        self._latest_due = 0

    def _after_fork_in_child(self) -> None:
        # The parent still has these rows, and sends them.
        self._empty()

    def attach(self, destination: str, adopt: bool) -> None:
        with self._lock.turn, self._lock.once():
            self._destination = destination
            self._live.add(destination)
            self._take_lanes(
                destination, lambda old: old == NO_DESTINATION or (adopt and old not in self._live)
            )

    def adopt_from(self, destination: str, former: str) -> None:
        with self._lock.turn, self._lock.once():
            self._take_lanes(destination, lambda old: old == former)

    def _take_lanes(self, destination: str, is_taken: Callable[[str], bool]) -> None:
        self._by_name.clear()
        for lane in sorted(self._lanes, key=lambda lane: lane.id):
            if is_taken(lane.destination):
                lane.destination = destination
            self._by_name.setdefault(_name_of(lane), lane)

    def append(self, destination: str, row: SpoolRow) -> None:
        operation_id, customer, key, item = row
        name = (destination, operation_id, customer)
        with self._lock.turn, self._lock.once():
            self._live.add(destination)
            lane = self._by_name.get(name)
            if lane and key in lane.items:
                check_same_bytes(lane.items[key], item)
                return
            check_room(self._bytes, item, self._max_bytes)
            if lane is None:
                lane = _Lane(self._last_id, *name)
                self._lanes[lane] = None
                self._by_name[name] = lane
            self._last_id += 1
            self._bytes += len(item)
            lane.items[key] = item
            lane.pending[key] = (self._last_id, now_ms())
            heapq.heappush(lane.queue, (0, self._last_id, key, 0))

    def claim(
        self, destination: str, limit_for: Callable[[str], int], max_bytes: int
    ) -> SpoolLease | None:
        with self._lock.turn, self._lock.once():
            now = now_ms()
            if self._latest_due > now + MAX_DEFER_MS:
                self._end_waits_from_the_future(now)
            for token, lease in list(self._leases.items()):
                if not lease.is_live(now):
                    _put_back(lease.lane, self._leases.pop(token).entries)
            for lane in self._lanes:
                is_ready = lane.queue and lane.queue[0][0] <= now
                if is_ready and lane.destination == destination:
                    limit = limit_for(lane.operation_id)
                    if limit:
                        return self._lease(lane, limit, max_bytes, now)
            return None

    def _end_waits_from_the_future(self, now: int) -> None:
        """The clock went back."""
        self._latest_due = now + MAX_DEFER_MS
        for lane in self._lanes:
            lane.queue = sorted(
                (now if e[0] > self._latest_due else e[0], *e[1:]) for e in lane.queue
            )

    def _lease(self, lane: _Lane, limit: int, max_bytes: int, now: int) -> SpoolLease:
        entries: list[_Entry] = []
        while len(entries) < limit and lane.queue and lane.queue[0][0] <= now:
            entries.append(heapq.heappop(lane.queue))
        count = rows_that_fit((len(lane.items[key]) for _, _, key, _ in entries), max_bytes)
        _put_back(lane, entries[count:])
        del entries[count:]
        self._lanes[lane] = self._lanes.pop(lane)
        token = secrets.token_hex(16)
        self._leases[token] = _Lease(lane, entries, now + LEASE_MS)
        keys = [key for _, _, key, _ in entries]
        items = [lane.items[key] for key in keys]
        return SpoolLease(token, lane.operation_id, lane.customer_account_id, keys, items)

    def _live_lease(self, token: str) -> _Lease | None:
        lease = self._leases.get(token)
        return lease if lease and lease.is_live(now_ms()) else None

    def renew(self, token: str) -> None:
        with self._lock.turn, self._lock.once():
            if lease := self._live_lease(token):
                lease.expires_at = now_ms() + LEASE_MS

    def settle(self, token: str, verdicts: Sequence[SpoolVerdict]) -> bool:
        with self._lock.turn, self._lock.once():
            if not self._live_lease(token):
                return False
            lease = self._leases.pop(token)
            lane = lease.lane
            for entry, (verdict, _, _) in zip(lease.entries, verdicts, strict=True):
                _, number, key, deferrals = entry
                if verdict == "release":
                    _put_back(lane, [entry])
                elif verdict == "defer":
                    available_at = now_ms() + defer_ms(deferrals)
                    self._latest_due = max(self._latest_due, available_at)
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
        with self._lock.turn, self._lock.once():
            return any(number <= mark for number, _ in self._first_pending(destination))

    def _first_pending(self, destination: str) -> Iterator[tuple[int, int]]:
        for lane in self._lanes:
            if lane.pending and lane.destination == destination:
                yield next(iter(lane.pending.values()))

    def counts(self, destination: str) -> SpoolCounts:
        with self._lock.turn, self._lock.once():
            total = sum(len(lane.pending) for lane in self._lanes)
            ours = sum(len(lane.pending) for lane in self._lanes if lane.destination == destination)
            _, oldest_ms = min(self._first_pending(destination), default=(0, None))
            return SpoolCounts(ours, total - ours, oldest_ms)

    def collect(self, destination: str) -> SettledElsewhere:
        return SettledElsewhere()

    def upkeep(self) -> Sequence[NexusError]:
        return ()

    def wait_no_later_than(self, deadline: float) -> None:
        """No other process can hold it up."""

    def close(self) -> None:
        """There is nothing to free: the rows stay for the next recorder."""
        self._live.clear()


def _name_of(lane: _Lane) -> tuple[str, str, str]:
    return lane.destination, lane.operation_id, lane.customer_account_id


def _put_back(lane: _Lane, entries: list[_Entry]) -> None:
    for entry in entries:
        heapq.heappush(lane.queue, entry)


def memory_spool(*, max_bytes: int = DEFAULT_MAX_BYTES) -> MemorySpool:
    """A spool that rides out an outage, and ends with the process."""
    return MemorySpool(max_bytes)
