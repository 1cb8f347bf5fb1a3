"""The parts that the routes share."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from .._protocol.ack import EvidenceBatchResult, validate_evidence_ack
from .._protocol.batch_key import evidence_batch_key
from .._protocol.errors import invalid_request
from .._protocol.identifiers import check_operation_id, customer_of
from .._transport.exchange import Call
from .._transport.target import Query, escape_component, with_query

T = TypeVar("T")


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
    fields = {**fields, "customer_account_id": customer_of(customer_account_id) or None}
    given = {name: value for name, value in fields.items() if value is not None}
    return Call("POST", target(path, None), parse, json_body("each argument", given))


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
