import asyncio
import concurrent.futures
import threading
from collections.abc import Callable
from concurrent.futures import Future

from .._protocol.errors import NexusError
from .recording_thread import RecordingThread

# What may wait in memory for a spool that is locked: two of the largest requests.
_MAX_BYTES = 67_108_864
# Covers the objects of one step, and so bounds the number of small steps.
_STEP_BYTES = 2048
# Many times what a write takes, and little beside a call to a model.
_PATIENCE_S = 0.05


def _is_in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class Backlog:
    """Recording for a model call or a tool, which must go on while the spool's file is locked."""

    def __init__(self, thread: RecordingThread) -> None:
        self._thread = thread
        self._lock = threading.RLock()
        self._bytes = 0

    def add(self, step: Callable[[], None], size: int) -> Future[None]:
        """Queues a step that holds about `size` bytes. Outside an event loop, and unless others are
        waiting already, it has usually run when this returns.
        """
        size += _STEP_BYTES
        with self._lock:
            ahead = self._bytes
            if ahead > _MAX_BYTES:
                message = "events were dropped, because too many are waiting for the spool"
                raise NexusError("SPOOL_UNAVAILABLE", message)
            self._bytes += size

        def run() -> None:
            try:
                step()
            finally:
                with self._lock:
                    self._bytes -= size

        queued = self._thread.submit(run)
        if not ahead and not _is_in_event_loop():
            concurrent.futures.wait([queued], _PATIENCE_S)
        return queued
