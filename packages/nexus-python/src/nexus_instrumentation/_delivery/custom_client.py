"""Guards the queue from a client that is not ours, and so has checked nothing."""

import contextlib
import dataclasses
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from .._protocol import ack
from .._protocol.ack import EvidenceAcknowledgement, EvidenceBatchResult, batch_result
from .._protocol.batch import EvidenceItem
from .._protocol.batch_sender import Batch
from .._protocol.errors import NexusError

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
    """An immutable outcome for each key. What the reply does not prove is to be sent again."""
    reply = _snapshot(reply)
    if any(name in reply for name in _AGGREGATES):
        try:
            return ack.check_ack(keys, reply).acknowledgements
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
            return ack.read_item(answers[0])
    return _unproven(key, ack.invalid_ack("has no single, sound answer for this item"))


def _unproven(key: str, error: NexusError) -> EvidenceAcknowledgement:
    return EvidenceAcknowledgement(
        key, error_code=error.code, error_message=error.message, retryable=True
    )
