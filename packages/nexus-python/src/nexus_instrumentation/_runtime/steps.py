"""Passes on a generator's steps, with something done around each of them."""

import functools
import inspect
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Watch:
    around_step: Callable[[], AbstractContextManager[object]] = nullcontext
    # What the generator yielded last, or else what it returned.
    last: object = None
    # Gives the one item that is yielded in place of running the generator.
    only_item: Callable[[], object] | None = None


AroundAll = Callable[[tuple[Any, ...], dict[str, Any]], AbstractContextManager[Watch]]


def in_steps(function: Any, is_async: bool, around_all: AroundAll) -> Callable[..., Any]:
    """A generator function like `function`. `around_all` gets the arguments at the first step."""

    def iterate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        with around_all(args, kwargs) as watch:
            if watch.only_item:
                return (yield watch.only_item())
            steps = function(*args, **kwargs)
            resume: Callable[[], Any] = functools.partial(steps.send, None)
            while True:
                try:
                    with watch.around_step():
                        watch.last = item = resume()
                except StopIteration as end:
                    watch.last = end.value if watch.last is None else watch.last
                    return end.value
                try:
                    resume = functools.partial(steps.send, (yield item))
                except GeneratorExit:
                    with watch.around_step():
                        steps.close()
                    raise
                except BaseException as error:
                    resume = functools.partial(steps.throw, error)

    async def iterate_async(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
        with around_all(args, kwargs) as watch:
            if watch.only_item:
                yield watch.only_item()
                return
            steps = function(*args, **kwargs)
            resume: Callable[[], Any] = functools.partial(steps.asend, None)
            while True:
                try:
                    with watch.around_step():
                        watch.last = item = await resume()
                except StopAsyncIteration:
                    return
                try:
                    resume = functools.partial(steps.asend, (yield item))
                except GeneratorExit:
                    with watch.around_step():
                        await steps.aclose()
                    raise
                except BaseException as error:
                    resume = functools.partial(steps.athrow, error)

    return iterate_async if is_async else iterate


def wrap_in_kind(function: Any, call: Any, call_async: Any, around_all: AroundAll) -> Any:
    """A wrapper of the function's own kind, since frameworks ask which kind it is."""
    wrapper = call_async if inspect.iscoroutinefunction(function) else call
    if (is_async := inspect.isasyncgenfunction(function)) or inspect.isgeneratorfunction(function):
        wrapper = in_steps(function, is_async, around_all)
    return functools.wraps(function)(wrapper)
