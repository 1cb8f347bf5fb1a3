import contextlib
import functools
import threading
import time
from collections.abc import Iterator, Sequence

from .._protocol.batch_sender import Batch, BatchRow, checked_answers
from .._protocol.errors import NexusError
from .._transport.exchange import network_error
from .._transport.threads import start_thread
from .decide import RELEASE, SendOutcome
from .deferred import deferred, run_deferred
from .error_handler import ErrorHandler
from .pacing import Pacing
from .spool import Spool, SpoolLease
from .spool_rules import LEASE_MS
from .tally import Tally
from .transport import Transport

# Hides the round trip without crowding a small server.
_MAX_IN_FLIGHT = 4
# How long a new event waits for others to share its request.
_LINGER_S = 0.02
# Finds rows that came due, or that another process left behind.
_POLL_S = 1.0
_FLUSH_POLL_S = 0.05
_RENEW_EVERY_S = LEASE_MS / 1000 / 3


class Sender:
    """Moves one destination's rows from the spool to the server. Trouble goes to `on_error`.

    One thread claims batches and renews their leases; each batch is sent on a thread of its own.
    """

    def __init__(self, spool: Spool, transport: Transport, on_error: ErrorHandler) -> None:
        self.tally = Tally()
        self._spool = spool
        self._transport = transport
        self._on_error = on_error
        # Held around each step that changes the spool, so that none follows `stop`.
        self._stepping = threading.RLock()
        # Guards the rest. It is never held while calling the spool, the client or the user.
        self._lock = threading.RLock()
        self._work = threading.Condition(self._lock)
        self._progress = threading.Condition(self._lock)
        self._pacing = Pacing()
        self._in_flight: dict[str, SpoolLease] = {}
        # Threads whose batch has left the spool, and may not be counted and reported yet.
        self._settling: set[int] = set()
        self._settled = 0
        # Operations that gave a batch that was not full. They gather more until the next round.
        self._resting: set[str] = set()
        self._round_at = self._renew_at = 0.0
        self._lingering = self._running = self._stopped = False

    def start(self) -> bool:
        with self._lock:
            self._running = self._running or start_thread("nexus-sender", self._run)
            return self._running

    def notify(self) -> None:
        """A row was appended."""
        if not self._lingering:
            self._lingering = True
            self._send_within(_LINGER_S)
            self.start()

    def drain(self, deadline: float) -> None:
        """Sends until no row that is in the spool now is pending, or until `deadline`."""
        mark = self._spool.mark()
        while not self._stopped:
            settled = self._settled
            if not self._spool.has_pending(self._transport.destination, mark):
                break
            left = deadline - time.monotonic()
            if left <= 0:
                return
            self._send_within(0)
            if not self.start():
                self._claim()
            with self._lock:
                if self._settled == settled:
                    self._progress.wait(min(left, _FLUSH_POLL_S))
        with self._lock:
            # Not this thread: `on_error` may flush.
            others = self._settling - {threading.get_ident()}
            left = min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
            self._progress.wait_for(lambda: others.isdisjoint(self._settling), left)

    def stop(self) -> None:
        """Abandons the requests in flight. Their rows stay pending, free for the next sender."""
        with self._stepping:
            with self._lock:
                self._stopped = True
                leases = list(self._in_flight.values())
                self._work.notify()
            # A lease that cannot be released runs out by itself.
            with contextlib.suppress(Exception):
                for lease in leases:
                    self._spool.settle(lease.token, [RELEASE] * len(lease.items))

    def _send_within(self, seconds: float) -> None:
        with self._lock:
            self._round_at = min(self._round_at, time.monotonic() + seconds)
            if not seconds:
                self._resting.clear()
            self._work.notify()

    @contextlib.contextmanager
    def _step(self) -> Iterator[None]:
        try:
            with self._stepping:
                yield
        except Exception as error:
            self._on_error(error)

    def _run(self) -> None:
        while not self._stopped:
            if deferred:
                run_deferred()
            with self._lock:
                now = time.monotonic()
                has_room = len(self._in_flight) < _MAX_IN_FLIGHT
                wait = min(self._renew_at, self._round_at if has_room else self._renew_at) - now
                if wait > 0 and not self._stopped:
                    self._work.wait(wait)
                    continue
            if now >= self._renew_at:
                self._renew_at = now + _RENEW_EVERY_S
                self._renew()
            else:
                self._claim()

    def _renew(self) -> None:
        with self._step():
            for token in [] if self._stopped else list(self._in_flight):
                self._spool.renew(token)

    def _limit_for(self, operation_id: str) -> int:
        return 0 if operation_id in self._resting else self._pacing.limit_for(operation_id)

    def _claim(self) -> None:
        """Starts one batch. A round of these goes on until one finds nothing."""
        started = time.monotonic()
        with self._lock:
            self._round_at = started + _POLL_S
            self._lingering = False
        lease = None
        with self._step():
            if not self._stopped:
                lease = self._spool.claim(self._transport.destination, self._limit_for)
            if lease:
                with self._lock:
                    self._in_flight[lease.token] = lease
        with self._lock:
            if lease is None:
                pause = _LINGER_S if self._resting else _POLL_S
                retry_at = self._pacing.next_retry(started)
                self._round_at = min(self._round_at, time.monotonic() + pause, retry_at)
                self._resting.clear()
                return
            self._round_at = started
            if len(lease.items) < self._pacing.limit_for(lease.operation_id):
                self._resting.add(lease.operation_id)
        deliver = functools.partial(self._deliver, lease)
        if not start_thread("nexus-delivery", deliver):
            deliver()

    def _deliver(self, lease: SpoolLease) -> None:
        try:
            outcome: SendOutcome
            try:
                rows = tuple(map(BatchRow, lease.event_keys, lease.items))
                batch = Batch(lease.operation_id, lease.customer_account_id, rows)
                outcome = checked_answers(batch, self._transport.send_batch(batch))
            except NexusError as error:
                outcome = error
            except Exception as error:
                outcome = network_error(error)
            for problem in self._settle(lease, outcome):
                self._on_error(problem)
        finally:
            if self._stopped:
                # This request may have opened a connection after the recorder closed.
                self._transport.close()
            with self._lock:
                self._in_flight.pop(lease.token, None)
                self._settling.discard(threading.get_ident())
                self._settled += 1
                self._progress.notify_all()
                self._work.notify()

    def _settle(self, lease: SpoolLease, outcome: SendOutcome) -> Sequence[NexusError]:
        with self._lock:
            decision = self._pacing.decide(lease.operation_id, len(lease.items), outcome)
            self._settling.add(threading.get_ident())
        problems: Sequence[NexusError] = []
        with self._step():
            if not self._stopped and self._spool.settle(lease.token, decision.verdicts):
                problems = self.tally.add(lease, outcome, decision)
        if decision.wait_ms or isinstance(outcome, NexusError):
            self._send_within(decision.wait_ms / 1000)
        return problems
