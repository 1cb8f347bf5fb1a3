"""Sends a spool's rows, settles them, counts what became of them and tells the user."""

import contextlib
import functools
import json
import math
import threading
import time
from collections.abc import Iterator, Sequence

from .._protocol.ack import Batch, BatchRow, checked_answers
from .._protocol.errors import NexusError
from .._runtime.error_listener import ErrorHandler, as_nexus_error
from .._runtime.threads import run_deferred, start_thread
from .._spool.spool import (
    LEASE_MS,
    RELEASE,
    RETIRE,
    RETIRE_DUPLICATE,
    Spool,
    SpoolLease,
    SpoolVerdict,
)
from .._transport.exchange import network_error
from .decide import SendOutcome
from .pacing import Pacing, Request
from .transport import Transport

# How long a new event waits for others to share its request. A request costs as much as dozens of
# events, and much less than this would leave a busy recorder's batches part empty.
_LINGER_S = 0.1
# Finds rows that came due, or that another process left behind.
_POLL_S = 1.0
_FLUSH_POLL_S = 0.05
_RENEW_EVERY_S = LEASE_MS / 1000 / 3
# So that a deleted file is noticed within a second.
_UPKEEP_EVERY_S = 0.5


class Settlements:
    def __init__(self, spool: Spool, destination: str, on_error: ErrorHandler) -> None:
        # What became of the recorder's own rows.
        self.accepted = self.duplicate = self.rejected = 0
        self.stopped = False
        self._spool = spool
        self._destination = destination
        self._on_error = on_error
        # Held around each step that changes the spool, so that none follows the stop.
        self._stepping = threading.RLock()
        # Guards the counts and `_untold`. It is never held while calling the spool or the user.
        self._told = threading.Condition()
        # Threads whose rows may have left the spool, and are not counted and told of yet.
        self._untold: list[int] = []

    @contextlib.contextmanager
    def step(self) -> Iterator[bool]:
        """Says whether the spool may still be used. A failure inside goes to the user."""
        try:
            with self._stepping:
                yield not self.stopped
        except Exception as error:
            self._on_error(error)

    def settle(
        self, lease: SpoolLease, verdicts: Sequence[SpoolVerdict], outcome: SendOutcome
    ) -> None:
        with self._telling() as problems, self.step() as is_running:
            if is_running and self._spool.settle(lease.token, verdicts):
                with self._told:
                    problems += self._count(lease, verdicts, outcome)

    def set_aside_damaged(self, lease: SpoolLease) -> None:
        error = NexusError("SPOOL_ROW_DAMAGED", "its bytes in the spool are not those recorded")
        reject = SpoolVerdict("reject", error.code)
        verdicts = [reject if key in lease.damaged else RELEASE for key in lease.event_keys]
        self.settle(lease, verdicts, error)

    def collect(self) -> None:
        """Counts the recorder's rows that other senders have settled."""
        with self._telling() as problems:
            if not self.stopped:
                settled = self._spool.collect(self._destination)
                with self._told:
                    self.accepted += settled.accepted
                    self.duplicate += settled.duplicate
                    for operation_id, key, code in settled.rejected:
                        problems.append(
                            self._failed(operation_id, key, SpoolVerdict("reject", code))
                        )

    def upkeep(self) -> None:
        with self._telling() as problems:
            problems += self._spool.upkeep()

    def wait_until_told(self, deadline: float) -> None:
        with self._told:
            # Not this thread: `on_error` may flush.
            others = set(self._untold) - {threading.get_ident()}
            left = min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
            self._told.wait_for(lambda: others.isdisjoint(self._untold), left)

    def release(self, leases: Sequence[SpoolLease]) -> None:
        # A lease that cannot be released runs out by itself.
        with contextlib.suppress(Exception):
            for lease in leases:
                self._spool.settle(lease.token, [RELEASE] * len(lease.items))

    def _count(
        self, lease: SpoolLease, verdicts: Sequence[SpoolVerdict], outcome: SendOutcome
    ) -> Iterator[NexusError]:
        """Gives an error for each row that was put off or set aside."""
        for at, (key, verdict) in enumerate(zip(lease.event_keys, verdicts, strict=True)):
            if verdict is RELEASE or key in lease.siblings:
                continue
            if verdict is RETIRE:
                self.accepted += 1
            elif verdict is RETIRE_DUPLICATE:
                self.duplicate += 1
            elif isinstance(outcome, NexusError):
                yield self._failed(
                    lease.operation_id, key, verdict, outcome.message, outcome.status
                )
            else:
                yield self._failed(lease.operation_id, key, verdict, outcome[at].error_message, 200)

    def _failed(
        self, operation_id: str, key: str, verdict: SpoolVerdict, reason: str = "", status: int = 0
    ) -> NexusError:
        retryable = verdict.verdict == "defer"
        self.rejected += not retryable
        fate = "will be sent again" if retryable else "was set aside"
        message = f"an event {fate}: {json.dumps(reason)}" if reason else f"an event {fate}"
        error = NexusError(verdict.error_code or "", message, status=status, retryable=retryable)
        error.operation_id, error.event_key = operation_id, key
        return error

    @contextlib.contextmanager
    def _telling(self) -> Iterator[list[NexusError]]:
        problems: list[NexusError] = []
        with self._told:
            self._untold.append(threading.get_ident())
        try:
            try:
                yield problems
            except Exception as error:
                problems.append(as_nexus_error(error))
            for problem in problems:
                self._on_error(problem)
        finally:
            with self._told:
                self._untold.remove(threading.get_ident())
                self._told.notify_all()


class Sender:
    """Moves one destination's rows from the spool to the server. Trouble goes to `on_error`.

    One thread claims batches and renews their leases; each batch is sent on a thread of its own.
    """

    def __init__(self, spool: Spool, transport: Transport, on_error: ErrorHandler) -> None:
        self.settlements = Settlements(spool, transport.destination, on_error)
        self._spool = spool
        self._transport = transport
        self._on_error = on_error
        # Guards the rest. It is never held while calling the spool, the client or the user.
        self._lock = threading.RLock()
        self._work = threading.Condition(self._lock)
        self._progress = threading.Condition(self._lock)
        self._pacing = Pacing(transport.deadline_ms)
        self._in_flight: dict[str, SpoolLease] = {}
        self._finished = 0
        # Operations that gave a batch that was not full. They gather more until the next round.
        self._resting: set[str] = set()
        self._round_at = 0.0
        self._lingering = self._running = False

    def start(self) -> bool:
        with self._lock:
            was_running, self._running = self._running, True
        # Outside the lock, since under gevent a start lets other greenlets run.
        if not was_running and not start_thread("nexus-sender", self._run):
            self._running = False
        return self._running

    def notify(self) -> None:
        """A row was appended."""
        if not self._lingering:
            self._lingering = True
            self._send_within(_LINGER_S)
            self.start()

    def drain(self, deadline: float, unless_stalled: bool = False) -> None:
        """Sends until none of the recorder's rows that are pending now is, or until `deadline`."""
        started = time.monotonic()
        if self.settlements.stopped:
            return
        # An empty spool has nothing to save, and its folder may have been removed on purpose.
        if self._spool.mark():
            self.settlements.upkeep()
        mark = self._spool.mark()
        while not self.settlements.stopped:
            finished = self._finished
            left = deadline - time.monotonic()
            gives_up = left <= 0 or (unless_stalled and self._pacing.is_stalled(started))
            if gives_up or not self._spool.has_pending(self._transport.destination, mark):
                self.settlements.collect()
                break
            self._send_within(0)
            if not self.start() and self._next_claim() <= time.monotonic():
                self._claim()
            with self._lock:
                if self._finished == finished:
                    self._progress.wait(min(left, _FLUSH_POLL_S))
        self.settlements.wait_until_told(deadline)

    def stop(self) -> None:
        """Abandons the requests in flight. Their rows stay pending, free for the next sender."""
        with self.settlements.step(), self._lock:
            self.settlements.stopped = True
            leases = list(self._in_flight.values())
            self._work.notify()
        self.settlements.release(leases)

    def _send_within(self, seconds: float) -> None:
        with self._lock:
            self._round_at = min(self._round_at, time.monotonic() + seconds)
            if not seconds:
                self._resting.clear()
            self._work.notify()

    def _next_claim(self) -> float:
        with self._lock:
            if not self._pacing.has_room():
                return math.inf
            return max(self._round_at, self._pacing.paused_until)

    def _run(self) -> None:
        periods = {self._renew: _RENEW_EVERY_S, self._upkeep: _UPKEEP_EVERY_S}
        due = {chore: time.monotonic() + period for chore, period in periods.items()}
        while not self.settlements.stopped:
            run_deferred()
            chore = min(due, key=due.__getitem__)
            with self._lock:
                now = time.monotonic()
                wait = min(due[chore], self._next_claim()) - now
                if wait > 0 and not self.settlements.stopped:
                    self._work.wait(wait)
                    continue
            if now >= due[chore]:
                chore()
                due[chore] = time.monotonic() + periods[chore]
            else:
                self._claim()

    def _renew(self) -> None:
        with self.settlements.step() as is_running:
            for token in list(self._in_flight) if is_running else []:
                self._spool.renew(token)

    def _upkeep(self) -> None:
        self.settlements.upkeep()
        if not self._in_flight and not self._pacing.is_probing:
            self.settlements.collect()

    def _limit_for(self, operation_id: str) -> int:
        return 0 if operation_id in self._resting else self._pacing.limit_for(operation_id)

    def _limit_unless_failed(self, operation_id: str) -> int:
        return 0 if self._pacing.has_failed(operation_id) else self._limit_for(operation_id)

    def _lease(self, max_bytes: int) -> SpoolLease | None:
        destination, sound = self._transport.destination, None
        # Otherwise one bad operation could take every probe, and keep the others waiting.
        if self._pacing.is_probing:
            sound = self._spool.claim(destination, self._limit_unless_failed, max_bytes)
        return sound or self._spool.claim(destination, self._limit_for, max_bytes)

    def _claim(self) -> None:
        """Starts one batch. A round of these goes on until one finds nothing."""
        started = time.monotonic()
        with self._lock:
            self._round_at = started + _POLL_S
            self._lingering = False
            max_bytes = self._pacing.batch_bytes
        lease = None
        with self.settlements.step() as is_running:
            if is_running and (lease := self._lease(max_bytes)):
                with self._lock:
                    self._in_flight[lease.token] = lease
        with self._lock:
            if lease is None:
                pause = _LINGER_S if self._resting else _POLL_S
                retry_at = self._pacing.next_retry(started)
                self._round_at = min(self._round_at, time.monotonic() + pause, retry_at)
                self._resting.clear()
                self._pacing.rest()
                return
            self._round_at = started
            request = self._pacing.start(len(lease.items), sum(map(len, lease.items)))
            is_short = len(lease.items) < self._pacing.limit_for(lease.operation_id)
            if is_short and request.size < max_bytes / 2:
                self._resting.add(lease.operation_id)
        deliver = functools.partial(self._deliver, lease, request)
        if not start_thread("nexus-delivery", deliver):
            deliver()

    def _deliver(self, lease: SpoolLease, request: Request) -> None:
        try:
            if lease.damaged:
                self.settlements.set_aside_damaged(lease)
                self._send_within(0)
            else:
                self._send(lease, request)
        finally:
            if self.settlements.stopped:
                # This request may have opened a connection after the recorder closed.
                self._transport.close()
            with self._lock:
                self._in_flight.pop(lease.token, None)
                self._pacing.end(request)
                self._finished += 1
                self._progress.notify_all()
                self._work.notify()

    def _send(self, lease: SpoolLease, request: Request) -> None:
        rows = tuple(map(BatchRow, lease.event_keys, lease.items))
        batch = Batch(lease.operation_id, lease.customer_account_id, rows)
        started = time.monotonic()
        outcome: SendOutcome
        try:
            outcome = checked_answers(batch, self._transport.send_batch(batch))
        except NexusError as error:
            outcome = error
        except Exception as error:
            outcome = network_error(error)
        elapsed_ms = (time.monotonic() - started) * 1000
        with self._lock:
            decision = self._pacing.decide(lease.operation_id, request, elapsed_ms, outcome)
        self.settlements.settle(lease, decision.verdicts, outcome)
        if isinstance(outcome, NexusError) or decision.wait_ms:
            self._send_within(0)
        # A batch that is halved at once is no trouble yet.
        is_trouble = decision.wait_ms and decision.verdicts[0] is RELEASE
        if isinstance(outcome, NexusError) and is_trouble and not self.settlements.stopped:
            outcome.operation_id = lease.operation_id
            self._on_error(outcome)
