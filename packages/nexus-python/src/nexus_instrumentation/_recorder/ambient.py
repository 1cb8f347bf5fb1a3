"""The session that model calls and tools belong to when they are not given one.

A context variable alone would give wrong sessions, because a generator shares the context of its
consumer: what it sets stays set while it is paused, for the consumer and for other generators. So
a block inside a generator is tied to that generator's frame, and holds only while the frame is on
the stack. Nothing tells whether such a block or its consumer began a task, so that task gets none.
"""

import contextlib
import inspect
from collections.abc import Iterator
from contextvars import ContextVar
from types import FrameType

from .session import Session

_GENERATOR_FLAGS = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR
_ENTER_METHODS = ("__enter__", "__aenter__")

# Oldest first.
_blocks: ContextVar[tuple["Block", ...]] = ContextVar("nexus_blocks", default=())
# Apart from any context, since a server may run each step of a generator in a new one.
_generator_blocks: dict[FrameType, list["Block"]] = {}
_probe: ContextVar[None] = ContextVar("nexus_probe")


def _is_contextlib(frame: FrameType | None) -> bool:
    return frame is not None and frame.f_globals is vars(contextlib)


def generator_around(frame: FrameType | None) -> FrameType | None:
    """The generator that holds the `with` statement being entered, if a generator does."""
    # Another context manager may be entering it for its own caller.
    while frame and (
        frame.f_code.co_name in _ENTER_METHODS
        or _is_contextlib(frame)
        or (frame.f_code.co_flags & _GENERATOR_FLAGS and _is_contextlib(frame.f_back))
    ):
        frame = frame.f_back
    return frame if frame and frame.f_code.co_flags & _GENERATOR_FLAGS else None


def _running_generator_blocks() -> Iterator["Block"]:
    """Innermost first."""
    frame = inspect.currentframe() if _generator_blocks else None
    while frame:
        yield from reversed(_generator_blocks.get(frame, ()))
        frame = frame.f_back


class Block:
    """One stay in `use_session`, from its making until `leave`."""

    def __init__(self, session: Session | None, generator: FrameType | None = None) -> None:
        self.session = session
        self.is_in_generator = generator is not None
        self.is_open = True
        self.within = tuple(_running_generator_blocks())
        self._generator = generator
        if generator:
            self._token = _probe.set(None)
            _generator_blocks.setdefault(generator, []).append(self)
        _blocks.set((*_without_ended(), self))

    def leave(self) -> None:
        self.is_open = False
        if generator := self._generator:
            self._generator = None
            _generator_blocks[generator].remove(self)
            if not _generator_blocks[generator]:
                del _generator_blocks[generator]
        _blocks.set(tuple(block for block in _blocks.get() if block is not self))

    def began_in_this_context(self) -> bool:
        try:
            # Only the context that made a token can use it.
            _probe.reset(self._token)
        except (ValueError, RuntimeError):
            return False
        self._token = _probe.set(None)
        return True


def _without_ended() -> Iterator[Block]:
    """A generator that ended in another thread or task could not take its block out of this one."""
    return (block for block in _blocks.get() if block.is_open or not block.is_in_generator)


def current_session() -> Session | None:
    """The session of the `use_session` around this code, or None if there is none for certain."""
    running = next(_running_generator_blocks(), None)
    for block in reversed(_blocks.get()):
        if running and running not in block.within:
            break
        if not block.is_in_generator:
            return block.session
        if not block.began_in_this_context():
            return None
    return running.session if running else None
