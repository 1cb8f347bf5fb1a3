import math
import time
from collections.abc import Callable
from typing import NamedTuple

import httpx2

from ..._protocol.ai_events import (
    CHAT_SCHEMA,
    MODEL_COMPLETED,
    MODEL_REQUESTED,
    AiEvent,
    Json,
    given,
    model_failed_event,
)
from ..._protocol.identifiers import is_short_string
from ..._recorder.deferred import deferred, run_deferred
from ..._recorder.ids import random_hex
from ..._recorder.trace import Scope
from .._apis.model_apis import ModelApi
from .._parts.call_body import CallBody
from .._parts.fields import length_of
from .ai_attribute import finish_of, token_fields
from .call_memory import calls_of
from .call_writer import CallWriter
from .failure import as_given, fit_to_record, request_secrets
from .faults import Faults
from .new_events import LastCall, Place, new_events
from .tool_events import unrecorded_of_reply, unrecorded_of_request


class Ending(NamedTuple):
    # What came of the reply, and whether that is all that the model had to say.
    reply: CallBody | None = None
    is_whole: bool = False
    is_abandoned: bool = False
    failure: Json | None = None


def _as_partial(event: AiEvent) -> AiEvent:
    type, schema, payload = event
    marked = payload | {"extra": payload.get("extra", {}) | {"incomplete": True}}
    return AiEvent("message.delta" if schema == CHAT_SCHEMA else type, schema, marked)


class ModelCall:
    """The record of one call to a model. No method raises, or waits long for the spool.

    What is new is decided at once, since a tool that runs next must know. The writing may follow.
    """

    def __init__(self, scope: Scope, api: ModelApi, faults: Faults, keeps_bodies: bool) -> None:
        self.scope = scope
        self.api = api
        self.faults = faults
        # Strings that must not show in an error's message.
        self.secrets: list[str] = []
        self.http_request: httpx2.Request | None = None
        # None for a call that another process began.
        self.started_at: float | None = None
        self.first_output_at: float | None = None
        # Whether the request asked for a stream.
        self.streams = False
        self.is_over = False
        # None if only the conversation is recorded.
        self._id = random_hex(8) if keeps_bodies else None
        self._model: object = None
        self._state = LastCall((), Place())
        self._stopped: tuple[float, str] | None = None

    def start(self, request: CallBody, model: object = None) -> None:
        # A stream that was left a moment ago ended before this call began.
        run_deferred()
        self._model = model or request.value.get("model")
        self.streams = request.value.get("stream") is True
        self.secrets += request.secrets
        events = []
        with self.faults, self.scope.conversation() as conversation:
            memory = calls_of(conversation)
            added, self._state = new_events(self.api.read_prompt(request.value), memory.last)
            memory.last = self._state
            events = unrecorded_of_request(conversation.tools, added)
        self._write_request(events, request)

    def keep_bodies(self, request: CallBody) -> None:
        """Makes a call that has started a whole one, if it is not."""
        if not self._id:
            self._id = random_hex(8)
            self._write_request([], request)

    def _write_request(self, events: list[AiEvent], request: CallBody) -> None:
        writer = CallWriter(self.scope, self.faults, self._id, self._timestamp())
        fields = request.fields if self._id else None

        def write() -> None:
            for event in events:
                writer.event(event)
            if fields is not None:
                writer.body(MODEL_REQUESTED, self.api.name, fields)

        writer.soon(write, length_of(request.fields))
        self.started_at = time.perf_counter()

    def end_later(self, ending: Callable[[], Ending]) -> None:
        """For code that the garbage collector may run, while its thread holds any lock."""
        if self.is_over or self._stopped:
            return
        self._stopped = (time.perf_counter(), self._timestamp())

        def end() -> None:
            with self.faults:
                self.end(ending())

        deferred.append(end)

    def end(self, ending: Ending) -> None:
        """Only the first ending counts."""
        if deferred:
            run_deferred()
        if self.is_over:
            return
        self.is_over = True
        ended_at, at = self._stopped or (time.perf_counter(), self._timestamp())
        self._state.unanswered = not ending.is_whole
        events = []
        with self.faults:
            events = self._reply_events(ending)
        ai = self._summary(ending, ended_at) if self._id else None
        writer = CallWriter(self.scope, self.faults, self._id, at)
        fields = ending.reply.fields if ending.reply else None
        secrets = self.secrets + request_secrets(self.http_request) if ending.failure else []
        # Work that waits for the spool must not hold the request's body.
        self.http_request = None

        def write() -> None:
            for event in events:
                writer.event(event)
            if ending.failure:
                failure = ending.failure if self._id else as_given(ending.failure, ending.reply)
                error = fit_to_record(failure, secrets)
                writer.event(model_failed_event(error, self._model), ai)
            elif self._id:
                writer.body(MODEL_COMPLETED, self.api.name, fields, ai)

        writer.soon(write, length_of(fields or []))

    def _reply_events(self, ending: Ending) -> list[AiEvent]:
        events = self.api.map_reply(ending.reply.value) if ending.reply else []
        if not ending.is_whole:
            events = list(map(_as_partial, events))
        for event in events if ending.is_whole else ():
            if event.type == "tool.called":
                self._state.open_calls.add(event.payload["call_id"])
            elif event.is_tool_result:
                self._state.open_calls.discard(event.payload["call_id"])
        with self.scope.conversation() as conversation:
            return unrecorded_of_reply(conversation.tools, events, self.started_at or math.inf)

    def _summary(self, ending: Ending, ended_at: float) -> Json:
        reply = ending.reply.value if ending.reply else {}
        model = reply.get("model") or self._model
        finish = finish_of(self.api.finish_word(reply), bool(self._state.open_calls))
        return given(
            model=model if is_short_string(model) else None,
            duration_ms=self._ms_until(ended_at),
            first_token_ms=self._ms_until(self.first_output_at),
            finish=None if ending.failure else "abandoned" if ending.is_abandoned else finish,
            **token_fields(reply.get("usage")),
        )

    def _ms_until(self, moment: float | None) -> int | None:
        if moment is None or self.started_at is None:
            return None
        return round((moment - self.started_at) * 1000)

    def _timestamp(self) -> str:
        return self.scope.trace.intake.clock.timestamp()
