import threading
from contextlib import AbstractContextManager

from .._protocol.errors import NexusError


class StepLock:
    """A lock that refuses to be taken twice by one thread, where a plain one would hang for ever.

    A signal handler or a finalizer can run between any two lines of the thread that holds it.

    Take it as `with lock.turn, lock.once():`. Both are native locks, because Ctrl-C could stop an
    `__exit__` written in Python before it releases.
    """

    def __init__(self) -> None:
        self.turn = threading.RLock()
        self._inside = threading.Lock()

    def once(self) -> AbstractContextManager[object]:
        # The caller has the turn, so no other thread can be inside.
        if self._inside.locked():
            raise NexusError(
                "SPOOL_UNAVAILABLE",
                "a signal handler or finalizer interrupted the recorder and called it again; "
                "set a flag or raise SystemExit there instead",
            )
        return self._inside
