"""What the SDK's threads and locks must survive: signals, forks, finalizers and the exit."""

import contextlib
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .._protocol.errors import NexusError

# How soon a greenlet looks again at a lock that another holds.
_GREENLET_PAUSE_S = 0.001

# The garbage collector can run a finalizer while its thread holds any of our locks, so what that
# records waits here until the next record, flush or poll of any recorder. The work must not raise.
deferred: deque[Callable[[], object]] = deque()
_deferred_lock = threading.RLock()
_is_running_deferred = False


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


class ForkAware:
    """Hears of `os.fork`, which copies its state but not its threads."""

    def _before_fork(self) -> None:
        """Runs in the thread that forks."""

    def _after_fork_in_parent(self) -> None:
        """Undoes `_before_fork`."""

    def _after_fork_in_child(self) -> None:
        """Must replace every lock: a thread that did not come along may have held it."""


# Held across a fork, so that nothing joins between the hooks.
membership = threading.RLock()
_members: weakref.WeakSet[ForkAware] = weakref.WeakSet()
_forking: list[ForkAware] = []


def watch_forks(member: ForkAware) -> None:
    with membership:
        _members.add(member)


def _before() -> None:
    membership.acquire()
    for member in list(_members):
        _forking.append(member)
        member._before_fork()


def _after_in_parent() -> None:
    while _forking:
        _forking.pop()._after_fork_in_parent()
    membership.release()


def _after_in_child() -> None:
    global _deferred_lock, _is_running_deferred
    # What is deferred is the parent's to record.
    _deferred_lock, _is_running_deferred = threading.RLock(), False
    deferred.clear()
    while _forking:
        _forking.pop()._after_fork_in_child()
    membership.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before, after_in_parent=_after_in_parent, after_in_child=_after_in_child
    )


def run_deferred() -> None:
    global _is_running_deferred
    if not deferred:
        return
    with _deferred_lock:
        # The work records, which calls this again.
        if _is_running_deferred:
            return
        _is_running_deferred = True
        try:
            while deferred:
                try:
                    deferred[0]()
                finally:
                    # Only now, so that another thread that is about to record waits its turn.
                    deferred.popleft()
        finally:
            _is_running_deferred = False
