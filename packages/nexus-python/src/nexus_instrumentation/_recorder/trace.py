import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import NamedTuple

from .._protocol.ai_events import Json, add_ai_attribute
from .._protocol.compact_json import compact_json
from .._protocol.derived_ids import derive_span_id, derive_trace_id
from .._protocol.identifiers import check_customer, check_operation_id
from .._protocol.replay_event import check_trace_id, quote_identifier, replay_event_span
from .._protocol.span import ABSENT, ContentCapture
from .conversations import Conversation
from .ids import random_hex
from .intake import Intake
from .spool import SpoolRow
from .types import RecordedEvent

# As long as a spool waits for its lock. Only a signal handler, which the queue waits for in turn,
# waits in vain.
_QUEUE_WAIT_S = 10


class Trace:
    """Numbers, builds and stores the events of one trace. A session and its agents share one."""

    def __init__(
        self,
        intake: Intake,
        session_id: str,
        customer_account_id: str | None = None,
        operation_id: str | None = None,
        trace_id: str | None = None,
    ) -> None:
        quote_identifier(session_id, "/session_id")
        check_customer(customer_account_id)
        if operation_id is not None:
            check_operation_id(operation_id)
            trace_id = derive_trace_id(operation_id, session_id) if trace_id is None else trace_id
        if trace_id is not None:
            check_trace_id(trace_id)
        self.intake = intake
        self.session_id = session_id
        self.customer = customer_account_id or ""
        self.operation_id = operation_id or intake.default_operation(self.customer)
        self._has_fixed_id = trace_id is not None
        self._id = trace_id or random_hex(16)
        self._generation = intake.generation
        self._sequence = 0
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
            if ai:
                add_ai_attribute(span, ai)
            item = compact_json({"event_key": span_id, "span": span}).encode()
            intake.store(SpoolRow(self.operation_id, self.customer, span_id, item))
            # Only now: a gap would tell the reader that an event went missing on the way.
            self._sequence = max(self._sequence, sequence)
        return RecordedEvent(
            self.operation_id, self.session_id, event_id, trace_id, span_id, sequence, occurred_at
        )

    def write_soon(self, step: Callable[[], None], size: int) -> None:
        """Runs a step that writes, without waiting for a spool that is locked."""
        if self.intake.may_block:
            self._queued = self.intake.backlog.add(step, size)
        else:
            step()

    def catch_up(self) -> None:
        """Waits for `write_soon`, so that an event that comes later is not numbered earlier."""
        if self._queued and not self._queued.done():
            self.intake.thread.wait(time.monotonic() + _QUEUE_WAIT_S)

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

    def conversation(self) -> AbstractContextManager[Conversation]:
        key = (self.trace.session_id, self.trace.customer, self.agent.get("agent", ""))
        return self.trace.intake.conversations.use(key)
