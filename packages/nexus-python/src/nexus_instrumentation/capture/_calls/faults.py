import contextlib
from collections.abc import Callable
from types import TracebackType

from ..._protocol.errors import NexusError
from ..._recorder.error_handler import logger

OnError = Callable[[Exception], object]


def _warn(error: Exception) -> None:
    logger.warning("nexus: could not record part of a model call: %s", error)


class Faults:
    """Keeps faults in recording away from the application, and tells its `on_error` of them.

    Use it in a `with` statement around each step of recording.
    """

    def __init__(self, on_error: OnError | None) -> None:
        self._on_error = on_error or _warn
        self._told: set[str] = set()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> bool:
        if isinstance(error, Exception):
            self.tell(error)
        return isinstance(error, Exception)

    def tell(self, error: Exception) -> None:
        # If the application's handler fails too, there is nobody left to tell.
        with contextlib.suppress(Exception):
            self._on_error(error)

    def tell_once(self, code: str, message: str) -> None:
        """For what would be the same at every call."""
        if code not in self._told:
            self._told.add(code)
            self.tell(NexusError(code, message))
