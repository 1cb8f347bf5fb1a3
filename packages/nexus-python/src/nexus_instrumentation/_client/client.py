import functools
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_args

import httpx2

from .._protocol.errors import invalid_config
from .._protocol.limits import MAX_CONTENT_PAGE_ROWS, MAX_PAGE_ROWS
from .._transport.exchange import Call
from .._transport.http import AsyncHttp, BlockingHttp, Pool
from .._transport.settings import Settings
from . import lists, routes
from .lists import Pager
from .types import Page

P = ParamSpec("P")
T = TypeVar("T")


class _Client(Generic[Pool]):
    def __init__(
        self,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        environment: str | None = None,
        total_timeout_ms: float = 30_000,
        max_attempts: int = 4,
        retry_base_ms: float = 200,
        gzip: bool = False,
        http_client: Pool | None = None,
    ) -> None:
        """The first three fall back to NEXUS_BASE_URL, NEXUS_API_KEY and NEXUS_ENVIRONMENT.

        `total_timeout_ms` covers a call's attempts, its waits and the last byte of its reply.
        `http_client` is an httpx2 client to send with; it stays yours to close.
        """
        self._settings = Settings(
            base_url, api_key, environment, total_timeout_ms, max_attempts, retry_base_ms, gzip
        )
        self._connect(http_client)

    def _connect(self, http_client: Pool | None) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}(base_url={self._settings.base_url!r})"


def _describe(method: Any, route: Callable[..., object], largest_page: int = 0) -> None:
    """Gives a method its route's name, text and arguments, for `help` and for mocks."""
    functools.update_wrapper(method, route)
    signature = inspect.signature(route)
    parameters, result = dict(signature.parameters), get_args(signature.return_annotation)[0]
    if largest_page:
        method.__doc__ = f"Every row that `{route.__name__}` gives, fetched `limit` at a time."
        parameters["limit"], result = (
            parameters["limit"].replace(default=largest_page),
            signature.empty,
        )
    client = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    method.__signature__ = inspect.Signature(
        [client, *parameters.values()], return_annotation=result
    )


def _blocking(route: Callable[P, Call[T]]) -> "Callable[Concatenate[NexusClient, P], T]":
    def method(client: "NexusClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return client._http.exchange(route(*args, **kwargs))

    _describe(method, route)
    return method


def _awaitable(
    route: Callable[P, Call[T]],
) -> "Callable[Concatenate[AsyncNexusClient, P], Coroutine[Any, Any, T]]":
    async def method(client: "AsyncNexusClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await client._http.exchange(route(*args, **kwargs))

    _describe(method, route)
    return method


def _iterating(
    route: Callable[P, Call[Page[T]]], largest_page: int = MAX_PAGE_ROWS
) -> "Callable[Concatenate[NexusClient, P], Iterator[T]]":
    def method(client: "NexusClient", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        pages: Pager[T] = Pager(functools.partial(route, *args), kwargs, largest_page)
        while pages.next_call:
            yield from pages.take(client._http.exchange(pages.next_call))

    _describe(method, route, largest_page)
    return method


def _async_iterating(
    route: Callable[P, Call[Page[T]]], largest_page: int = MAX_PAGE_ROWS
) -> "Callable[Concatenate[AsyncNexusClient, P], AsyncIterator[T]]":
    async def method(
        client: "AsyncNexusClient", /, *args: P.args, **kwargs: P.kwargs
    ) -> AsyncIterator[T]:
        pages: Pager[T] = Pager(functools.partial(route, *args), kwargs, largest_page)
        while pages.next_call:
            for row in pages.take(await client._http.exchange(pages.next_call)):
                yield row

    _describe(method, route, largest_page)
    return method


class NexusClient(_Client[httpx2.Client]):
    """Calls a Nexus server and waits for the answer. Threads may share one."""

    def _connect(self, http_client: httpx2.Client | None) -> None:
        if http_client is not None and not isinstance(http_client, httpx2.Client):
            raise invalid_config("http_client", "must be an httpx2.Client")
        self._http = BlockingHttp(self._settings, http_client)

    report_replay_event = _blocking(routes.report_replay_event)
    report_span = _blocking(routes.report_span)
    batch_report_metering_evidence = _blocking(routes.batch_report_metering_evidence)
    send_batch = _blocking(routes.send_batch)
    put_operation = _blocking(routes.put_operation)
    list_session_events = _blocking(lists.list_session_events)
    list_session_contents = _blocking(lists.list_session_contents)
    search_sessions = _blocking(lists.search_sessions)
    list_sessions = _blocking(lists.list_sessions)
    stats = _blocking(lists.stats)
    list_operations = _blocking(lists.list_operations)
    list_traces = _blocking(lists.list_traces)
    list_trace_spans = _blocking(lists.list_trace_spans)
    get_span_content = _blocking(routes.get_span_content)
    erase_session = _blocking(routes.erase_session)
    erase_customer = _blocking(routes.erase_customer)
    request = _blocking(routes.request)

    iterate_session_events = _iterating(lists.list_session_events)
    iterate_session_contents = _iterating(lists.list_session_contents, MAX_CONTENT_PAGE_ROWS)
    iterate_sessions = _iterating(lists.list_sessions)
    iterate_search_hits = _iterating(lists.search_sessions)
    iterate_operations = _iterating(lists.list_operations)
    iterate_traces = _iterating(lists.list_traces)
    iterate_trace_spans = _iterating(lists.list_trace_spans)

    def close(self) -> None:
        """Closes its connections. A later call opens new ones."""
        self._http.close()

    def __enter__(self) -> "NexusClient":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncNexusClient(_Client[httpx2.AsyncClient]):
    """`NexusClient` for asyncio. Cancelling the task cancels the request at once."""

    def _connect(self, http_client: httpx2.AsyncClient | None) -> None:
        if http_client is not None and not isinstance(http_client, httpx2.AsyncClient):
            raise invalid_config("http_client", "must be an httpx2.AsyncClient")
        self._http = AsyncHttp(self._settings, http_client)

    report_replay_event = _awaitable(routes.report_replay_event)
    report_span = _awaitable(routes.report_span)
    batch_report_metering_evidence = _awaitable(routes.batch_report_metering_evidence)
    send_batch = _awaitable(routes.send_batch)
    put_operation = _awaitable(routes.put_operation)
    list_session_events = _awaitable(lists.list_session_events)
    list_session_contents = _awaitable(lists.list_session_contents)
    search_sessions = _awaitable(lists.search_sessions)
    list_sessions = _awaitable(lists.list_sessions)
    stats = _awaitable(lists.stats)
    list_operations = _awaitable(lists.list_operations)
    list_traces = _awaitable(lists.list_traces)
    list_trace_spans = _awaitable(lists.list_trace_spans)
    get_span_content = _awaitable(routes.get_span_content)
    erase_session = _awaitable(routes.erase_session)
    erase_customer = _awaitable(routes.erase_customer)
    request = _awaitable(routes.request)

    iterate_session_events = _async_iterating(lists.list_session_events)
    iterate_session_contents = _async_iterating(lists.list_session_contents, MAX_CONTENT_PAGE_ROWS)
    iterate_sessions = _async_iterating(lists.list_sessions)
    iterate_search_hits = _async_iterating(lists.search_sessions)
    iterate_operations = _async_iterating(lists.list_operations)
    iterate_traces = _async_iterating(lists.list_traces)
    iterate_trace_spans = _async_iterating(lists.list_trace_spans)

    async def aclose(self) -> None:
        """Closes its connections. A later call opens new ones."""
        await self._http.close()

    async def __aenter__(self) -> "AsyncNexusClient":
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()
