import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .._protocol.errors import NexusError

# How soon a greenlet looks again at a lock that another holds.
_GREENLET_PAUSE_S = 0.001


def start_thread(name: str, work: Callable[[], object]) -> bool:
    """Runs `work` on a thread that does not keep the process alive, if one can be started.

    Python 3.12 starts none once it is exiting, and a last flush must still go out.
    """
    try:
        threading.Thread(target=work, name=name, daemon=True).start()
    except RuntimeError:
        return False
    return True


@contextlib.contextmanager
def holding(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        # A task that is dropped is finalized in another context.
        with contextlib.suppress(ValueError):
            variable.reset(token)


class StepLock:
    """A lock that refuses to be taken twice by one thread, where a plain one would hang for ever.

    A signal handler or a finalizer can run between any two lines of the thread that holds it.

    Take it as `with lock.turn, lock.once():`. Both are native locks, because Ctrl-C could stop an
    `__exit__` written in Python before it releases.
    """

    def __init__(self) -> None:
        self.turn = threading.RLock()
        self._inside = threading.Lock()
        self._owner = 0

    def once(self) -> contextlib.AbstractContextManager[object]:
        # The caller has the turn, so no other thread can be inside. But a lock that was made before
        # gevent patched `threading` gives one turn to all the greenlets of a thread.
        while self._inside.locked() and self._owner != threading.get_ident():
            time.sleep(_GREENLET_PAUSE_S)
        if self._inside.locked():
            raise NexusError(
                "SPOOL_UNAVAILABLE",
                "a signal handler or finalizer interrupted the recorder and called it again; "
                "set a flag or raise SystemExit there instead",
            )
        self._owner = threading.get_ident()
        return self._inside
