from dataclasses import dataclass
from typing import NamedTuple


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


@dataclass(frozen=True)
class RecorderStats(FlushResult):
    refused: int
    """Calls to record that raised."""
    foreign: int
    """Spooled events that are meant for another key or base URL."""
