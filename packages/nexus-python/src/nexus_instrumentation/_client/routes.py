"""Each route but the lists, and what all routes share. A route only describes a call."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

from .._protocol.ack import Batch, EvidenceBatchResult, validate_evidence_ack
from .._protocol.ai_events import given
from .._protocol.batch import EvidenceItem, encode_evidence_batch, join_items
from .._protocol.derived_ids import evidence_batch_key
from .._protocol.errors import invalid_request
from .._protocol.identifiers import (
    SPAN_ID,
    check_operation_id,
    customer_of,
    hex_rule,
    id_text,
    matches,
    session_id_of,
)
from .._protocol.replay_event import replay_event_span
from .._protocol.span import ABSENT, ContentCapture, Span
from .._transport.exchange import Call
from .._transport.settings import is_header_value
from .replies import read_content, read_reply, read_report
from .types import Erasure, Operation, ReportResult, SpanContent

# A list repeats its name. None and empty values are left out.
Query = Mapping[str, str | float | Sequence[str | float] | None]

T = TypeVar("T")

_HTTP_TOKEN = re.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]+")


def escape_component(name: str, value: str | float) -> str:
    if isinstance(value, (int, float)):
        value = str(value).lower()
    try:
        # These are left alone by JavaScript's `encodeURIComponent` too.
        return quote(value, safe="!'()*")
    except (TypeError, UnicodeEncodeError):
        raise invalid_request(name, "must be a number, or a str of valid Unicode") from None


def _as_list(values: object) -> Sequence[Any]:
    return values if isinstance(values, (list, tuple)) else [values]


def with_query(path: str, query: Query) -> str:
    pairs = [
        f"{escape_component('query', name)}={escape_component(name, value)}"
        for name, values in query.items()
        for value in _as_list(values)
        if value is not None and value != ""
    ]
    if not pairs:
        return path
    return f"{path}{'&' if '?' in path else '?'}{'&'.join(pairs)}"


def target(path: str, customer_account_id: str | int | None, query: Query | None = None) -> str:
    query = {**(query or {}), "customer_account_id": customer_of(customer_account_id)}
    return with_query(f"/v1/metering{path}", query)


def operation_path(operation_id: str) -> str:
    check_operation_id(operation_id)
    return f"/operations/{escape_component('operation_id', operation_id)}"


def json_body(name: str, value: object) -> bytes:
    try:
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return text.encode()
    except (TypeError, ValueError, RecursionError):
        raise invalid_request(name, "must be plain JSON data with valid Unicode") from None


def post_call(
    path: str, fields: Query, customer_account_id: str | int | None, parse: Callable[[str], T]
) -> Call[T]:
    """A call whose arguments travel in its body, the customer included."""
    fields = given(**fields, customer_account_id=customer_of(customer_account_id) or None)
    return Call("POST", target(path, None), parse, json_body("each argument", fields))


def batch_call(
    operation_id: str,
    keys: Sequence[str],
    body: bytes,
    customer_account_id: str | int | None,
    max_attempts: int | None = None,
) -> Call[EvidenceBatchResult]:
    return Call(
        "POST",
        target(f"{operation_path(operation_id)}/evidence:batchReport", customer_account_id),
        lambda text: validate_evidence_ack(keys, text),
        body,
        {"idempotency-key": evidence_batch_key(operation_id, keys)},
        is_report=True,
        max_attempts=max_attempts,
    )


def report_replay_event(
    operation_id: str,
    *,
    session_id: str | int,
    event_id: str,
    type: str,
    schema: str,
    trace_id: str,
    span_id: str,
    sequence: int,
    occurred_at: str,
    content_capture: ContentCapture = "DISABLED",
    payload: object = ABSENT,
    output_digest: str | None = None,
    customer_account_id: str | int | None = None,
) -> Call[ReportResult]:
    """Builds one event, as `replay_event_span` does, and reports it."""
    span = replay_event_span(
        session_id=id_text(session_id),
        event_id=event_id,
        type=type,
        schema=schema,
        trace_id=trace_id,
        span_id=span_id,
        sequence=sequence,
        occurred_at=occurred_at,
        content_capture=content_capture,
        payload=payload,
        output_digest=output_digest,
    )
    return report_span(operation_id, span, customer_account_id=customer_account_id)


def report_span(
    operation_id: str, span: Span, *, customer_account_id: str | int | None = None
) -> Call[ReportResult]:
    """Reports one span as it is. The server checks it."""
    where = target(f"{operation_path(operation_id)}/spans:report", customer_account_id)
    if not isinstance(span, dict):
        raise invalid_request("span", "must be a dict; make one with replay_event_span")
    parse = partial(read_report, operation_id, span.copy())
    return Call("POST", where, parse, json_body("span", span), is_report=True)


def batch_report_metering_evidence(
    operation_id: str,
    items: Sequence[EvidenceItem],
    *,
    customer_account_id: str | int | None = None,
) -> Call[EvidenceBatchResult]:
    """Reports 1 to 100 items. A rejected item is part of the result, not an error."""
    body = encode_evidence_batch(items)
    keys = [item["event_key"] for item in items]
    return batch_call(operation_id, keys, body, customer_account_id)


def send_batch(batch: Batch) -> Call[EvidenceBatchResult]:
    """Makes one attempt with rows from a spool, without parsing them, as a recorder does."""
    operation_id, customer, rows = batch
    body = join_items([item for _, item in rows])
    return batch_call(operation_id, [key for key, _ in rows], body, customer, max_attempts=1)


def put_operation(
    operation_id: str,
    *,
    operation_key: str | None = None,
    operation_type: str | None = None,
    entry_point: str | None = None,
    status: str | None = None,
    delegates: Sequence[str] | None = None,
    customer_account_id: str | int | None = None,
) -> Call[Operation]:
    """Makes or describes an operation. `delegates` are other reporters that may write to it."""
    fields = given(
        operation_key=operation_key,
        operation_type=operation_type,
        entry_point=entry_point,
        status=status,
        delegates=delegates,
    )
    where = target(operation_path(operation_id), customer_account_id)
    return Call("PUT", where, partial(read_reply, Operation), json_body("each field", fields))


def get_span_content(
    operation_id: str, span_id: str, *, customer_account_id: str | int | None = None
) -> Call[SpanContent]:
    """One body. If there is none, `CONTENT_UNAVAILABLE` says why in its `reason`."""
    if not matches(SPAN_ID, span_id):
        raise invalid_request("span_id", hex_rule(16))
    where = target(f"{operation_path(operation_id)}/spans/{span_id}/content", customer_account_id)
    return Call("GET", where, partial(read_content, span_id))


def erase_session(
    session_id: str | int, *, customer_account_id: str | int | None = None
) -> Call[Erasure]:
    """Removes a session's bodies for good: under one customer if one is given, else under all.

    The key needs `governance.erase`.
    """
    fields = {"session_id": session_id_of(session_id)}
    return post_call("/erasures", fields, customer_account_id, partial(read_reply, Erasure))


def erase_customer(customer_account_id: str | int) -> Call[Erasure]:
    """Removes the bodies of all that a customer has so far. The key needs `governance.erase`."""
    if not customer_of(customer_account_id):
        raise invalid_request("customer_account_id", "must be given")
    return post_call("/erasures", {}, customer_account_id, partial(read_reply, Erasure))


def request(
    method: str,
    path: str,
    *,
    query: Query | None = None,
    body: object = None,
    headers: Mapping[str, str] | None = None,
) -> Call[Any]:
    """Calls any route, and gives its JSON. It retries like the others, but checks no ACK."""
    if not matches(_HTTP_TOKEN, method):
        raise invalid_request("method", "must be an HTTP method, such as GET")
    # Anything else would be read as part of the host's name, and could send the key elsewhere.
    if not isinstance(path, str) or not path.startswith("/"):
        raise invalid_request("path", 'must start with "/"')
    headers = dict(headers or {})
    if not all(matches(_HTTP_TOKEN, name) and is_header_value(headers[name]) for name in headers):
        raise invalid_request("headers", "must be printable ASCII")
    data = None if body is None else json_body("body", body)
    where = with_query(path, query or {})
    return Call(method, where, lambda text: json.loads(text) if text else None, data, headers)
