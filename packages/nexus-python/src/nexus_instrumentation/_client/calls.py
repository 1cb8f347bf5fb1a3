"""The parts that the routes share."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from .._protocol.ack import EvidenceBatchResult, validate_evidence_ack
from .._protocol.batch_key import evidence_batch_key
from .._protocol.errors import invalid_request
from .._protocol.identifiers import check_customer, check_operation_id
from .._protocol.limits import MAX_PAGE_ROWS
from .._transport.exchange import Call
from .._transport.target import Query, escape_component, with_query
from .replies import read_page
from .types import Page

T = TypeVar("T")


def target(path: str, customer_account_id: str | None, query: Query | None = None) -> str:
    check_customer(customer_account_id)
    query = {**(query or {}), "customer_account_id": customer_account_id}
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


def list_call(
    path: str,
    filters: Query,
    customer_account_id: str | None,
    limit: int | None,
    cursor: str | None,
    read_row: Callable[[object], T],
) -> Call[Page[T]]:
    if limit is not None and (type(limit) is not int or not 1 <= limit <= MAX_PAGE_ROWS):
        raise invalid_request("limit", f"must be an int from 1 to {MAX_PAGE_ROWS}")
    where = target(path, customer_account_id, {**filters, "limit": limit, "cursor": cursor})
    return Call("GET", where, lambda text: read_page(text, read_row))


def batch_call(
    operation_id: str,
    keys: Sequence[str],
    body: bytes,
    customer_account_id: str | None,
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
