from typing import TYPE_CHECKING, TypedDict

from .._protocol.compact_json import json_pieces
from .._protocol.derived_ids import derive_span_id, derive_trace_id
from .._protocol.errors import NexusError
from .._protocol.identifiers import check_customer, check_operation_id
from .._protocol.replay_event import check_trace_id, quote_identifier, replay_event_span
from .._protocol.span import ABSENT
from .deferred import deferred, run_deferred
from .ids import random_event_ids, random_hex
from .intake import Intake
from .spool import SpoolRow
from .types import RecordedEvent

if TYPE_CHECKING:
    from typing_extensions import Unpack

CHAT = "ai.chat.v1"
TOOL = "ai.tool.v1"


class EventOptions(TypedDict, total=False):
    """What `Session.record` makes for you unless you give it."""

    event_id: str | None
    occurred_at: str | None
    span_id: str | None
    sequence: int | None


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _chat(
    role: str, content: object, message_id: str | None, model: str | None, usage: object
) -> dict[str, object]:
    payload = {"role": role, "content": content}
    if message_id is None and model is None and usage is None:
        return payload
    return payload | _given(message_id=message_id, model=model, usage=usage)


class Session:
    """One trace of a session. When a method returns, its event is frozen and in the spool.

    No method waits for the network, so coroutines call them as they are. Threads may share one.
    """

    def __init__(
        self,
        intake: Intake,
        session_id: str,
        customer_account_id: str | None,
        operation_id: str | None,
        trace_id: str | None,
    ) -> None:
        quote_identifier(session_id, "/session_id")
        check_customer(customer_account_id)
        if operation_id is not None:
            check_operation_id(operation_id)
            trace_id = derive_trace_id(operation_id, session_id) if trace_id is None else trace_id
        if trace_id is not None:
            check_trace_id(trace_id)
        self.session_id = session_id
        self.operation_id = operation_id or intake.default_operation(customer_account_id or "")
        self._customer = customer_account_id or ""
        self._intake = intake
        self._fixed_trace_id = trace_id
        self._trace_id = trace_id or random_hex(16)
        self._generation = intake.generation
        self._sequence = 0

    def message(
        self,
        *,
        role: str,
        content: object = None,
        message_id: str | None = None,
        model: str | None = None,
        usage: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        payload = _chat(role, content, message_id, model, usage)
        return self.record(type="message.completed", schema=CHAT, payload=payload, **options)

    def delta(
        self,
        *,
        role: str,
        content: object = None,
        message_id: str | None = None,
        model: str | None = None,
        usage: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """A piece of a streamed message. Give the pieces and the whole the same `message_id`."""
        payload = _chat(role, content, message_id, model, usage)
        return self.record(type="message.delta", schema=CHAT, payload=payload, **options)

    def model_failed(
        self, *, error: object, model: str | None = None, **options: "Unpack[EventOptions]"
    ) -> RecordedEvent:
        payload = {"error": error, **_given(model=model)}
        return self.record(type="model.failed", schema=CHAT, payload=payload, **options)

    def tool_call(
        self,
        *,
        call_id: str,
        name: str,
        arguments: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        payload = {"call_id": call_id, "name": name, "arguments": arguments}
        return self.record(type="tool.called", schema=TOOL, payload=payload, **options)

    def tool_result(
        self,
        *,
        call_id: str,
        name: str | None = None,
        result: object = ABSENT,
        error: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """`tool.completed`, or with an `error`, `tool.failed`."""
        payload = {"call_id": call_id, **_given(name=name)}
        if result is not ABSENT or error is None:
            payload["result"] = None if result is ABSENT else result
        payload.update(_given(error=error))
        type = "tool.completed" if error is None else "tool.failed"
        return self.record(type=type, schema=TOOL, payload=payload, **options)

    def record(
        self,
        *,
        type: str,
        schema: str,
        payload: object = ABSENT,
        output_digest: str | None = None,
        event_id: str | None = None,
        occurred_at: str | None = None,
        span_id: str | None = None,
        sequence: int | None = None,
    ) -> RecordedEvent:
        """An event of your own type and schema.

        Raises NexusError for a refused event, a full or broken spool, or a closed recorder.
        """
        if deferred:
            run_deferred()
        intake = self._intake
        try:
            capture, payload = intake.capture.apply(self.session_id, type, schema, payload)
            event_id, span_id = self._name_event(event_id, span_id)
            with intake.lock.held():
                self._follow_fork()
                sequence = self._sequence + 1 if sequence is None else sequence
                occurred_at = intake.clock.timestamp() if occurred_at is None else occurred_at
                trace_id = self._trace_id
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
                item = "".join(json_pieces({"event_key": span_id, "span": span}, 0)).encode()
                intake.store(SpoolRow(self.operation_id, self._customer, span_id, item))
                # Only now: a gap would tell the reader that an event went missing on the way.
                self._sequence = max(self._sequence, sequence)
        except NexusError:
            intake.count_refusal()
            raise
        return RecordedEvent(
            self.operation_id, self.session_id, event_id, trace_id, span_id, sequence, occurred_at
        )

    def _name_event(self, event_id: str | None, span_id: str | None) -> tuple[str, str]:
        if event_id is None:
            event_id, made = random_event_ids()
        else:
            quote_identifier(event_id, "/event_id")
            made = derive_span_id(self.operation_id, self.session_id, event_id)
        return event_id, made if span_id is None else span_id

    def _follow_fork(self) -> None:
        # Two processes cannot count one sequence, so a child's events are a trace of their own.
        if self._generation != self._intake.generation and self._fixed_trace_id is None:
            self._generation = self._intake.generation
            self._trace_id, self._sequence = random_hex(16), 0
