"""The seam between a recorder and whatever carries its batches."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .ack import EvidenceAcknowledgement, EvidenceBatchResult, has_one_outcome, invalid_ack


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
