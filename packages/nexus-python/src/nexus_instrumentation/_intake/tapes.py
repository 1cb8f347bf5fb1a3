"""What taps and tools know of a tape, which answers in their place during a test."""

import contextlib
import inspect
import threading
import weakref
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any, NamedTuple, Protocol

from .._runtime.steps import Watch
from .ambient import current_trace


class PlayedReply(NamedTuple):
    status: int
    headers: dict[str, str]
    # None if the connection breaks before any reply.
    chunks: list[bytes] | None
    # The words of the error, if it breaks.
    broke: str | None = None


class PlayedTool(NamedTuple):
    """Stands for a tool's run, and gives its outcome in the form that the function would."""

    outcome: Callable[[], Any]
    # What the function gave when it was recorded, if its own kind does not tell.
    returns: str | None

    def run(self, fn: Callable[[], Any]) -> Any:
        async def later() -> Any:
            return self.outcome()

        def generate() -> Iterator[Any]:
            yield self.outcome()

        async def generate_later() -> AsyncIterator[Any]:
            yield self.outcome()

        if inspect.iscoroutinefunction(fn) or self.returns == "awaitable":
            return later()
        if inspect.isasyncgenfunction(fn) or self.returns == "async_generator":
            return generate_later()
        is_generator = inspect.isgeneratorfunction(fn) or self.returns == "generator"
        return generate() if is_generator else self.outcome()

    def watching(self) -> contextlib.AbstractContextManager[Watch]:
        return contextlib.nullcontext(Watch(only_item=self.outcome))


class TapePlayer(Protocol):
    # Each is a `Session`. The second may be None.
    session: Any
    live_session: Any

    def answer(self, method: str, path: str, text: str) -> PlayedReply | None:
        """None for a request that is to go to the real model."""

    def tool(
        self, name: str, arguments: object, call_id: object, function: Any
    ) -> PlayedTool | None:
        """None for a tool that is to run."""


# Those whose `with` block is open. A thread that has lost its session must not reach the network.
open_tapes: list[TapePlayer] = []
# The threads that began in a tape's block and have outlived it, such as a timer's.
late_threads = weakref.WeakKeyDictionary[threading.Thread, TapePlayer]()


def tape_of(session: Any = None) -> TapePlayer | None:
    """This session's tape, or else the ambient one's, or else the latest that is open."""
    tape: TapePlayer | None = session and session._scope.trace.tape
    if not tape and (trace := current_trace()):
        tape = trace.tape
    return tape or next(iter(open_tapes[-1:]), None)


def tape_of_call(session: Any = None) -> TapePlayer | None:
    """`tape_of`, or else the tape that left this thread behind, unless a session records."""
    if (tape := tape_of(session)) or not late_threads:
        return tape
    trace = session._scope.trace if session else current_trace()
    return (
        None if trace and not trace.intake.is_off else late_threads.get(threading.current_thread())
    )
