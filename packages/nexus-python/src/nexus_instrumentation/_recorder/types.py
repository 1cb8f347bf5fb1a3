from dataclasses import dataclass, field
from typing import NamedTuple

from .._protocol.errors import NexusError


class RecordedEvent(NamedTuple):
    """The names of an event that is in the spool. Its span ID is its event key."""

    operation_id: str
    session_id: str
    event_id: str
    trace_id: str
    span_id: str
    sequence: int
    occurred_at: str


class RedactContext(NamedTuple):
    session_id: str
    type: str
    schema: str


@dataclass(frozen=True)
class FlushResult:
    """Totals since the recorder was made, and what is still in the spool for its key."""

    accepted: int
    duplicate: int
    rejected: int
    pending: int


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
