"""Recording that a finalizer asks for.

The garbage collector can run a finalizer while its thread holds any of our locks, so the work
waits here until the next record, flush or poll of any recorder.
"""

import os
import threading
from collections import deque
from collections.abc import Callable

# Append to it; the work must not raise.
deferred: deque[Callable[[], object]] = deque()
_lock = threading.RLock()
_running = False


def run_deferred() -> None:
    global _running
    if not deferred:
        return
    with _lock:
        # The work records, which calls this again.
        if _running:
            return
        _running = True
        try:
            while deferred:
                try:
                    deferred[0]()
                finally:
                    # Only now, so that another thread that is about to record waits its turn.
                    deferred.popleft()
        finally:
            _running = False


def _leave_to_parent() -> None:
    global _lock, _running
    _lock, _running = threading.RLock(), False
    deferred.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)
