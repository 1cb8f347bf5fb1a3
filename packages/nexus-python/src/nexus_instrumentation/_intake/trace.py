import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from .._protocol.ai_events import CALL_BODIES, Json, add_ai_attribute
from .._protocol.derived_ids import derive_span_id, derive_trace_id
from .._protocol.errors import NexusError
from .._protocol.identifiers import check_operation_id, customer_of, id_text
from .._protocol.labels import SESSION_LABELED, About, GivenLabels, about_labels
from .._protocol.replay_event import check_trace_id, quote_identifier, replay_event_span
from .._protocol.span import ABSENT, ContentCapture, Span, add_attribute
from .._protocol.text import compact_json
from .._spool.spool import SpoolRow
from .conversations import Part
from .handle_labels import HandleLabels
from .ids import random_hex
from .intake import Intake

# As long as a spool waits for its lock. Only a signal handler, which the queue waits for in turn,
# waits in vain.
_QUEUE_WAIT_S = 10
# A spool of the application's own may report a lock at once, and must not be asked in a tight loop.
_RETRY_PAUSE_S = 0.05


class RecordedEvent(NamedTuple):
    """The names of an event that is in the spool. Its span ID is its event key."""

    operation_id: str
    session_id: str
    event_id: str
    trace_id: str
    span_id: str
    sequence: int
    occurred_at: str


class Trace:
    """Numbers, builds and stores the events of one trace. A session and its agents share one."""

    def __init__(
        self,
        intake: Intake,
        session_id: str | int,
        customer_account_id: str | int | None = None,
        operation_id: str | None = None,
        trace_id: str | None = None,
        labels: GivenLabels | None = None,
    ) -> None:
        session_id = id_text(session_id)
        quote_identifier(session_id, "/session_id")
        self.customer = customer_of(customer_account_id)
        if operation_id is not None:
            check_operation_id(operation_id)
            trace_id = derive_trace_id(operation_id, session_id) if trace_id is None else trace_id
        if trace_id is not None:
            check_trace_id(trace_id)
        self.intake = intake
        self.session_id = session_id
        self.names = (session_id, self.customer)
        self._labels = HandleLabels(intake, self.names, labels)
        self.operation_id = operation_id or intake.default_operation(self.customer)
        # It takes the place of a session whose ID was refused, and so no header may name it.
        self.is_stand_in = False
        self._has_fixed_id = trace_id is not None
        self._id = trace_id or random_hex(16)
        self._generation = intake.generation
        self._sequence = 0
        # The `TapePlayer` of a tape's session.
        self.tape: Any = None
        self._queued: Future[None] | None = None

    def current_id(self) -> str:
        # Two processes cannot count one sequence, so a child's events are a trace of their own.
        if self._generation != self.intake.generation and not self._has_fixed_id:
            self._generation = self.intake.generation
            self._id, self._sequence = random_hex(16), 0
        return self._id

    def write(
        self,
        type: str,
        schema: str,
        capture: ContentCapture,
        payload: object = ABSENT,
        ai: Json | None = None,
        text: str | None = None,
        about: About | None = None,
        /,
        *,
        output_digest: str | None = None,
        event_id: str | None = None,
        occurred_at: str | None = None,
        span_id: str | None = None,
        sequence: int | None = None,
    ) -> RecordedEvent:
        """The body is `payload`, or `text`, which is JSON that has been checked already."""
        intake = self.intake
        event_id, span_id = self._name_event(event_id, span_id)
        is_now = occurred_at is None
        with intake.lock.turn, intake.lock.once():
            trace_id = self.current_id()
            sequence = self._sequence + 1 if sequence is None else sequence
            occurred_at = intake.clock.timestamp() if occurred_at is None else occurred_at
            span = replay_event_span(
                session_id=self.session_id,
                event_id=event_id,
                type=type,
                schema=schema,
                trace_id=trace_id,
                span_id=span_id,
                sequence=sequence,
                occurred_at=occurred_at,
                content_capture=capture,
                payload=payload,
                output_digest=output_digest,
            )
            if text is not None:
                span["output_preview"] = text
            if type == "tool.failed":
                intake.secrets.add_passed_on(self.session_id, span.get("output_preview", ""))
            # The bodies of calls are masked earlier, before their digests are taken.
            is_exposed = self.session_id in intake.secrets and (type, schema) not in CALL_BODIES
            if is_exposed and (body := span.get("output_preview")):
                span["output_preview"] = intake.secrets.mask(self.session_id, body)
            if ai:
                add_ai_attribute(span, ai)
            names = (self.operation_id, self.session_id, event_id, trace_id, span_id)
            recorded = RecordedEvent(*names, sequence, occurred_at)
            if labels := self._labels.due(about):
                self._label_before(recorded, about_labels(labels))
            self._labels.done(about)
            self._store(span, about, is_now)
            # Only now: a gap would tell the reader that an event went missing on the way.
            self._sequence = max(self._sequence, sequence)
        return recorded

    def _store(self, span: Span, about: About | None, is_latest: bool = True) -> None:
        if about:
            add_attribute(span, about.attribute, about.value)
        item = compact_json({"event_key": span["span_id"], "span": span}).encode()
        self.intake.store(SpoolRow(self.operation_id, self.customer, span["span_id"], item))
        if about:
            self._labels.remember(about.labels, is_latest)

    def _label_before(self, event: RecordedEvent, about: About) -> None:
        """The handle's labels share the time and the sequence of the event that they precede.

        So they change no other event, and work that runs twice is stored once.
        """
        seed = f"{event.event_id}\n{compact_json(about.value)}"
        event_id = f"labels-{derive_span_id(self.operation_id, self.session_id, seed)}"
        span = replay_event_span(
            session_id=self.session_id,
            event_id=event_id,
            type=SESSION_LABELED[0],
            schema=SESSION_LABELED[1],
            trace_id=event.trace_id,
            span_id=derive_span_id(self.operation_id, self.session_id, event_id),
            sequence=event.sequence,
            occurred_at=event.occurred_at,
            content_capture=self.intake.capture.mode,
        )
        self._store(span, about)

    def write_patiently(
        self,
        kind: tuple[str, str],
        capture: ContentCapture,
        text: str | None,
        at: str,
        ai: Json,
        span: str | None = None,
    ) -> str:
        """For an event that nobody can record again: it outwaits another process's lock.

        It gives the event's span ID.
        """
        while True:
            try:
                event = self.write(*kind, capture, ABSENT, ai, text, occurred_at=at, span_id=span)
            except NexusError as error:
                if not (error.retryable and self.intake.may_block):
                    raise
                time.sleep(_RETRY_PAUSE_S)
            else:
                self.intake.queue.progress_at = time.monotonic()
                return event.span_id

    def write_soon(
        self, step: Callable[[], None], size: int, on_dropped: Callable[[Exception], None]
    ) -> None:
        """Has a step write one event of about `size` bytes, without waiting or raising."""

        def drop(error: Exception) -> None:
            self.intake.count_refusal(is_dropped=True)
            on_dropped(error)

        def write() -> None:
            try:
                step()
            except Exception as error:
                drop(error)

        if not self.intake.may_block:
            write()
        elif self.intake.queue.is_stuck:
            drop(NexusError("SPOOL_UNAVAILABLE", "an event was dropped, as the spool is stuck"))
        else:
            self._queued = self.intake.queue.add(write, size)

    def catch_up(self) -> None:
        """Waits for `write_soon`, so that an event that comes later is not numbered earlier."""
        if self._queued and not self._queued.done():
            self.intake.queue.wait_until(time.monotonic() + _QUEUE_WAIT_S)

    def _name_event(self, event_id: str | None, span_id: str | None) -> tuple[str, str]:
        if event_id is None:
            event_id, made = str(uuid.uuid4()), random_hex(8)
        else:
            quote_identifier(event_id, "/event_id")
            made = derive_span_id(self.operation_id, self.session_id, event_id)
        return event_id, made if span_id is None else span_id


class Scope(NamedTuple):
    """What a session handle stands for: a trace, and perhaps one agent in it."""

    trace: Trace
    # What every event of an agent's handle carries in `nexus.ai`.
    agent: Json

    @property
    def run(self) -> str | None:
        return self.agent.get("run")

    def remembered(self, kind: type[Part]) -> AbstractContextManager[Part]:
        """Lends one part of what the recorder remembers of this conversation."""
        key = (*self.trace.names, self.agent.get("agent", ""))
        return self.trace.intake.conversations.use(key, kind)
