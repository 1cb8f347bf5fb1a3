import asyncio
import atexit
import dataclasses
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

from .._delivery.sender import Sender
from .._delivery.transport import (
    FormerClient,
    RecorderClient,
    attach,
    former_destination,
    transport_for,
)
from .._intake.capture_rule import CaptureRule, Redact
from .._intake.intake import Intake
from .._intake.trace import Scope, Trace
from .._protocol.batch import EvidenceItem
from .._protocol.errors import NexusError
from .._protocol.labels import GivenLabels
from .._protocol.span import ContentCapture
from .._runtime.error_listener import ErrorListener, OnError
from .._runtime.threads import ForkAware, StepLock, run_deferred, watch_forks
from .._session.session import IncomingHeaders, Session, session_from_headers
from .._spool.spool import Spool, SpoolCounts, check_spool, hand_built_row, now_ms
from .._transport.settings import check_number

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound="Recorder")

DEFAULT_FLUSH_TIMEOUT_MS = 30_000
# Lets a close with no time left still release its leases in a file that is merely busy.
_LOCK_GRACE_S = 0.25
# Far longer than it takes to count a full queue as dropped, unless a hook hangs.
_DROP_WAIT_S = 10


@dataclass(frozen=True)
class FlushResult:
    """Totals since the recorder was made, and what is still in the spool for its key."""

    accepted: int
    duplicate: int
    rejected: int
    pending: int
    dropped: int = field(default=0, kw_only=True)
    """Events of model calls and tools that never reached the spool."""


class _WithLastError:
    # Not a field, so that `dataclasses.asdict(stats)` is plain JSON data.
    last_error: NexusError | None = None
    """The last error that `on_error` was given. It stays after a recovery."""


@dataclass(frozen=True)
class RecorderStats(FlushResult, _WithLastError):
    refused: int
    """Calls to record that raised."""
    foreign: int
    """Spooled events that are meant for another key or base URL."""
    oldest_pending_age: float | None = field(default=None, compare=False)
    """Seconds that the oldest pending event has waited, or None if none waits."""


def _deadline_of(timeout_ms: float) -> float:
    return time.monotonic() + check_number("timeout_ms", timeout_ms, 0, math.inf) / 1000


class Recorder(ForkAware):
    """Records events into a spool, and delivers them from background threads.

    Threads and coroutines may share one, and it goes on working on both sides of a fork.
    """

    def __init__(
        self,
        client: RecorderClient,
        *,
        spool: Spool,
        content_capture: ContentCapture = "DISABLED",
        redact: Redact | None = None,
        redact_call: Redact | None = None,
        labels: GivenLabels | None = None,
        on_error: OnError | None = None,
        adopt: bool = False,
        adopt_from: FormerClient | None = None,
    ) -> None:
        """`spool` is `open_spool(path)` or `memory_spool()`.

        `redact(payload, context)` returns what may be kept of a payload, and `redact_call` does so
        for a whole request to a model, or its reply. `on_error` hears of delivery trouble, on a
        background thread. `adopt_from` also sends the events that were spooled for one former key
        or URL, and `adopt` those of any that no live recorder uses. `labels` are for every session,
        such as the release; a session's own take their place.
        """
        check_spool(spool)
        self._spool = spool
        self._on_error = ErrorListener(on_error)
        capture = CaptureRule(content_capture, redact, redact_call, self._on_error)
        self._transport = transport_for(client)
        destination = self._transport.destination
        self._intake = Intake(
            spool, destination, capture, labels, lambda: self._sender.notify(), self._on_error
        )
        self._sender = Sender(spool, self._transport, self._on_delivery_error)
        self._closing = StepLock()
        self._final_counts: SpoolCounts | None = None

        former = None if adopt_from is None else former_destination(client, adopt_from)
        attach(spool, destination, adopt, former, self._on_error)
        watch_forks(self)
        atexit.register(self._close_at_exit)
        # At once, to deliver what an earlier run left in the spool.
        self._sender.start()

    def session(
        self,
        session_id: str | int,
        *,
        customer_account_id: str | int | None = None,
        operation_id: str | None = None,
        trace_id: str | None = None,
        labels: GivenLabels | None = None,
    ) -> Session:
        """A handle for one trace of a session. Its sequence counts from 1.

        Work that may run twice gives `operation_id` here, and `event_id` and `occurred_at` with
        each event, so that its second run is all duplicates. `labels` are recorded with the
        handle's first event, unless this recorder has given the session the same.
        """
        trace = Trace(self._intake, session_id, customer_account_id, operation_id, trace_id, labels)
        return Session(Scope(trace, {}))

    def session_from_headers(self, headers: IncomingHeaders) -> Session | None:
        """The session that `Session.headers` named, as a new trace; None if they name none.

        Whoever sends the header chooses the session, so take it only from your own services.
        """
        return session_from_headers(self._intake, headers)

    def enqueue(
        self, operation_id: str, item: EvidenceItem, *, customer_account_id: str | int | None = None
    ) -> None:
        """Spools an item built by hand, as it is: the capture mode and `redact` do not apply."""
        try:
            row = hand_built_row(operation_id, item, customer_account_id)
            with self._intake.lock.turn, self._intake.lock.once():
                self._intake.store(row)
        except NexusError:
            self._intake.count_refusal()
            raise

    def flush(self, *, timeout_ms: float = DEFAULT_FLUSH_TIMEOUT_MS) -> FlushResult:
        """Waits for everything recorded so far. Only a broken spool makes it raise."""
        return self._flush(timeout_ms, unless_stalled=False)

    def _flush(self, timeout_ms: float, unless_stalled: bool) -> FlushResult:
        deadline = _deadline_of(timeout_ms)
        run_deferred()
        self._intake.queue.wait_until(deadline)
        self._sender.drain(deadline, unless_stalled)
        return self._result(self._counts())

    def close(self, *, timeout_ms: float | None = None) -> FlushResult:
        """Flushes, stops and closes the spool. A second call gives the first one's result.

        With no timeout, it leaves events in a spool file once sending has stalled.
        """
        if timeout_ms is None:
            return self._close(DEFAULT_FLUSH_TIMEOUT_MS, unless_stalled=self._spool.durable)
        return self._close(timeout_ms, unless_stalled=False)

    def _close(self, timeout_ms: float, unless_stalled: bool) -> FlushResult:
        deadline = _deadline_of(timeout_ms)
        self._intake.end_unfinished()
        self._intake.queue.wait_until(deadline)
        # A timeout bounds the wait for others. What the spool is still taking is not thrown away.
        self._intake.queue.wait(_LOCK_GRACE_S)
        with self._closing.turn, self._closing.once():
            if self._final_counts is None:
                self._close_intake(deadline)
                try:
                    self._sender.drain(deadline, unless_stalled)
                finally:
                    self._shut_down()
            return self._result(self._counts())

    async def arun(self, record: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Awaits a call that records, such as `session.message`, without blocking the event loop.

        Calls keep their order, and a cancelled task's event is still recorded. Leave the payload
        as it is until this returns.
        """
        if not self._intake.may_block:
            return record(*args, **kwargs)
        return await asyncio.wrap_future(self._intake.queue.add(lambda: record(*args, **kwargs)))

    async def aflush(self, *, timeout_ms: float = DEFAULT_FLUSH_TIMEOUT_MS) -> FlushResult:
        """`flush`, without blocking the event loop."""
        return await asyncio.to_thread(self.flush, timeout_ms=timeout_ms)

    async def aclose(self, *, timeout_ms: float | None = None) -> FlushResult:
        """`close`, without blocking the event loop."""
        return await asyncio.to_thread(self.close, timeout_ms=timeout_ms)

    def stats(self) -> RecorderStats:
        """Counts without waiting for delivery."""
        self._sender.settlements.collect()
        counts = self._counts()
        oldest_ms = counts.oldest_ms
        stats = RecorderStats(
            **dataclasses.asdict(self._result(counts)),
            refused=self._intake.refused,
            foreign=counts.foreign,
            oldest_pending_age=None if oldest_ms is None else max(0, now_ms() - oldest_ms) / 1000,
        )
        object.__setattr__(stats, "last_error", self._on_error.last)
        return stats

    def __enter__(self: R) -> R:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self: R) -> R:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

    def _counts(self) -> SpoolCounts:
        return self._final_counts or self._spool.counts(self._transport.destination)

    def _result(self, counts: SpoolCounts) -> FlushResult:
        settled = self._sender.settlements
        totals = (settled.accepted, settled.duplicate, settled.rejected)
        return FlushResult(*totals, counts.pending, dropped=self._intake.dropped)

    def _on_delivery_error(self, error: Exception) -> None:
        if isinstance(error, NexusError) and error.event_key and not error.retryable:
            self._intake.note_rejection(error.event_key)
        self._on_error(error)

    def _close_intake(self, deadline: float) -> None:
        # First, since a record that waits for the spool's lock holds the intake's.
        self._spool.wait_no_later_than(deadline + _LOCK_GRACE_S)
        try:
            with self._intake.lock.turn, self._intake.lock.once():
                self._intake.closed = True
        finally:
            if not self._intake.closed:
                self._spool.wait_no_later_than(math.inf)

    def _shut_down(self) -> None:
        atexit.unregister(self._close_at_exit)
        self._spool.wait_no_later_than(time.monotonic() + _LOCK_GRACE_S)
        # What still waits is now refused at once, and must show in the result.
        self._intake.queue.stop()
        self._intake.queue.wait_until(time.monotonic() + _DROP_WAIT_S)
        self._sender.stop()
        self._transport.close()
        try:
            self._final_counts = self._counts()
        finally:
            self._spool.close()

    def _close_at_exit(self) -> None:
        try:
            self._close(DEFAULT_FLUSH_TIMEOUT_MS, unless_stalled=True)
        except Exception as error:
            self._on_error(error)

    def _after_fork_in_child(self) -> None:
        self._intake.begin_process()
        self._closing = StepLock()
        # It starts with the child's first record or flush: many children only go on to `exec`.
        self._sender = Sender(self._spool, self._transport, self._on_delivery_error)
        if self._intake.closed:
            self._sender.stop()
