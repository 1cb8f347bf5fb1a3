import contextlib
import inspect
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .._intake.ambient import Stay, current_block_of
from .._intake.blocks import UNCERTAIN_SESSION, Block
from .._intake.ids import random_hex
from .._intake.trace import Scope
from .._intake.write_queue import is_in_event_loop
from .._protocol.ai_events import (
    OMITTED_MARKER,
    AiEvent,
    Json,
    given,
    tool_called_event,
    tool_result_event,
)
from .._protocol.errors import NexusError, refuse_event
from .._protocol.span import ABSENT, MAX_BODY_BYTES
from .._protocol.to_json_value import to_json_value
from .._runtime.deferred import deferred, run_deferred
from .tool_calls import ToolCalls, ToolEntry, arguments_of

_ABANDONED = {"name": "Abandoned", "message": "the recorder closed before the tool ended"}

_call_id: ContextVar[str | None] = ContextVar("nexus_call_id", default=None)


def current_call_id() -> str | None:
    """The ID of the call that `session.tool` or `@capture_tool` is running here, if any."""
    return _call_id.get()


def plain_copy(value: object) -> Any:
    """Taken at once, since the caller may change the value. A fault is returned in its place."""
    try:
        return to_json_value(value)
    except NexusError as refusal:
        return refusal
    except Exception as fault:
        # Only its name is kept, since its message may quote the value.
        return refuse_event("payload_type", "/payload", f"raised {type(fault).__name__} when read")


class ToolRun:
    """The record of one run. A fault goes to the recorder's `on_error`, never to the caller.

    `asked` is the model's call for it, if the caller has found that. A tool that `is_doubted` may
    be another user's, and keeps no content.
    """

    def __init__(
        self,
        scope: Scope,
        name: str,
        arguments: object,
        call_id: str | None = None,
        asked: ToolEntry | None = None,
        is_doubted: bool = False,
    ) -> None:
        self._scope = scope
        self._name = name
        self._intake = scope.trace.intake
        self._is_doubted = is_doubted
        # A stream that was left a moment ago may hold the call for this tool.
        run_deferred()
        outer = current_block_of(scope.trace)
        self._entry = self._begin(plain_copy(arguments), call_id, asked, outer)
        self._block = outer and Block(outer.session, self._is_doubted)
        self._started_at = time.perf_counter()
        self._unfinished = self._intake.unfinished
        self._unfinished[self._abandon] = True

    def _begin(
        self, value: object, call_id: str | None, asked: ToolEntry | None, outer: Block | None
    ) -> ToolEntry:
        arguments = arguments_of(value)
        own = ToolEntry(call_id or random_hex(8), "running", self._name, arguments)
        own.recorded_at, own.has_random_id = time.perf_counter(), not call_id
        with self._scope.remembered(ToolCalls) as tools:
            waiting = [] if self._is_doubted else tools.open()
            alike = [each for each in waiting if each is asked or each.asks(self._name, arguments)]
            # Models reuse call IDs, so in a block that others' work has reached, an ID is no proof.
            pool = alike if outer and outer.has_turned_away else waiting
            named = [each for each in pool if each is asked or (call_id and each.id == call_id)]
            if joined := next(iter(named + alike), None):
                joined.state = "running"
                return joined
            self._is_doubted |= bool(outer and outer.is_over and outer.first)
            if not self._is_doubted:
                tools.replace(own)
        own_id = own.id
        self._record(lambda held: tool_called_event(own_id, self._name, held), value, {})
        if self._is_doubted:
            self._intake.on_error.once(UNCERTAIN_SESSION)
        return own

    def run(self, fn: Callable[[], Any]) -> Any:
        try:
            with self._running():
                self._wait()
                result = fn()
            if inspect.isawaitable(result):
                return self._awaiting(result)
            self._end("result", result)
            return result
        finally:
            self._wait()

    async def _awaiting(self, work: Awaitable[object]) -> object:
        try:
            with self._running():
                result = await work
        except Exception:
            await self._intake.queue.wait_async()
            raise
        self._end("result", result)
        await self._intake.queue.wait_async()
        return result

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        before, stay = _call_id.get(), self._block and Stay(self._block)
        _call_id.set(self._entry.id)
        try:
            yield
        except GeneratorExit:
            # The garbage collector is closing a coroutine, perhaps under one of our locks.
            deferred.append(lambda: self._end("error", GeneratorExit()))
            raise
        except BaseException as error:
            self._end("error", error)
            raise
        finally:
            _call_id.set(before)
            if stay:
                stay.leave()

    def _wait(self) -> None:
        queue = self._intake.queue
        (queue.wait_for_room if is_in_event_loop() else queue.wait)()

    def _abandon(self) -> None:
        self._end("error", _ABANDONED, "abandoned")

    def _end(self, kind: str, outcome: object, finish: str | None = None) -> None:
        if not self._unfinished.pop(self._abandon, False):
            return
        ai = given(
            duration_ms=round((time.perf_counter() - self._started_at) * 1000), finish=finish
        )
        entry = self._entry
        entry.state = "done"
        if self._block:
            self._block.has_ended = True

        def event_of(value: object) -> AiEvent:
            return tool_result_event(entry.id, self._name, **{kind: value})

        self._record(event_of, plain_copy(outcome), ai)

    def _record(self, event_of: Callable[[object], AiEvent], value: object, ai: Json) -> None:
        trace, agent = self._scope
        intake, at = self._intake, self._intake.clock.timestamp()

        def write(held: object) -> None:
            type, schema, payload = event_of(held)
            if self._is_doubted:
                trace.write_patiently(type, schema, "DISABLED", ABSENT, agent | ai, None, at)
                return
            if isinstance(held, NexusError) and MAX_BODY_BYTES[intake.capture.mode]:
                raise held
            capture, kept = intake.capture.apply(trace.session_id, type, schema, payload)
            trace.write_patiently(type, schema, capture, kept, agent | ai, None, at)

        def write_or_mark() -> None:
            try:
                write(value)
            except NexusError as refusal:
                if refusal.code != "REPLAY_EVENT_INVALID":
                    raise
                write({OMITTED_MARKER: {"reason": refusal.reason}})
                intake.on_error(refusal)

        def on_dropped(error: Exception) -> None:
            # A result is then recorded when it goes to the model.
            if ai:
                self._entry.state = "running"
            intake.on_error(error)

        size = 0
        with contextlib.suppress(TypeError, ValueError):
            size = len(json.dumps(value)) if intake.may_block else 0
        trace.write_soon(write_or_mark, size, on_dropped)
