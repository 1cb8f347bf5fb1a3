"""A batch's acknowledgement, and the seam between a recorder and what carries its batches."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from .errors import NexusError
from .strict_json import StrictJsonError, check_strict_json, decode_utf8

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class EvidenceAcknowledgement:
    """The server's answer for one item: accepted, a duplicate, or rejected with an `error_code`."""

    event_key: str
    accepted: bool = False
    duplicate: bool = False
    error_code: str = ""
    error_message: str = ""
    retryable: bool = False


@dataclass(frozen=True, slots=True)
class EvidenceBatchResult:
    """`acknowledgements` has one entry for each item, in the order of the request."""

    acknowledgements: list[EvidenceAcknowledgement]
    accepted_count: int
    duplicate_count: int
    rejected_count: int


def invalid_ack(problem: str) -> NexusError:
    return NexusError("EVIDENCE_ACK_INVALID", f"the acknowledgement {problem}", retryable=True)


def _field(fields: Mapping[str, Any], name: str, zero: T) -> T:
    """An absent or null field reads as `zero`, whose type any other value must have."""
    value = fields.get(name)
    if value is None:
        return zero
    if type(value) is not type(zero):
        raise invalid_ack(f"has the wrong type for {name}")
    return value


def has_one_outcome(ack: EvidenceAcknowledgement) -> bool:
    if ack.error_code:
        return not (ack.accepted or ack.duplicate)
    return ack.accepted != ack.duplicate and not (ack.error_message or ack.retryable)


def batch_result(acks: list[EvidenceAcknowledgement]) -> EvidenceBatchResult:
    accepted = sum(ack.accepted for ack in acks)
    duplicate = sum(ack.duplicate for ack in acks)
    return EvidenceBatchResult(acks, accepted, duplicate, len(acks) - accepted - duplicate)


def read_item(item: object) -> EvidenceAcknowledgement:
    if not isinstance(item, dict):
        raise invalid_ack("has an item that is not an object")
    ack = EvidenceAcknowledgement(
        _field(item, "event_key", ""),
        _field(item, "accepted", False),
        _field(item, "duplicate", False),
        _field(item, "error_code", ""),
        _field(item, "error_message", ""),
        _field(item, "retryable", False),
    )
    if not has_one_outcome(ack):
        raise invalid_ack("has an item that is not exactly one of accepted, duplicate and rejected")
    return ack


def check_ack(keys: Sequence[str], reply: object, compact: bool = False) -> EvidenceBatchResult:
    """The rules for a reply that is parsed already."""
    if not isinstance(reply, dict):
        raise invalid_ack("is not a JSON object")
    compacted = _field(reply, "compacted", False)
    if compacted and not compact:
        raise invalid_ack("is compact, which was not asked for")
    items: list[object] = _field(reply, "acknowledgements", [])
    unmatched = {ack.event_key: ack for ack in map(read_item, items)}
    if len(unmatched) < len(items):
        raise invalid_ack("repeats an event key")

    acks = []
    for key in keys:
        ack = unmatched.pop(key, None)
        if ack is None and not compacted:
            raise invalid_ack("leaves out an event key")
        acks.append(ack or EvidenceAcknowledgement(key, accepted=True))
    if unmatched:
        raise invalid_ack("names an event key that was not sent")

    result = batch_result(acks)
    for name in ("accepted_count", "duplicate_count", "rejected_count"):
        count = 0 if reply.get(name) is None else reply[name]
        # True equals 1, and is no count.
        if type(count) not in (int, float) or count != getattr(result, name):
            raise invalid_ack("has counts that disagree with its items")
    return result


def validate_evidence_ack(
    keys: Sequence[str], text: str | bytes, *, compact: bool = False
) -> EvidenceBatchResult:
    """Checks that a reply answers exactly the items that were sent.

    Pass `compact` only if the request asked for a compact acknowledgement.

    Raises NexusError `EVIDENCE_ACK_INVALID`, which proves nothing either way: send the batch again.
    """
    try:
        text = text if isinstance(text, str) else decode_utf8(text)
        check_strict_json(text)
    except StrictJsonError as error:
        raise invalid_ack(str(error)) from None
    # Numbers are doubles, as in the other SDKs. `int` would also refuse a very long one.
    return check_ack(keys, json.loads(text, parse_int=float), compact)


class BatchRow(NamedTuple):
    event_key: str
    item: bytes
    """An `EvidenceItem` as compact UTF-8 JSON. Send it as it is."""


class Batch(NamedTuple):
    """Events of one operation and customer."""

    operation_id: str
    customer_account_id: str
    """Empty when there is no customer."""
    rows: Sequence[BatchRow]


class BatchSender(Protocol):
    """Carries a recorder's batches. `NexusClient` is one.

    Several threads call it at once. A `destination` attribute, if it has one, names where its
    events go, so that a shared spool keeps them apart from those of other senders.
    """

    def send_batch(self, batch: Batch, /) -> EvidenceBatchResult:
        """Makes one attempt, and gives one acknowledgement for each row, in order."""


def checked_answers(batch: Batch, result: object) -> list[EvidenceAcknowledgement]:
    """The sender may be the application's, and a row must leave only on an answer that names it."""
    if not isinstance(result, EvidenceBatchResult):
        raise invalid_ack("is not an EvidenceBatchResult")
    acks = list(result.acknowledgements)
    if len(acks) != len(batch.rows) or not all(
        isinstance(ack, EvidenceAcknowledgement) and ack.event_key == key and has_one_outcome(ack)
        for ack, (key, _) in zip(acks, batch.rows, strict=True)
    ):
        raise invalid_ack("does not answer each event in its turn")
    return acks
