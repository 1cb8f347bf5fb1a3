import logging
import time
from collections.abc import Callable

from .._protocol.errors import NexusError

OnError = Callable[[NexusError], object]
ErrorHandler = Callable[[Exception], None]

logger = logging.getLogger("nexus_instrumentation")

# An outage fails every request. One line a minute says as much.
_WARN_EVERY_S = 60


def as_nexus_error(error: Exception) -> NexusError:
    """Our own parts raise only our errors, so anything else came from a custom spool."""
    if isinstance(error, NexusError):
        return error
    wrapped = NexusError("SPOOL_UNAVAILABLE", "the spool failed")
    wrapped.__cause__ = error
    return wrapped


def make_error_handler(on_error: OnError | None) -> ErrorHandler:
    """Wraps the user's callback so that nothing it raises can stop the sender."""
    quiet_until: dict[str, float] = {}

    def warn(error: NexusError) -> None:
        now = time.monotonic()
        if now >= quiet_until.get(error.code, now):
            quiet_until[error.code] = now + _WARN_EVERY_S
            logger.warning("nexus: %s", error)

    def handle(error: Exception) -> None:
        try:
            (on_error or warn)(as_nexus_error(error))
        except Exception as fault:
            logger.warning("nexus: on_error raised %s", type(fault).__name__)

    return handle
