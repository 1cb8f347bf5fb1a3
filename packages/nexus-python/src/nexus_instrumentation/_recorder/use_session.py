import functools
import inspect
from collections.abc import AsyncGenerator, Callable, Generator
from typing import Any, Generic, TypeVar

from .._protocol.errors import invalid_config
from .ambient import Block, generator_around
from .session import Session

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=Session | None)


class SessionUse(Generic[S]):
    """What `use_session` gives: a context manager, and a decorator."""

    def __init__(self, session: S) -> None:
        self._session = session
        self._block: Block | None = None

    def __enter__(self) -> S:
        if self._block:
            raise RuntimeError("call use_session again for each with statement")
        self._block = Block(self._session, generator_around(inspect.currentframe()))
        return self._session

    def __exit__(self, *error: object) -> None:
        block, self._block = self._block, None
        if block:
            block.leave()

    def __call__(self, function: F) -> F:
        """Gives a function that runs in the session, in whichever thread or task calls it."""

        def call(*args: Any, **kwargs: Any) -> Any:
            return self._run(lambda: function(*args, **kwargs))

        async def call_async(*args: Any, **kwargs: Any) -> Any:
            return await self._wait(lambda: function(*args, **kwargs))

        def iterate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            steps = function(*args, **kwargs)
            resume: Callable[[], Any] = functools.partial(steps.send, None)
            while True:
                try:
                    item = self._run(resume)
                except StopIteration as end:
                    return end.value
                try:
                    resume = functools.partial(steps.send, (yield item))
                except BaseException as error:
                    resume = functools.partial(steps.throw, error)

        async def iterate_async(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
            steps = function(*args, **kwargs)
            resume: Callable[[], Any] = functools.partial(steps.asend, None)
            while True:
                try:
                    item = await self._wait(resume)
                except StopAsyncIteration:
                    return
                try:
                    resume = functools.partial(steps.asend, (yield item))
                except GeneratorExit:
                    await self._wait(steps.aclose)
                    raise
                except BaseException as error:
                    resume = functools.partial(steps.athrow, error)

        bound: Any = call
        if inspect.iscoroutinefunction(function):
            bound = call_async
        elif inspect.isgeneratorfunction(function):
            bound = iterate
        elif inspect.isasyncgenfunction(function):
            bound = iterate_async
        wrapped: Any = functools.wraps(function)(bound)
        return wrapped  # type: ignore[no-any-return]

    def _run(self, step: Callable[[], Any]) -> Any:
        with SessionUse(self._session):
            return step()

    async def _wait(self, step: Callable[[], Any]) -> Any:
        with SessionUse(self._session):
            return await step()


def use_session(session: S) -> SessionUse[S]:
    """Makes a session the current one, for `capture_http_client` and `@capture_tool`.

    In a `with` statement, it holds for the block and for the tasks that the block starts. As a
    decorator, it holds whenever the function runs: use that for work that goes to a thread pool,
    and for a generator that starts tasks. With None, there is no current session.
    """
    if session is not None and not isinstance(session, Session):
        raise invalid_config("session", "must be from recorder.session(), or None")
    return SessionUse(session)
