import contextlib
import inspect
import json
import time
import weakref
from collections.abc import AsyncIterable, Awaitable, Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from .._intake.ambient import Stay, current_block_of
from .._intake.blocks import UNCERTAIN_SESSION, Block
from .._intake.ids import random_hex
from .._intake.trace import Scope
from .._intake.write_queue import is_in_event_loop
from .._protocol.ai_events import OMITTED_MARKER, Json, tool_step_event
from .._protocol.errors import NexusError
from .._protocol.payload import encode_payload
from .._protocol.span import ABSENT, MAX_BODY_BYTES, ContentCapture
from .._runtime.steps import Watch, in_steps
from .._runtime.threads import deferred, holding, run_deferred
from .outcomes import Ending, ending_of, is_mcp_failure, outcome_digests, plain_copy
from .tool_calls import Found, ToolCalls, ToolEntry, signature_of

_ABANDONED = {"name": "Abandoned", "message": "the recorder closed before the tool ended"}

_current: ContextVar["ToolRun | None"] = ContextVar("nexus_tool", default=None)


def current_call_id() -> str | None:
    """The ID of the call that `session.tool` or `@capture_tool` is running here, if any."""
    run = _current.get()
    return run.call_id if run else None


def unfinished_call(scope: Scope, call_id: object, name: object = None) -> Found | None:
    with scope.remembered(ToolCalls) as tools:
        return tools.with_id(ToolEntry(call_id, name, None, scope.run), lambda e: e.state != "done")


def parent_span(scope: Scope, call_id: str) -> str | None:
    """The span ID of the call with this ID that starts an agent, if one fits."""
    run = _current.get()
    if run and run.call_id == call_id and run.scope.trace.names == scope.trace.names:
        return run.span
    found = unfinished_call(scope, call_id)
    return found[1] if found else None


def _form_of(fn: object, result: object) -> str | None:
    """What a tape cannot tell from the function, such as a lambda, and must give in its place."""
    if inspect.isawaitable(result):
        return None if inspect.iscoroutinefunction(fn) else "awaitable"
    if inspect.isasyncgen(result):
        return "async_generator"
    return "generator" if inspect.isgenerator(result) else None


class ToolRun:
    """The record of one run. A fault goes to the recorder's `on_error`, never to the caller.

    `asked` are the model's calls that fit it best, if the caller has looked for those. A tool that
    `is_doubted` may be another user's, and keeps no content.
    """

    def __init__(
        self,
        scope: Scope,
        name: str,
        arguments: object,
        call_id: str | None = None,
        asked: Sequence[ToolEntry] = (),
        is_doubted: bool = False,
    ) -> None:
        self.scope = scope
        self._name = name
        self._intake = scope.trace.intake
        self._is_doubted = is_doubted
        self._ran_with: Json = {}
        self._returns: str | None = None
        # A stream that was left a moment ago may hold the call for this tool.
        run_deferred()
        outer = current_block_of(scope.trace)
        self._entry, self.span = self._begin(plain_copy(arguments), call_id, asked, outer)
        self.call_id: str = self._entry.id
        self._watch = Watch(self._inside)
        self._block = outer and Block(outer.session, self._is_doubted)
        self.wrapper: object = None
        # A text may be a framework's words for an error that nobody saw.
        self.may_hide_error = False
        self._started_at = time.perf_counter()
        self._unfinished = self._intake.unfinished
        self._unfinished[self._abandon] = True

    def _begin(
        self, value: object, call_id: str | None, asked: Sequence[ToolEntry], outer: Block | None
    ) -> Found:
        """Joins the model's call, or records one."""
        own = ToolEntry(call_id, self._name, signature_of(self._name, value), self.scope.run)
        with self.scope.remembered(ToolCalls) as tools:
            fitting = ((e, None if e.has_twin else e.span) for e in asked if e.state == "open")
            # Models reuse call IDs, so in a block that others' work has reached, an ID is no proof.
            found = next(fitting, None) or tools.to_run(own, bool(outer and outer.has_turned_away))
            if found and not self._is_doubted:
                found[0].state = "running"
                # A `redact` hook knows of arguments only in `tool.called`.
                is_kept = not (self._intake.capture.has_redact or isinstance(value, NexusError))
                if is_kept and found[0].signature != own.signature:
                    self._ran_with = {"ran_with": value}
                return found
            own.id, own.span, own.state = call_id or random_hex(8), random_hex(8), "running"
            own.recorded_at, own.has_random_id = time.perf_counter(), not call_id
            self._is_doubted |= bool(outer and outer.is_over and outer.first)
            if not self._is_doubted:
                tools.add(own)
        self._entry, self.call_id = own, own.id
        self._record("tool.called", value, {}, own.span)
        if self._is_doubted:
            self._intake.on_error.once(UNCERTAIN_SESSION)
        return own, own.span

    def nest(self, wrapper: object) -> None:
        """Gives the tool's block to an agent with its name, under its call."""
        self.wrapper = wrapper
        if block := self._block:
            # A name that no agent may have costs only the nesting.
            with self._inside(), contextlib.suppress(NexusError):
                block.session = block.session.agent(self._name, parent_call_id=self.call_id)

    def run(self, fn: Callable[[], Any]) -> Any:
        try:
            with self._ending_on_error(), self._inside():
                self._wait()
                result = fn()
            self._returns = _form_of(fn, result)
            return self._awaiting(result) if inspect.isawaitable(result) else self._returned(result)
        finally:
            self._wait()

    async def _awaiting(self, work: Awaitable[object]) -> object:
        try:
            with self._ending_on_error(), self._inside():
                result = await work
        except Exception:
            await self._intake.queue.wait_async()
            raise
        result = self._returned(result)
        await self._intake.queue.wait_async()
        return result

    def _returned(self, result: object) -> object:
        if (is_async := inspect.isasyncgen(result)) or inspect.isgenerator(result):
            steps = in_steps(lambda: result, is_async, lambda *_: self.watching())()
            # One that is dropped before its first step runs no code of ours.
            weakref.finalize(steps, self._leave)
            return steps
        # Any other stream cannot be watched without changing it.
        is_stream = isinstance(result, (Iterator, AsyncIterable))
        is_unknown = is_stream or (self.may_hide_error and isinstance(result, str))
        self._end("unknown" if is_unknown else "completed", result)
        return result

    @contextlib.contextmanager
    def watching(self) -> Iterator[Watch]:
        """Around all the steps of a generator, whose result is the last value that it gave."""
        try:
            with self._ending_on_error():
                yield self._watch
        except Exception:
            self._wait()
            raise
        self._end("completed", self._watch.last)
        self._wait()

    @contextlib.contextmanager
    def _inside(self) -> Iterator[None]:
        with (
            holding(_current, self),
            Stay(self._block) if self._block else contextlib.nullcontext(),
        ):
            yield

    @contextlib.contextmanager
    def _ending_on_error(self) -> Iterator[None]:
        try:
            yield
        except GeneratorExit:
            self._leave()
            raise
        except BaseException as error:
            self.fail(error)
            raise

    def fail(self, error: BaseException) -> None:
        ending = ending_of(error)
        self._end(ending, None if ending == "unknown" else error)

    def _leave(self) -> None:
        """Nobody knows how it would have ended. The collector may call this, under any lock."""
        if self._abandon in self._unfinished:
            left_at = time.perf_counter()
            deferred.append(lambda: self._end("unknown", self._watch.last, left_at))

    def _wait(self) -> None:
        queue = self._intake.queue
        (queue.wait_for_room if is_in_event_loop() else queue.wait)()

    def _abandon(self) -> None:
        self._end("abandoned", _ABANDONED)

    def _end(self, ending: Ending, outcome: object, at: float | None = None) -> None:
        """Only the first ending counts. A pause opens the call again, for the run that resumes."""
        if not self._unfinished.pop(self._abandon, False):
            return
        ai = {
            "answers": self.span,
            "outcome": ending if ending == "unknown" else None,
            "returns": self._returns,
            "duration_ms": round(((at or time.perf_counter()) - self._started_at) * 1000),
            "finish": ending if ending == "abandoned" else None,
        }
        # A task that the tool started keeps this object, which must not keep the value.
        plain, self._watch.last = plain_copy(outcome), None
        if self._block:
            self._block.has_ended = True
        if ending == "paused":
            self._entry.state, type = "open", "tool.paused"
        else:
            has_failed = ending in ("failed", "abandoned") or is_mcp_failure(plain)
            self._entry.finish(outcome_digests(outcome, plain, has_failed))
            type = "tool.failed" if has_failed else "tool.completed"
        self._record(type, plain, ai)

    def _record(self, type: str, value: object, more: Json, span: str | None = None) -> None:
        trace, ai = self.scope.trace, self.scope.agent | {"tool": self._name} | more
        if self._entry.agent:
            ai["agent"] = self._entry.agent
        intake, at = self._intake, self._intake.clock.timestamp()

        def write(held: object) -> None:
            _, schema, payload = tool_step_event(type, self.call_id, self._name, held)
            payload |= self._ran_with
            capture: ContentCapture = "DISABLED"
            text = None
            if not self._is_doubted:
                if isinstance(held, NexusError) and MAX_BODY_BYTES[intake.capture.mode]:
                    raise held
                capture, kept = intake.capture.apply(trace.session_id, type, schema, payload)
                text = None if kept is ABSENT else encode_payload(kept, MAX_BODY_BYTES[capture])
            trace.write_patiently((type, schema), capture, text, at, ai, span)

        def write_or_mark() -> None:
            try:
                write(value)
            except NexusError as refusal:
                if refusal.code != "REPLAY_EVENT_INVALID":
                    raise
                # So what the model is sent is recorded.
                self._entry.returned = ()
                write({OMITTED_MARKER: {"reason": refusal.reason}})
                intake.on_error(refusal)

        def on_dropped(error: Exception) -> None:
            # A result is then recorded when it goes to the model.
            if type != "tool.called":
                self._entry.state = "open"
            intake.on_error(error)

        size = 0
        with contextlib.suppress(TypeError, ValueError):
            size = len(json.dumps(value)) if intake.may_block else 0
        trace.write_soon(write_or_mark, size, on_dropped)


class SameRun:
    """A run as a second wrapper of its tool sees it, with an error that a framework may hide."""

    def __init__(self, outer: ToolRun) -> None:
        self._outer, self.fail = outer, outer.fail

    def run(self, fn: Callable[[], Any]) -> Any:
        with self.watching():
            result = fn()
        return self._awaiting(result) if inspect.isawaitable(result) else result

    async def _awaiting(self, work: Awaitable[object]) -> object:
        with self.watching():
            return await work

    @contextlib.contextmanager
    def watching(self) -> Iterator[Watch]:
        with self._outer._ending_on_error():
            yield Watch()
        self._outer.may_hide_error = False


def same_run(wrapper: object, name: str, block: Block) -> SameRun | None:
    """The run that another wrapper of this tool has just begun, if one has."""
    run = _current.get()
    if not run or run._block is not block or block.first or run._name != name:
        return None
    return SameRun(run) if run.wrapper not in (None, wrapper) else None
