"""The test double."""

import json
import threading
from dataclasses import dataclass
from typing import Any

from .._protocol.ack import Batch, EvidenceAcknowledgement, EvidenceBatchResult, batch_result
from .._protocol.identifiers import id_text
from .._protocol.span import REPLAY_ATTRIBUTE, ContentCapture, Span
from .._spool.memory_spool import DEFAULT_MAX_BYTES, MemorySpool
from .._spool.spool import SpoolRow
from .recorder import Recorder

# An operation, a customer and an event key.
_Name = tuple[str, str, str]


@dataclass(frozen=True)
class SentEvent:
    """An event as the server would have got it."""

    session_id: str
    event_id: str
    type: str
    schema: str
    sequence: int
    occurred_at: str
    trace_id: str
    span_id: str
    operation_id: str
    customer_account_id: str | None
    payload: Any
    """The parsed body, or None if the event has none."""
    span: Span


class InMemorySender:
    """A `BatchSender` that keeps what it is sent.

    As on the server, the same event again is a duplicate, and other bytes under its key conflict.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._items: dict[_Name, bytes] = {}

    def send_batch(self, batch: Batch) -> EvidenceBatchResult:
        with self._lock:
            return batch_result([self._keep(batch, key, item) for key, item in batch.rows])

    def events(self, session_id: str | int | None = None) -> list[SentEvent]:
        """The events of one session or of all, in the order of their arrival."""
        return self._events_named(list(self._items), session_id)

    def _events_named(self, names: list[_Name], session_id: str | int | None) -> list[SentEvent]:
        events = (_read_event(name, self._items[name]) for name in names if name in self._items)
        return [
            event for event in events if event and id_text(session_id) in (None, event.session_id)
        ]

    def _keep(self, batch: Batch, key: str, item: bytes) -> EvidenceAcknowledgement:
        name = (batch.operation_id, batch.customer_account_id, key)
        if name not in self._items:
            self._items[name] = item
            return EvidenceAcknowledgement(key, accepted=True)
        if self._items[name] == item:
            return EvidenceAcknowledgement(key, duplicate=True)
        message = "other bytes are stored under that event key"
        return EvidenceAcknowledgement(
            key, error_code="IDEMPOTENCY_CONFLICT", error_message=message
        )


def _read_event(name: _Name, item: bytes) -> SentEvent | None:
    operation_id, customer, _ = name
    span = json.loads(item)["span"]
    replay = json.loads(span.get("attributes_json") or "{}").get(REPLAY_ATTRIBUTE)
    if not replay:
        return None
    return SentEvent(
        **{key: replay[key] for key in ("session_id", "event_id", "type", "schema", "sequence")},
        occurred_at=span["started_at"],
        trace_id=span["trace_id"],
        span_id=span["span_id"],
        operation_id=operation_id,
        customer_account_id=customer or None,
        payload=json.loads(span.get("output_preview") or "null"),
        span=span,
    )


class _OrderedSpool(MemorySpool):
    """Notes the order of recording, since batches overtake each other."""

    def __init__(self) -> None:
        super().__init__(DEFAULT_MAX_BYTES)
        self.names: dict[_Name, None] = {}

    def append(self, destination: str, row: SpoolRow) -> None:
        super().append(destination, row)
        self.names[row.operation_id, row.customer_account_id, row.event_key] = None


class InMemoryRecorder(Recorder):
    """A real recorder, which checks and encodes events as usual and keeps them for `events()`."""

    def __init__(self, *, content_capture: ContentCapture = "FULL", **options: Any) -> None:
        """Takes the options of `Recorder` but for its client and spool."""
        self._sent = InMemorySender()
        self._recorded = _OrderedSpool()
        super().__init__(
            self._sent, spool=self._recorded, content_capture=content_capture, **options
        )

    def events(self, session_id: str | int | None = None) -> list[SentEvent]:
        """Flushes, and gives the events of one session or of all, in the order of recording."""
        self.flush()
        return self._sent._events_named(list(self._recorded.names), session_id)
