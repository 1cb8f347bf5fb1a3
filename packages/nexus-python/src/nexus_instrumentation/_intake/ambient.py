"""The session that model calls and tools belong to when they are not given one.

A context variable alone would give wrong sessions, because a generator shares the context of its
consumer: what it sets stays set while it is paused, for the consumer and for other generators. So
a block inside a generator is tied to that generator's frame, and holds only while the frame is on
the stack. Nothing tells whether such a block or its consumer began a task, so that task gets none.
"""

import contextlib
import inspect
import os
from collections.abc import Iterator
from contextvars import ContextVar
from types import FrameType

from .blocks import Block, FirstCall
from .trace import Trace

_GENERATOR_FLAGS = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR
_ENTER_METHODS = ("__enter__", "__aenter__")

# Oldest first.
_stays: ContextVar[tuple["Stay", ...]] = ContextVar("nexus_stays", default=())
# Apart from any context, since a server may run each step of a generator in a new one.
_generator_stays: dict[FrameType, list["Stay"]] = {}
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


def _running_generator_stays() -> Iterator["Stay"]:
    """Innermost first."""
    frame = inspect.currentframe() if _generator_stays else None
    while frame:
        yield from reversed(_generator_stays.get(frame, ()))
        frame = frame.f_back


class Stay(contextlib.AbstractContextManager["Stay"]):
    """Makes a block the current one, until its exit. A generator has one for each of its steps."""

    def __init__(self, block: Block, generator: FrameType | None = None) -> None:
        self.block = block
        self.is_in_generator = generator is not None
        self.is_open = True
        self.is_inherited = False
        self.within = tuple(_running_generator_stays())
        self._generator = generator
        self._token = _probe.set(None)
        if generator:
            _generator_stays.setdefault(generator, []).append(self)
        _stays.set((*_without_ended(), self))

    def __exit__(self, *error: object) -> None:
        self.is_open = False
        if generator := self._generator:
            self._generator = None
            _generator_stays[generator].remove(self)
            if not _generator_stays[generator]:
                del _generator_stays[generator]
        _stays.set(tuple(stay for stay in _stays.get() if stay is not self))

    def began_in_this_context(self) -> bool:
        try:
            # Only the context that made a token can use it.
            _probe.reset(self._token)
        except (ValueError, RuntimeError):
            return False
        self._token = _probe.set(None)
        return not self.is_inherited


def _without_ended() -> Iterator[Stay]:
    """A generator that ended in another thread or task could not take its stay out of this one."""
    return (stay for stay in _stays.get() if stay.is_open or not stay.is_in_generator)


def current_stay() -> Stay | None:
    """None if there is none for certain."""
    running = next(_running_generator_stays(), None)
    for stay in reversed(_stays.get()):
        if running and running not in stay.within:
            break
        if not stay.is_in_generator:
            return stay
        if not stay.began_in_this_context():
            return None
    return running


def current_block() -> Block | None:
    stay = current_stay()
    return stay.block if stay else None


def current_trace() -> Trace | None:
    block = current_block()
    return block.session._scope.trace if block and block.session else None


def current_block_of(trace: Trace) -> Block | None:
    """The current block, if it is of the same session as the trace."""
    if not (block := current_block()) or not block.session:
        return None
    own = block.session._scope.trace
    return block if own.intake is trace.intake and own.names == trace.names else None


def _doubt_inherited_blocks() -> None:
    """A pool that forks in one user's block goes on to do everyone's work there."""
    for stay in _stays.get():
        stay.block.has_ended = stay.block.has_turned_away = stay.is_inherited = True
        stay.block.first = FirstCall("", "")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_doubt_inherited_blocks)
