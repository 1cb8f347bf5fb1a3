"""What the routes return. A field with no default is one that a reply cannot do without."""

import json
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    data: list[Row]
    next_cursor: str
    """Empty on the last page. Pass it as `cursor`, and keep the filters as they were."""


@dataclass(frozen=True, kw_only=True)
class ReplayMetadata:
    """What makes a span a replay event."""

    session_id: str
    event_id: str
    sequence: int
    type: str
    schema: str


@dataclass(frozen=True, kw_only=True)
class MeteringSpanReply:
    """A stored span, without its body."""

    id: str = ""
    operation_id: str
    customer_account_id: str = ""
    trace_id: str
    span_id: str
    parent_span_id: str | None = None
    span_key: str = ""
    name: str = ""
    kind: str = ""
    status: str = ""
    sequence_no: int = 0
    started_at: str = ""
    ended_at: str | None = None
    attributes_json: str = ""
    content_capture: str = ""
    """As stored, which the server's policy may have made stricter than what was reported."""
    content_available: bool = False
    output_digest: str | None = None
    received_at: str = ""
    replay: ReplayMetadata | None = None


@dataclass(frozen=True, kw_only=True)
class SessionEvent(MeteringSpanReply):
    replay: ReplayMetadata


@dataclass(frozen=True)
class ReportResult:
    span: MeteringSpanReply
    duplicate: bool


@dataclass(frozen=True)
class SpanContent:
    span_id: str
    content_capture: str
    text: str = field(repr=False)
    """The body, exactly as it was reported."""

    def json(self) -> Any:
        """Parses `text`. Fractions become floats, so read `text` where their spelling matters."""
        return json.loads(self.text)


@dataclass(frozen=True, kw_only=True)
class Operation:
    operation_id: str
    customer_account_id: str = ""
    reporter: str = ""
    operation_key: str = ""
    operation_type: str = ""
    entry_point: str = ""
    status: str = ""
    delegates: list[str] = field(default_factory=list)
    created_at: str = ""
    updated_at: str = ""


@dataclass(frozen=True, kw_only=True)
class TraceSummary:
    trace_id: str
    operation_id: str
    customer_account_id: str = ""
    name: str = ""
    status: str = ""
    operation_status: str = ""
    operation_type: str = ""
    entry_point: str = ""
    span_count: int = 0
    started_at: str = ""
    ended_at: str | None = None


@dataclass(frozen=True, kw_only=True)
class SessionSummary:
    session_id: str
    customer_account_id: str = ""
    event_count: int = 0
    failed_count: int = 0
    """Events whose type ends in `.failed`."""
    first_occurred_at: str = ""
    last_occurred_at: str = ""
