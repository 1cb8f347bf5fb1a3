"""The parts that the routes share."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from .._protocol.ack import EvidenceBatchResult, validate_evidence_ack
from .._protocol.ai_events import given
from .._protocol.derived_ids import evidence_batch_key
from .._protocol.errors import invalid_request
from .._protocol.identifiers import check_operation_id, customer_of
from .._transport.exchange import Call

# A list repeats its name. None and empty values are left out.
Query = Mapping[str, str | float | Sequence[str | float] | None]

T = TypeVar("T")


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
