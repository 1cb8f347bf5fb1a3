import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from .._intake.ambient import Stay, current_block, current_block_of, generator_around
from .._intake.blocks import Block
from .._intake.tapes import tape_of
from .._protocol.errors import invalid_config
from .._runtime.steps import Watch, wrap_in_kind
from .session import Session

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=Session | None)


@contextlib.contextmanager
def _new_block(session: Session | None, bound: Block | None = None) -> Iterator[Block]:
    """`bound` is the block in which `bind_session` was called, if that is what runs."""
    if (tape := tape_of(session)) and not (session and session._scope.trace.tape):
        # An application under test opens its own session, and must not leave the tape's by that.
        session = tape.session
    outer = bound or (session and current_block_of(session._scope.trace))
    block = Block(session, is_doubted=bool(outer and outer.is_doubted))
    trace = (
        session._scope.trace if session and (not outer or outer.has_ended) and not bound else None
    )
    if trace:
        trace.intake.blocks.add(trace.names, block)
    try:
        yield block
    finally:
        block.has_ended = True
        if trace:
            trace.intake.blocks.remove(trace.names, block)
    if trace and trace.intake.on_block_end:
        trace.intake.on_block_end()


def _in_blocks(function: F, session: Session | None, bound: Block | None = None) -> F:
    """Each call of the result is one block. A generator's lasts until its last step."""

    def call(*args: Any, **kwargs: Any) -> Any:
        with _new_block(session, bound) as block, Stay(block):
            result = function(*args, **kwargs)
        # As from a lambda around an async function, whose work has yet to begin.
        return _in_blocks(_await, session, bound)(result) if inspect.iscoroutine(result) else result

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        with _new_block(session, bound) as block, Stay(block):
            return await function(*args, **kwargs)

    @contextlib.contextmanager
    def watch(*arguments: object) -> Iterator[Watch]:
        with _new_block(session, bound) as block:
            yield Watch(functools.partial(Stay, block))

    wrapper: F = wrap_in_kind(function, call, call_async, watch)
    return wrapper


async def _await(work: Any) -> Any:
    return await work


class SessionUse(Generic[S]):
    """What `use_session` gives: a context manager, and a decorator."""

    def __init__(self, session: S) -> None:
        self._session = session
        self._exits: contextlib.ExitStack | None = None

    def __enter__(self) -> S:
        if self._exits:
            raise RuntimeError("call use_session again for each with statement")
        self._exits = contextlib.ExitStack()
        block = self._exits.enter_context(_new_block(self._session))
        self._exits.enter_context(Stay(block, generator_around(inspect.currentframe())))
        return self._session

    def __exit__(self, *error: object) -> None:
        exits, self._exits = self._exits, None
        if exits:
            exits.close()

    def __call__(self, function: F) -> F:
        """Gives a function that runs in the session, in whichever thread or task calls it."""
        return _in_blocks(function, self._session)


def use_session(session: S) -> SessionUse[S]:
    """Makes a session the current one, for `capture_http_client` and `@capture_tool`.

    In a `with` statement, it holds for the block and for the tasks that the block starts. As a
    decorator, it holds whenever the function runs: use that for a generator that starts tasks.
    With None, there is no current session.
    """
    if session is not None and not isinstance(session, Session):
        raise invalid_config("session", "must be from recorder.session(), or None")
    return SessionUse(session)


def bind_session(function: F) -> F:
    """Fixes the session that is current now to a function, for a queue, a worker or a pool.

    The function runs in that session wherever it is called, or in none if there is none now.
    """
    block = current_block()
    return _in_blocks(function, block.session if block else None, block)


def current_session() -> Session | None:
    """The session of the `use_session` around this code, or None if there is none for certain."""
    if not (block := current_block()):
        return None
    block.reads += 1
    session: Session | None = block.session
    return session
