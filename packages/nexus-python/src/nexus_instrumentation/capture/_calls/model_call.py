import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from ..._intake.blocks import UNCERTAIN_SESSION
from ..._protocol.ai_events import (
    CHAT_SCHEMA,
    MODEL_COMPLETED,
    MODEL_REQUESTED,
    AiEvent,
    Json,
    given,
)
from ..._protocol.identifiers import is_short_string
from ..._runtime.deferred import deferred, run_deferred
from ..._tools.tool_calls import ToolCalls
from .._parts.fields import CallBody
from .._providers import finish_of, token_fields
from .._providers.provider import ModelApi, Summary
from .call_writer import CallWriter, Settings
from .claim import Claim
from .new_events import CallHistory, LastCall, Turns


class Request(NamedTuple):
    body: CallBody
    model: object
    # None if the conversation in it could not be read.
    turns: Turns | None
    # What an error might quote, and must not, besides what the body had.
    secrets: Callable[[], list[str]]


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


def _abandoned() -> Ending:
    return Ending(is_abandoned=True)


class ModelCall:
    """The record of one call to a model. No method raises, or waits for the spool.

    What is new is decided at once, since a tool that runs next must know. The writing may follow.
    A call that another process began has no request, and no times.
    """

    def __init__(
        self, claim: Claim, api: ModelApi, settings: Settings, request: Request | None = None
    ) -> None:
        self.claim = claim
        self.api = api
        self.faults = settings.faults
        # Gives the ending if the caller leaves. The reader of the reply replaces it.
        self.so_far: Callable[[], Ending] = _abandoned
        self.first_output_at: float | None = None
        self.is_over = False
        self._intake = claim.scope.trace.intake
        self.queue = self._intake.queue
        self._writer = CallWriter(claim.scope, settings, api.name)
        # Taken by the first ending. A recorder that closes ends the call from another thread.
        self._ending = threading.Lock()
        self._unwritten = request
        self._model = request.model if request else None
        self._body_secrets = request.body.secrets if request else []
        self._other_secrets = request.secrets if request else list
        self._state = LastCall()
        self._started = self._now() if request else None
        self._stopped: tuple[float, str] | None = None
        self._intake.unfinished[self.leave] = True
        if claim.is_taken is not None:
            self.begin()

    def begin(self) -> None:
        """Records the request and what is new in it, unless that is done."""
        request, self._unwritten = self._unwritten, None
        writer = self._writer
        events: list[AiEvent] = []
        writer.keeps_content = self.claim.settle()
        if not writer.keeps_content:
            self.faults.tell_once(UNCERTAIN_SESSION)
        if not request or not self._started:
            return
        if request.turns and writer.keeps_content:
            with self.faults, self.claim.scope.remembered(CallHistory) as history:
                events, self._state = history.add_request(request.turns)
            with self.faults, self.claim.scope.remembered(ToolCalls) as tools:
                events = tools.note_request(events)
        for event in events:
            writer.event(event, self._started[1])
        writer.body(MODEL_REQUESTED, request.body, self._started[1])

    def go_on_elsewhere(self, reply_id: object) -> None:
        """Keeps the call open past a close, since another process may retrieve its result."""
        self._intake.unfinished.pop(self.leave, None)
        self.so_far = _abandoned
        self.claim.note_reply(None, reply_id)

    def leave(self) -> None:
        """Ends the call with what has come. The garbage collector may call this, under any lock."""
        if self.is_over or self._stopped:
            return
        self._stopped = self._now()

        def end() -> None:
            with self.faults:
                self.end(self.so_far())

        deferred.append(end)

    def end(self, ending: Ending) -> None:
        """Only the first ending counts."""
        if deferred:
            run_deferred()
        if self._ending.acquire(blocking=False):
            self.is_over = True
            self.so_far = _abandoned
            self._intake.unfinished.pop(self.leave, None)
            self.begin()
            self._record_end(ending)

    def _record_end(self, ending: Ending) -> None:
        ended_at, at = self._stopped or self._now()
        reply, is_whole, is_abandoned, failure = ending
        events, summary = [], Summary()
        self._state.unanswered = not is_whole
        with self.faults:
            if reply:
                summary = self.api.summarize(reply.value)
                events = self.api.map_reply(reply.value)
        with self.faults:
            self.claim.note_reply(events if is_whole else None, summary.id)
            self._record_reply(events, is_whole, at)

        model = summary.model or self._model
        finish = finish_of(summary.finish, bool(self._state.open_calls))
        ai = given(
            model=model if is_short_string(model) else None,
            duration_ms=self._ms_until(ended_at),
            first_token_ms=self._ms_until(self.first_output_at),
            finish=None if failure else "abandoned" if is_abandoned else finish,
            **token_fields(summary.usage),
        )
        if failure:
            secrets = self._body_secrets + self._other_secrets() + (reply.secrets if reply else [])
            self._writer.failure(failure, secrets, self._model, at, ai)
        else:
            self._writer.body(MODEL_COMPLETED, reply, at, ai)

    def _record_reply(self, events: list[AiEvent], is_whole: bool, at: str) -> None:
        for event in events if is_whole else ():
            if event.type == "tool.called":
                self._state.open_calls.add(event.payload["call_id"])
            elif event.is_tool_result:
                self._state.open_calls.discard(event.payload["call_id"])
        if self._writer.keeps_content:
            with self.claim.scope.remembered(ToolCalls) as tools:
                events = tools.note_reply(events, self._started[0] if self._started else math.inf)
            for event in events:
                self._writer.event(event if is_whole else _as_partial(event), at)

    def _ms_until(self, moment: float | None) -> int | None:
        if moment is None or self._started is None:
            return None
        return round((moment - self._started[0]) * 1000)

    def _now(self) -> tuple[float, str]:
        return time.perf_counter(), self._intake.clock.timestamp()
