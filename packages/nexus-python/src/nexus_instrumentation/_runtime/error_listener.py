import logging
import math
import time
from collections.abc import Callable

from .._protocol.errors import NexusError

OnError = Callable[[NexusError], object]
ErrorHandler = Callable[[Exception], object]

logger = logging.getLogger("nexus_instrumentation")

# An outage fails every request. One line a minute says as much.
_WARN_EVERY_S = 60
_WRONG_KEY_FIX = "; set NEXUS_API_KEY to a key that this server made"


def as_nexus_error(error: Exception) -> NexusError:
    """Our own parts raise only our errors, so anything else came from a custom spool."""
    if isinstance(error, NexusError):
        return error
    wrapped = NexusError("SPOOL_UNAVAILABLE", "the spool failed")
    wrapped.__cause__ = error
    return wrapped


class ErrorListener:
    """Passes errors to the user's callback, or to the log. Nothing it raises stops the sender."""

    def __init__(self, on_error: OnError | None) -> None:
        self.last: NexusError | None = None
        self._on_error = on_error
        self._quiet_until: dict[str, float] = {}
        self._told: set[str] = set()

    def __call__(self, error: Exception) -> None:
        self.last = known = as_nexus_error(error)
        try:
            (self._on_error or self._warn)(known)
        except Exception as fault:
            logger.warning("nexus: on_error raised %s", type(fault).__name__)

    def once(self, notice: tuple[str, str]) -> None:
        """For a code and a message that would be the same each time."""
        if notice[0] not in self._told:
            self._told.add(notice[0])
            self(NexusError(*notice))

    def _warn(self, error: NexusError) -> None:
        now = time.monotonic()
        if now >= self._quiet_until.get(error.code, now):
            # A wrong key will not mend by itself, so there is nothing more to say.
            fix = _WRONG_KEY_FIX if error.status == 401 else ""
            self._quiet_until[error.code] = math.inf if fix else now + _WARN_EVERY_S
            logger.warning("nexus: %s%s", error, fix)
