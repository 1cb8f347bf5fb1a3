import asyncio
import concurrent.futures
import contextlib
import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class RecordingThread:
    """Records for event loops, which must not wait while another process holds the spool's lock.

    One thread keeps events in the order of their calls, and leaves the loop's own executor free.
    """

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1, "nexus-record")
        self._in_work = threading.local()
        self._is_started = False

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Queues the work. A flush that begins later covers what it records."""
        self._is_started = True
        context = contextvars.copy_context()

        def run() -> T:
            self._in_work.value = True
            return context.run(work)

        try:
            return self._executor.submit(run)
        except RuntimeError:
            # The recorder is closed or the interpreter is exiting, so there is no thread to use.
            done: Future[T] = Future()
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)
            return done

    async def run(self, work: Callable[[], T]) -> T:
        # Shielded, so that the events of a cancelled request are still recorded.
        return await asyncio.shield(asyncio.wrap_future(self.submit(work)))

    def wait(self, deadline: float) -> None:
        """Waits for the work that is queued now, unless that work is the caller."""
        if self._is_started and not hasattr(self._in_work, "value"):
            left = min(deadline - time.monotonic(), threading.TIMEOUT_MAX)
            with contextlib.suppress(concurrent.futures.TimeoutError):
                self.submit(lambda: None).result(left)

    def stop(self) -> None:
        self._executor.shutdown(wait=False)
