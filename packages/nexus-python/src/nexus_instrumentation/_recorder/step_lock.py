import threading
from contextlib import AbstractContextManager
from typing import Any

from .._protocol.errors import NexusError


class StepLock:
    """A lock that refuses to be taken twice by one thread, where a plain one would hang for ever.

    A signal handler or a finalizer can run between any two lines of the thread that holds it.
    """

    def __init__(self) -> None:
        self.mutex: Any = threading.RLock()

    def held(self) -> AbstractContextManager[object]:
        """Gives the native lock: Ctrl-C could stop an `__exit__` in Python before it releases."""
        if self.mutex._is_owned():
            raise NexusError(
                "SPOOL_UNAVAILABLE",
                "a signal handler or finalizer interrupted the recorder and called it again; "
                "set a flag or raise SystemExit there instead",
            )
        native: AbstractContextManager[object] = self.mutex
        return native
