import threading
from contextlib import AbstractContextManager

from .._protocol.errors import NexusError


class StepLock:
    """A lock that refuses to be taken twice by one thread, where a plain one would hang for ever.

    A signal handler or a finalizer can run between any two lines of the thread that holds it.
    """

    def __init__(self) -> None:
        self.mutex = threading.RLock()
        self._condition = threading.Condition(self.mutex)

    def held(self) -> AbstractContextManager[object]:
        """Gives the native lock: Ctrl-C could stop an `__exit__` in Python before it releases."""
        try:
            # The one public way to ask who holds a lock: only its holder may notify.
            self._condition.notify(0)
        except RuntimeError:
            return self.mutex
        raise NexusError(
            "SPOOL_UNAVAILABLE",
            "a signal handler or finalizer interrupted the recorder and called it again; "
            "set a flag or raise SystemExit there instead",
        )
