"""Reads replies into the dataclasses of `types`, whose annotations say what each must hold."""

import contextlib
import dataclasses
import json
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from .._protocol.ai_events import AI_ATTRIBUTE
from .._protocol.errors import NexusError
from .._protocol.limits import MAX_SEQUENCE
from .._protocol.span import REPLAY_ATTRIBUTE, Span
from .._protocol.strict_json import check_strict_json
from . import types

T = TypeVar("T")


def _wrong(what: str) -> NexusError:
    return NexusError("RESPONSE_INVALID", f"the reply has a missing or wrong {what}")


def _as_type(kind: Any, value: Any, name: str) -> Any:
    """An error has the member's `name`, and never a key of the user's, such as a label's."""
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    if type(value) is kind is not int:
        return value
    if dataclasses.is_dataclass(kind):
        return _project(kind, _as_type(dict, value, name))
    if get_origin(kind) is list:
        return [_as_type(get_args(kind)[0], item, name) for item in _as_type(list, value, name)]
    if get_origin(kind) is dict:
        members = _as_type(dict, value, name).items()
        return {key: _as_type(get_args(kind)[1], member, name) for key, member in members}
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind or (type(value) is int and not 0 <= value <= MAX_SEQUENCE):
        raise _wrong(name)
    return value


def _member(wire: object, name: str, kind: Any, default: object = dataclasses.MISSING) -> Any:
    value = _as_type(dict, wire, "object").get(name)
    if value is None and default is not dataclasses.MISSING:
        return default
    return None if value == "" and kind == str | None else _as_type(kind, value, name)


def _project(kind: Any, wire: object, **known: object) -> Any:
    """Copies the fields that the dataclass names, checking their types."""
    if issubclass(kind, types.MeteringSpanReply):
        known |= _read_attributes(wire, is_event=issubclass(kind, types.SessionEvent))
    if kind is types.SessionContent:
        known["text"] = _member(wire, "output_preview", str | None, None)
    for field in dataclasses.fields(kind):
        if field.name not in known:
            # A list or an object may be left out, but for the rows themselves.
            container = get_origin(field.type) if field.name != "data" else None
            default = container() if container in (list, dict) else field.default
            known[field.name] = _member(wire, field.name, field.type, default)
    return kind(**known)


def _read_attributes(wire: object, is_event: bool) -> dict[str, object]:
    attributes = json.loads(_member(wire, "attributes_json", str, "") or "{}")
    replay = _member(attributes, REPLAY_ATTRIBUTE, types.ReplayMetadata, None)
    if is_event and replay is None:
        raise _wrong("attributes_json")
    if not isinstance(ai := attributes.get(AI_ATTRIBUTE), dict):
        return {"replay": replay, "ai": None}
    members = {}
    for field in dataclasses.fields(types.AiMetadata):
        # No server checks this attribute, so one writer's mistake must not hide a whole page.
        with contextlib.suppress(NexusError):
            members[field.name] = _member(ai, field.name, field.type, None)
    return {"replay": replay, "ai": types.AiMetadata(**members)}


def read_reply(kind: type[T], text: str) -> T:
    reply: T = _project(kind, json.loads(text))
    return reply


def read_page(row: Any, text: str, kind: type = types.Page) -> Any:
    wire = json.loads(text)
    # `data` is required: some other service's `{}` must not read as an empty session.
    data = _member(wire, "data", list[row])
    return _project(kind, wire, data=data, next_cursor=_member(wire, "next_cursor", str, ""))


def read_content(span_id: str, text: str) -> types.SpanContent:
    wire = json.loads(text)
    if _member(wire, "span_id", str) != span_id:
        raise _wrong("span_id")
    capture = _member(wire, "content_capture", str, "")
    return types.SpanContent(span_id, capture, _member(wire, "output_preview", str))


def read_report(operation_id: str, sent: Span, text: str) -> types.ReportResult:
    """A reply counts as an acknowledgement only if it is about the span that was sent."""
    check_strict_json(text)
    wire = json.loads(text)
    span = _member(wire, "span", types.MeteringSpanReply)
    expected = (operation_id, sent.get("trace_id"), sent.get("span_id"))
    if (span.operation_id, span.trace_id, span.span_id) != expected:
        raise _wrong("operation_id, trace_id or span_id")
    return types.ReportResult(span, _member(wire, "duplicate", bool, False))
