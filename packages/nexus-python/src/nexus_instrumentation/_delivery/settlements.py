"""Ending leases, counting what became of their rows, and telling the user."""

import contextlib
import json
import threading
import time
from collections.abc import Iterator, Sequence

from .._protocol.errors import NexusError
from .._runtime.error_listener import ErrorHandler, as_nexus_error
from .._spool.spool import RELEASE, RETIRE, RETIRE_DUPLICATE, Spool, SpoolLease, SpoolVerdict
from .decide import SendOutcome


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
