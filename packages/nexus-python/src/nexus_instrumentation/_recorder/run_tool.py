import contextlib
import inspect
import time
from collections.abc import Awaitable, Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .._protocol.ai_events import (
    OMITTED_MARKER,
    AiEvent,
    Json,
    tool_called_event,
    tool_result_event,
)
from .._protocol.errors import NexusError, refuse_event
from .._protocol.limits import MAX_FULL_BODY_BYTES
from .._protocol.span import MAX_BODY_BYTES
from .._protocol.to_json_value import to_json_value
from .deferred import run_deferred
from .ids import random_hex
from .tool_calls import ToolEntry, arguments_text
from .trace import Scope

_call_id: ContextVar[str | None] = ContextVar("nexus_call_id", default=None)


def current_call_id() -> str | None:
    """The ID of the call that `session.tool` or `@capture_tool` is running here, if any."""
    return _call_id.get()


def _plain_copy(value: object) -> Any:
    """Taken at once, since the caller may change the value. A fault is returned in its place."""
    try:
        return to_json_value(value)
    except NexusError as refusal:
        return refusal
    except Exception as fault:
        # Only its name is kept, since its message may quote the value.
        return refuse_event("payload_type", "/payload", f"raised {type(fault).__name__} when read")


class _ToolRun:
    """The record of one run. A fault goes to the recorder's `on_error`, never to the caller."""

    def __init__(self, scope: Scope, name: str, arguments: object, call_id: str | None) -> None:
        self._scope = scope
        self._name = name
        # A stream that was left a moment ago may hold the call for this tool.
        run_deferred()
        self._entry = self._begin(_plain_copy(arguments), call_id)
        self._started_at = time.perf_counter()

    def _begin(self, arguments: object, call_id: str | None) -> ToolEntry:
        text = arguments_text(arguments)
        with self._scope.conversation() as conversation:
            waiting = conversation.tools.open()
            joined = next((each for each in waiting if call_id and each.id == call_id), None)
            joined = joined or next((each for each in waiting if each.asks(self._name, text)), None)
            if joined:
                joined.state = "running"
                return joined
            own = ToolEntry(call_id or random_hex(8), "running", self._name, text)
            own.recorded_at, own.has_random_id = time.perf_counter(), not call_id
            own_id = conversation.tools.replace(own).id
        self._record(lambda value: tool_called_event(own_id, self._name, value), arguments, {})
        return own

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        before = _call_id.get()
        _call_id.set(self._entry.id)
        try:
            yield
        except BaseException as error:
            self.end("error", error)
            raise
        finally:
            _call_id.set(before)

    async def awaiting(self, work: Awaitable[object]) -> object:
        with self.running():
            result = await work
        self.end("result", result)
        return result

    def end(self, kind: str, outcome: object) -> None:
        ai = {"duration_ms": round((time.perf_counter() - self._started_at) * 1000)}
        entry = self._entry
        entry.state = "done"

        def event_of(value: object) -> AiEvent:
            return tool_result_event(entry.id, self._name, **{kind: value})

        def undo() -> None:
            # The result is then recorded when it goes to the model.
            entry.state = "running"

        self._record(event_of, _plain_copy(outcome), ai, undo)

    def _record(
        self,
        event_of: Callable[[object], AiEvent],
        value: object,
        ai: Json,
        on_failure: Callable[[], None] = lambda: None,
    ) -> None:
        trace, agent = self._scope
        intake, at = trace.intake, trace.intake.clock.timestamp()

        def write(held: object) -> None:
            if isinstance(held, NexusError) and MAX_BODY_BYTES[intake.capture.mode]:
                raise held
            type, schema, payload = event_of(held)
            capture, kept = intake.capture.apply(trace.session_id, type, schema, payload)
            trace.write(type, schema, capture, kept, agent | ai, occurred_at=at)

        def write_or_mark() -> None:
            try:
                write(value)
            except NexusError as refusal:
                if refusal.code != "REPLAY_EVENT_INVALID":
                    raise
                write({OMITTED_MARKER: {"reason": refusal.reason}})
                intake.on_error(refusal)

        def guarded(step: Callable[[], None]) -> None:
            try:
                step()
            except Exception as error:
                on_failure()
                intake.count_refusal()
                intake.on_error(error)

        size = len(arguments_text(value) or "") if intake.may_block else 0
        guarded(
            lambda: trace.write_soon(lambda: guarded(write_or_mark), size or MAX_FULL_BODY_BYTES)
        )


def run_tool(
    scope: Scope, fn: Callable[[], Any], name: str, arguments: object, call_id: str | None
) -> Any:
    run = _ToolRun(scope, name, arguments, call_id)
    with run.running():
        result = fn()
    if inspect.isawaitable(result):
        return run.awaiting(result)
    run.end("result", result)
    return result
