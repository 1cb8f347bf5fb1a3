"""Turns each kind of client that a recorder takes into a destination and a way to send a batch."""

import contextlib
import dataclasses
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import MethodType
from typing import NamedTuple, Protocol, TypedDict

from .._client import routes
from .._client.client import AsyncNexusClient, NexusClient
from .._protocol.ack import (
    Batch,
    BatchSender,
    EvidenceAcknowledgement,
    EvidenceBatchResult,
    batch_result,
    check_ack,
    invalid_ack,
    read_item,
)
from .._protocol.batch import EvidenceItem
from .._protocol.derived_ids import derive_destination
from .._protocol.errors import NexusError, invalid_config
from .._runtime.error_listener import ErrorHandler
from .._spool.spool import Spool
from .._transport.http import BlockingHttp

_AGGREGATES = ("accepted_count", "duplicate_count", "rejected_count", "compacted")


class CustomClient(Protocol):
    """A transport of your own, for a recorder to send through.

    It returns the ACK as a dict in wire shape. `customer_account_id` is passed as a keyword, only
    for rows that have one. A `destination` attribute, if it has one, names where its rows go.
    """

    def batch_report_metering_evidence(
        self, operation_id: str, items: Sequence[EvidenceItem], /
    ) -> object: ...


def send_through(report: Callable[..., object], batch: Batch) -> EvidenceBatchResult:
    """`send_batch`, by a `CustomClient`'s method."""
    operation_id, customer, rows = batch
    options = {"customer_account_id": customer} if customer else {}
    # The items are copies, and the keys are the spool's own: the client can spoil neither.
    reply = report(operation_id, [json.loads(item) for _, item in rows], **options)
    return batch_result(read_custom_reply([key for key, _ in rows], reply))


def read_custom_reply(keys: Sequence[str], reply: object) -> list[EvidenceAcknowledgement]:
    """An immutable outcome for each key, from a client that has checked nothing.

    What the reply does not prove is to be sent again.
    """
    reply = _snapshot(reply)
    if any(name in reply for name in _AGGREGATES):
        try:
            return check_ack(keys, reply).acknowledgements
        except NexusError as error:
            return [_unproven(key, error) for key in keys]

    answers: dict[str, list[object]] = {}
    items = reply.get("acknowledgements")
    for item in items if isinstance(items, list) else []:
        if isinstance(item, dict) and type(item.get("event_key")) is str:
            answers.setdefault(item["event_key"], []).append(item)
    return [_sole_answer(key, answers.get(key, [])) for key in keys]


def _snapshot(reply: object) -> dict[str, object]:
    """The client may keep its reply, and change it while it is being checked."""
    if isinstance(reply, EvidenceBatchResult):
        reply = dataclasses.asdict(reply)
    copy = dict(reply) if isinstance(reply, Mapping) else {}
    items = copy.get("acknowledgements")
    if isinstance(items, (list, tuple)):
        copy["acknowledgements"] = [
            dict(item) if isinstance(item, Mapping) else item for item in list(items)
        ]
    return copy


def _sole_answer(key: str, answers: list[object]) -> EvidenceAcknowledgement:
    if len(answers) == 1:
        with contextlib.suppress(NexusError):
            return read_item(answers[0])
    return _unproven(key, invalid_ack("has no single, sound answer for this item"))


def _unproven(key: str, error: NexusError) -> EvidenceAcknowledgement:
    return EvidenceAcknowledgement(
        key, error_code=error.code, error_message=error.message, retryable=True
    )


RecorderClient = NexusClient | AsyncNexusClient | BatchSender | CustomClient

_REPORT = "batch_report_metering_evidence"
# Taken for a transport whose own is not known.
_USUAL_DEADLINE_MS = 30_000


class Transport(NamedTuple):
    """What a sender needs of a client, without its key."""

    # The hash that marks rows in the spool as this client's.
    destination: str
    send_batch: Callable[[Batch], object]
    # How long one request may take.
    deadline_ms: float
    close: Callable[[], None] = lambda: None


def transport_for(client: RecorderClient) -> Transport:
    ours = standard_client(client)
    if ours:
        destination = derive_destination(ours._settings.base_url, ours._settings.api_key)
    else:
        name = getattr(client, "destination", None)
        destination = derive_destination("custom", name if isinstance(name, str) else "")
    deadline_ms = ours._settings.total_timeout_ms if ours else _USUAL_DEADLINE_MS

    if not hasattr(client, _REPORT):
        return Transport(destination, _blocking_method(client, "send_batch"), deadline_ms)
    if not ours or _has_own_report(ours):
        report = _blocking_method(client, _REPORT)
        return Transport(destination, partial(send_through, report), deadline_ms)
    if ours._http.is_ours:
        # Connections of its own, so that closing one recorder disturbs no other.
        http = BlockingHttp(ours._settings, None)
        return Transport(destination, _through(http), deadline_ms, http.close)
    if isinstance(ours, AsyncNexusClient):
        rule = "sends from threads, which cannot use an async http_client; pass a NexusClient"
        raise invalid_config("the recorder", rule)
    return Transport(destination, _through(ours._http), deadline_ms)


def standard_client(client: object) -> NexusClient | AsyncNexusClient | None:
    # A mock that is made from the class passes `isinstance`, and has no settings.
    if isinstance(client, (NexusClient, AsyncNexusClient)) and hasattr(client, "_settings"):
        return client
    return None


def _has_own_report(client: NexusClient | AsyncNexusClient) -> bool:
    """Whether a subclass or a mock has replaced the report method, and so expects to be called."""
    kind = NexusClient if isinstance(client, NexusClient) else AsyncNexusClient
    return bool(getattr(client, _REPORT) != MethodType(getattr(kind, _REPORT), client))


def _blocking_method(client: object, name: str) -> Callable[..., object]:
    method: Callable[..., object] | None = getattr(client, name, None)
    if not callable(method) or inspect.iscoroutinefunction(method):
        raise invalid_config("client", f"must be a NexusClient, or have a blocking {name} method")
    return method


def _through(http: BlockingHttp) -> Callable[[Batch], object]:
    return lambda batch: http.exchange(routes.send_batch(batch))


class FormerClient(TypedDict, total=False):
    """The settings that events were recorded with. One that is left out is the client's own."""

    base_url: str
    api_key: str


def former_destination(client: object, former: FormerClient) -> str:
    names = FormerClient.__optional_keys__
    if not isinstance(former, Mapping) or not former or not names.issuperset(former):
        raise invalid_config("adopt_from", 'must be a dict with "api_key", "base_url" or both')
    settings = (ours := standard_client(client)) and ours._settings
    base_url = former.get("base_url", settings and settings.base_url)
    api_key = former.get("api_key", settings and settings.api_key)
    if not (isinstance(base_url, str) and base_url and isinstance(api_key, str) and api_key):
        raise invalid_config("adopt_from", "needs a base_url and an api_key, or a client for them")
    return derive_destination(base_url, api_key)


def attach(
    spool: Spool, destination: str, adopt: bool, former: str | None, on_error: ErrorHandler
) -> None:
    if former is not None:
        spool.adopt_from(destination, former)
    spool.attach(destination, False)
    foreign = spool.counts(destination).foreign
    if adopt:
        spool.attach(destination, True)
        before, foreign = foreign, spool.counts(destination).foreign
        if before > foreign:
            message = f"adopt took {before - foreign} events that were meant for another key or URL"
            on_error(
                NexusError("SPOOL_ADOPTED", f"{message}; adopt_from takes only those you name")
            )
    if foreign:
        message = f"{foreign} spooled events are meant for another key or base URL"
        fix = "if they are this application's, name it in adopt_from"
        on_error(NexusError("SPOOL_FOREIGN_ROWS", f"{message}; {fix}"))
