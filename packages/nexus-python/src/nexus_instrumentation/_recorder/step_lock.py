import threading

from .._protocol.errors import NexusError


class StepLock:
    """A lock that refuses to be taken twice by one thread, where a plain one would hang for ever.

    A signal handler or a finalizer can run between any two lines of the thread that holds it.
    """

    def __init__(self, lock: "threading.RLock | None" = None) -> None:
        self._lock = lock or threading.RLock()
        self._taken = False

    def __enter__(self) -> None:
        self._lock.acquire()
        if self._taken:
            self._lock.release()
            raise NexusError(
                "SPOOL_UNAVAILABLE",
                "a signal handler or finalizer interrupted the recorder and called it again; "
                "set a flag or raise SystemExit there instead",
            )
        self._taken = True

    def __exit__(self, *error: object) -> None:
        self._taken = False
        self._lock.release()
