import dataclasses
import json
from collections.abc import Callable
from typing import Any, TypeVar

from .._protocol.errors import NexusError
from .._protocol.span import REPLAY_ATTRIBUTE, Span
from .._protocol.strict_json import check_strict_json
from .types import (
    MeteringSpanReply,
    Page,
    ReplayMetadata,
    ReportResult,
    SessionEvent,
    SpanContent,
)

T = TypeVar("T")

_WIRE_TYPES: dict[object, type] = {str | None: str, list[str]: list}


def _wrong(what: str) -> NexusError:
    return NexusError("RESPONSE_INVALID", f"the reply has a missing or wrong {what}")


def _member(wire: object, name: str, kind: type, default: object = dataclasses.MISSING) -> Any:
    if not isinstance(wire, dict):
        raise _wrong("object")
    value = wire.get(name)
    if value is None and default is not dataclasses.MISSING:
        return default
    if kind is int and type(value) is float and value.is_integer():
        return int(value)
    if type(value) is not kind:
        raise _wrong(name)
    return value


def project(row_type: Callable[..., T], wire: object, **known: object) -> T:
    """Copies the fields that the dataclass names, checking their types."""
    shape: Any = row_type
    for field in dataclasses.fields(shape):
        if field.name not in known:
            factory = field.default_factory
            default = field.default if factory is dataclasses.MISSING else factory()
            kind: Any = _WIRE_TYPES.get(field.type, field.type)
            known[field.name] = _member(wire, field.name, kind, default)
    return row_type(**known)


def _read_replay(wire: object) -> ReplayMetadata | None:
    attributes = json.loads(_member(wire, "attributes_json", str, "") or "{}")
    fields = _member(attributes, REPLAY_ATTRIBUTE, dict, None)
    return None if fields is None else project(ReplayMetadata, fields)


def read_span(wire: object) -> MeteringSpanReply:
    return project(MeteringSpanReply, wire, replay=_read_replay(wire))


def read_session_event(wire: object) -> SessionEvent:
    replay = _read_replay(wire)
    if replay is None:
        raise _wrong("attributes_json")
    return project(SessionEvent, wire, replay=replay)


def read_page(text: str, read_row: Callable[[object], T]) -> Page[T]:
    wire = json.loads(text)
    # `data` is required: some other service's `{}` must not read as an empty session.
    rows = [read_row(row) for row in _member(wire, "data", list)]
    return Page(rows, _member(wire, "next_cursor", str, ""))


def read_content(text: str, span_id: str) -> SpanContent:
    wire = json.loads(text)
    if _member(wire, "span_id", str) != span_id:
        raise _wrong("span_id")
    capture = _member(wire, "content_capture", str, "")
    return SpanContent(span_id, capture, _member(wire, "output_preview", str))


def read_report(text: str, operation_id: str, sent: Span) -> ReportResult:
    """A reply counts as an acknowledgement only if it is about the span that was sent."""
    check_strict_json(text)
    wire = json.loads(text)
    span = read_span(_member(wire, "span", dict))
    expected = (operation_id, sent.get("trace_id"), sent.get("span_id"))
    if (span.operation_id, span.trace_id, span.span_id) != expected:
        raise _wrong("operation_id, trace_id or span_id")
    return ReportResult(span, _member(wire, "duplicate", bool, False))
