from dataclasses import dataclass, field

from .._protocol.errors import NexusError


@dataclass(frozen=True)
class FlushResult:
    """Totals since the recorder was made, and what is still in the spool for its key."""

    accepted: int
    duplicate: int
    rejected: int
    pending: int
    dropped: int = field(default=0, kw_only=True)
    """Events of model calls and tools that never reached the spool."""


class _WithLastError:
    # Not a field, so that `dataclasses.asdict(stats)` is plain JSON data.
    last_error: NexusError | None = None
    """The last error that `on_error` was given. It stays after a recovery."""


@dataclass(frozen=True)
class RecorderStats(FlushResult, _WithLastError):
    refused: int
    """Calls to record that raised."""
    foreign: int
    """Spooled events that are meant for another key or base URL."""
    oldest_pending_age: float | None = field(default=None, compare=False)
    """Seconds that the oldest pending event has waited, or None if none waits."""
