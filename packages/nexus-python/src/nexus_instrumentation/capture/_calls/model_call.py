import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from ..._intake.blocks import UNCERTAIN_SESSION
from ..._intake.conversations import digest
from ..._protocol.ai_events import CHAT_SCHEMA, MODEL_COMPLETED, MODEL_REQUESTED, AiEvent, Json
from ..._runtime.threads import deferred, run_deferred
from ..._tools.tool_calls import ToolCalls
from .._parts.fields import CallBody, join_fields
from .._providers import finish_of, token_fields
from .._providers.events import chat_event, plain_text, with_details
from .._providers.provider import ModelApi, Summary
from .call_writer import CallWriter, Settings
from .claim import Claim
from .hand_off import handed_to
from .new_events import Answered, CallHistory, LastCall, Turns, gist
from .tool_events import Linked, ToolEvents


class Request(NamedTuple):
    # None for a plain call whose request is not JSON.
    body: CallBody | None
    model: object
    provider: str | None
    # None if the conversation in it could not be read.
    turns: Turns | None
    # What an error might quote, and must not, besides what the body had.
    secrets: Callable[[], list[str]]
    # Set for a plain call.
    path: str | None = None
    # The end of its path, if that names the model.
    endpoint: str | None = None


class Ending(NamedTuple):
    # What came of the reply, and whether that is all that the model had to say.
    reply: CallBody | None = None
    is_whole: bool = False
    is_abandoned: bool = False
    failure: Json | None = None
    # Whether it goes on at the provider, so that a retrieval may yet bring its result.
    is_pending: bool = False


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
        # The HTTP status of its reply, once that has begun.
        self.status: int | None = None
        self.is_over = self.is_pending = False
        self._intake = claim.scope.trace.intake
        self.queue = self._intake.queue
        self._writer = CallWriter(claim.scope, settings, api)
        # Taken by the first ending. A recorder that closes ends the call from another thread.
        self._ending = threading.Lock()
        self._unwritten = request
        self._model = request.model if request else None
        self._provider = request.provider if request else None
        self._path = request.path if request else None
        self._body_secrets = request.body.secrets if request and request.body else []
        self._other_secrets = request.secrets if request else list
        self._state = LastCall()
        # Set if a hand-off named the agent that makes the call.
        self._agent: str | None = None
        self._started = self._now() if request else None
        self._stopped: tuple[float, str] | None = None
        self._intake.unfinished[self.leave] = True
        if claim.is_taken is not None:
            self.begin()

    def begin(self) -> None:
        """Records the request and what is new in it, unless that is done."""
        request, self._unwritten = self._unwritten, None
        writer = self._writer
        linked: list[Linked] = []
        retries = None
        writer.keeps_content = self.claim.settle()
        if not writer.keeps_content:
            self.faults.tell_once(UNCERTAIN_SESSION)
        if not request or not self._started:
            return
        if request.turns and writer.keeps_content:
            with self.faults:
                with self.claim.scope.remembered(CallHistory) as history:
                    new, self._state = history.add_request(request.turns)
                self._agent = handed_to(self.claim.scope, new, self._state.instructions)
                if self._agent:
                    writer.ai["agent"] = self._agent
                linked, retries = [Linked(event, {}) for event in new.instructions], new.retries
                with self.claim.scope.remembered(ToolCalls) as tools:
                    tools.pass_by(self.claim.scope.run)
                    events = ToolEvents(tools, self.claim.scope.run, self._agent)
                    linked += events.of_request(new.history, new.events, new.calls)
        if request.path and writer.keeps_content:
            # It has no conversation, so its retry is known by its whole text.
            text = join_fields(request.body.fields if request.body else [])
            self._state = LastCall((digest(request.path + text),))
            with self.claim.scope.remembered(CallHistory) as history:
                retries = history.retried(self._state)
        self._write(linked, self._started[1])
        ai = {"retries": retries, "endpoint": request.endpoint, "path": request.path}
        writer.body(MODEL_REQUESTED, request.body, self._started[1], ai)

    def note_background(self, reply_id: object, is_pending: bool) -> None:
        """For the retrievals that may follow."""
        if self.claim.settle():
            with self.claim.scope.remembered(CallHistory) as history:
                history.note_background(reply_id, self if is_pending else None)

    def _go_on_elsewhere(self, reply: Json, is_cut_short: bool) -> None:
        """Keeps the call open past a close, since another process may retrieve its result."""
        (_, at), self._stopped = self._stopped or self._now(), None
        self.is_pending, self.so_far = True, _abandoned
        self._intake.unfinished.pop(self.leave, None)
        reply_id = self.api.summarize(reply).id
        self.note_background(reply_id, is_pending=True)
        self.claim.note_reply(None, reply_id)
        if is_cut_short and self._writer.keeps_content:
            self._state.unanswered = True
            if text := plain_text(self.api.map_reply(reply)):
                # The whole reply replaces it, by its ID.
                said = [chat_event("assistant", text)]
                (event,) = with_details("assistant", said, {"message_id": reply_id}, {})
                self._writer.event(_as_partial(event), at, {})

    def leave(self) -> None:
        """Ends the call with what has come. The garbage collector may call this, under any lock."""
        if self.is_over or self.is_pending or self._stopped:
            return
        self._stopped = self._now()

        def end() -> None:
            with self.faults:
                self.end(self.so_far())

        deferred.append(end)

    def end(self, ending: Ending) -> None:
        """Only the first ending counts."""
        run_deferred()
        if ending.is_pending and ending.reply:
            if not (self.is_over or self.is_pending):
                with self.faults:
                    self._go_on_elsewhere(ending.reply.value, not ending.is_whole)
        elif self._ending.acquire(blocking=False):
            self.is_over = True
            self.so_far = _abandoned
            self._intake.unfinished.pop(self.leave, None)
            self.begin()
            self._record_end(ending)

    def _record_end(self, ending: Ending) -> None:
        ended_at, at = self._stopped or self._now()
        reply, is_whole, is_abandoned, failure, _ = ending
        events, summary = [], Summary()
        self._state.unanswered = not is_whole
        with self.faults:
            if reply:
                summary = self.api.summarize(reply.value)
                events = self.api.map_reply(reply.value)
        with self.faults:
            if summary.is_pending is False and (summary.is_background or self.is_pending):
                self.note_background(summary.id, is_pending=False)
            self.claim.note_reply(events if is_whole else None, summary.id)
            self._record_reply(events, is_whole, at)

        # Why a plain call ended is not known.
        finish = None if self._path else finish_of(summary.finish, bool(self._state.open_calls))
        ai = {
            "path": self._path,
            "status": self._path and self.status,
            "provider": self._provider,
            "model": summary.model or self._model,
            "duration_ms": self._ms_until(ended_at),
            "first_token_ms": self._ms_until(self.first_output_at),
            "finish": None if failure else "abandoned" if is_abandoned else finish,
            **token_fields(summary.usage),
        }
        if failure:
            secrets = self._body_secrets + self._other_secrets() + (reply.secrets if reply else [])
            span = self._writer.failure(failure, secrets, self._model, at, ai)
            if self._writer.keeps_content and (self.claim.topic or self._path):
                with self.claim.scope.remembered(CallHistory) as history:
                    history.note_failure(self._state, span)
        else:
            self._writer.body(MODEL_COMPLETED, reply, at, ai)

    def _record_reply(self, events: list[AiEvent], is_whole: bool, at: str) -> None:
        for event in events if is_whole else ():
            if event.type == "tool.called":
                self._state.open_calls.add(event.payload["call_id"])
            elif event.is_tool_result:
                self._state.open_calls.discard(event.payload["call_id"])
        if not self._writer.keeps_content:
            return
        scope, state, topic = self.claim.scope, self._state, self.claim.topic
        if is_whole and topic:
            answered = Answered(state.length, topic.question, gist(events), state.open_calls)
            with scope.remembered(CallHistory) as history:
                history.answered.appendleft(answered)
        called_at = self._started[0] if self._started else math.inf
        events = events if is_whole else list(map(_as_partial, events))
        with scope.remembered(ToolCalls) as tools:
            linked = ToolEvents(tools, scope.run, self._agent).of_reply(events, called_at)
        self._write(linked, at)

    def _write(self, linked: list[Linked], at: str) -> None:
        for event, ai, span in linked:
            self._writer.event(event, at, ai, span)

    def _ms_until(self, moment: float | None) -> int | None:
        if moment is None or self._started is None:
            return None
        return round((moment - self._started[0]) * 1000)

    def _now(self) -> tuple[float, str]:
        return time.perf_counter(), self._intake.clock.timestamp()
