import asyncio
import concurrent.futures
import contextvars
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from .._runtime.threads import start_thread

T = TypeVar("T")

# What may wait in memory before callers must wait for room: two of the largest requests.
_MAX_BYTES = 67_108_864
# Covers the objects of one step, and so bounds the number of small steps.
_STEP_BYTES = 1024
# Once the spool has finished no write for this long, callers stop waiting for their events.
_PATIENCE_S = 1.0
# And after this long they stop waiting for room, and further events are dropped.
_STUCK_S = 10.0


def is_in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class WriteQueue:
    """Runs the steps that write to a spool, in order and on a thread of its own.

    So an event loop never waits for a file, and a model call goes on while the file is locked.
    """

    def __init__(self) -> None:
        # When the spool last finished a write, or was given work after a rest.
        self.progress_at = 0.0
        # Taken directly, since Ctrl-C could stop the `__exit__` of a condition before it releases.
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        # The first is the one that is running.
        self._steps: deque[tuple[Callable[[], Any], int, Future[Any]]] = deque()
        self._bytes = 0
        self._last: Future[Any] | None = None
        self._has_thread = self._is_stopped = False
        self._thread_id: int | None = None

    @property
    def is_stuck(self) -> bool:
        return self._bytes > _MAX_BYTES and time.monotonic() - self.progress_at >= _STUCK_S

    def add(self, step: Callable[[], T], size: int = 0) -> Future[T]:
        """Queues a step that holds about `size` bytes. It runs even if its caller is cancelled."""
        context = contextvars.copy_context()
        done: Future[T] = Future()
        done.set_running_or_notify_cancel()
        with self._lock:
            if not self._steps:
                self.progress_at = time.monotonic()
            self._steps.append((lambda: context.run(step), size + _STEP_BYTES, done))
            self._bytes += size + _STEP_BYTES
            self._last = done
            self._changed.notify()
            needs_thread, self._has_thread = not self._has_thread, True
        if needs_thread and (self._is_stopped or not start_thread("nexus-record", self._run)):
            self._is_stopped = True
            self._run()
        return done

    def wait(self, patience_s: float | None = None) -> None:
        """Waits for the steps that are queued now, for as long as the spool makes progress."""
        for last, seconds in self._waits(patience_s or _PATIENCE_S):
            concurrent.futures.wait([last], seconds)

    async def wait_async(self) -> None:
        if not is_in_event_loop():
            # Such as under Trio, which cannot await a future of asyncio.
            return self.wait()
        for last, seconds in self._waits(_PATIENCE_S):
            waiter = asyncio.wrap_future(last)
            try:
                await asyncio.wait([waiter], timeout=seconds)
            finally:
                # The failure of a step is for the caller that queued it.
                if not waiter.cancel():
                    waiter.exception()
        return None

    def wait_for_room(self) -> None:
        """For blocking code in an event loop, which is held up only to keep memory bounded."""
        if self._bytes > _MAX_BYTES:
            self.wait()

    def wait_until(self, deadline: float) -> None:
        """Waits for the steps that are queued now, with or without progress."""
        if self._last and self._thread_id != threading.get_ident():
            left = min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
            concurrent.futures.wait([self._last], max(0, left))

    def stop(self) -> None:
        """The thread ends once nothing is queued. Later steps run in their callers."""
        with self._lock:
            self._is_stopped = True
            self._changed.notify()

    def _waits(self, patience_s: float) -> Iterator[tuple[Future[Any], float]]:
        last = self._last
        # A hook that records runs on the queue's own thread.
        while last and not last.done() and self._thread_id != threading.get_ident():
            limit = _STUCK_S if self._bytes > _MAX_BYTES else patience_s
            if (left := self.progress_at + limit - time.monotonic()) <= 0:
                return
            yield last, min(left, patience_s)

    def _run(self) -> None:
        self._thread_id = threading.get_ident()
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self._lock:
            self._changed.wait_for(lambda: self._steps or self._is_stopped)
            if not self._steps:
                self._has_thread, self._thread_id = False, None
                return False
            step, size, done = self._steps[0]
        finish: Callable[[Any], None]
        try:
            outcome, finish = step(), done.set_result
        except BaseException as error:
            outcome, finish = error, done.set_exception
        with self._lock:
            self._steps.popleft()
            self._bytes -= size
            self.progress_at = time.monotonic()
        finish(outcome)
        return True
