"""The routes that answer with rows. `without_customer` keeps the rows that have no customer."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, TypedDict, TypeVar

from .._protocol.errors import NexusError, invalid_request
from .._protocol.identifiers import TRACE_ID, hex_rule, id_text, matches, session_id_of
from .._protocol.limits import MAX_CONTENT_PAGE_ROWS, MAX_PAGE_ROWS
from .._transport.exchange import Call
from . import types
from .replies import read_page, read_reply
from .routes import Query, post_call, target
from .types import Page

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MAX_STATS_ROWS = 1000

T = TypeVar("T")


class SessionFilters(TypedDict, total=False):
    """What lists of sessions, searches and stats take as keywords. A session must pass each."""

    session_id: str | int | None
    q: str | None
    """A prefix of the session ID."""
    type: str | None
    """The type of any of its events."""
    failed: bool | None
    """False keeps only the sessions with no failure."""
    since: datetime | str | None
    """With `until`, keeps the sessions that overlap the period."""
    until: datetime | str | None
    label: str | Sequence[str] | None
    """`prompt=B`, or `prompt` for any value."""
    score: str | Sequence[str] | None
    """A test such as `thumbs<0`, or `thumbs` for any value."""
    model: str | None
    agent: str | None
    finish: str | None
    """How one of its model calls ended, such as `length`."""
    tool: str | None
    failed_tool: str | None
    min_calls: int | None
    called: bool | None
    """Whether it has a model call."""
    without: str | None
    """`label:NAME` that it lacks, or `model`, `agent` or `tool` that one of its calls does."""
    match: Literal["any"] | None
    """With `any`, it need pass only one of `failed_tool`, `finish` and `min_calls`."""


def filter_query(filters: SessionFilters) -> Query:
    query: dict[str, Any] = {**filters, "session_id": id_text(filters.get("session_id"))}
    for name, value in query.items():
        if name not in SessionFilters.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if isinstance(value, datetime):
            if value.utcoffset() is None:
                raise invalid_request(name, "must have a time zone")
            query[name] = value.isoformat()
    return query


class Pager(Generic[T]):
    """The calls that read a whole list, from the `cursor` among the options if there is one."""

    def __init__(
        self, route: Callable[..., Call[Any]], options: dict[str, Any], largest_page: int
    ) -> None:
        self._route = route
        self._options = (
            {**options, "limit": largest_page} if options.get("limit") is None else options
        )
        self._used = {options.get("cursor")} - {""}
        self.next_call: Call[Page[T]] | None = route(**self._options)

    def take(self, page: Page[T]) -> list[T]:
        cursor = page.next_cursor
        # A cache that ignores the query would serve the same page for ever.
        if cursor in self._used:
            raise NexusError("RESPONSE_INVALID", "the reply repeats a cursor", status=200)
        self._used.add(cursor)
        self.next_call = self._route(**{**self._options, "cursor": cursor}) if cursor else None
        return page.data


def _paging(
    without_customer: bool, limit: int | None, cursor: str | None, largest: int = MAX_PAGE_ROWS
) -> Query:
    if limit is not None and (type(limit) is not int or not 1 <= limit <= largest):
        raise invalid_request("limit", f"must be an int from 1 to {largest}")
    return {"limit": limit, "cursor": cursor, "without_customer": without_customer or None}


def _list_call(
    path: str, query: Query, customer_account_id: str | int | None, row: type[T]
) -> Call[Page[T]]:
    return Call("GET", target(path, customer_account_id, query), partial(read_page, row))


def list_session_events(
    session_id: str | int,
    *,
    order: Literal["replay", "arrival"] | None = None,
    offset: int | None = None,
    start: Literal["end"] | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[Page[types.SessionEvent]]:
    """One page of a session's events, in the order they occurred, without their bodies.

    `offset` skips that many. With `order="arrival"` they come in the order of the server's
    commits, and `start="end"` skips all that have arrived so far.
    """
    place = {
        "session_id": session_id_of(session_id),
        "order": order,
        "offset": offset,
        "start": start,
    }
    query = {**place, **_paging(without_customer, limit, cursor)}
    return _list_call("/session-events", query, customer_account_id, types.SessionEvent)


def list_session_contents(
    session_id: str | int,
    *,
    order: Literal["replay", "arrival"] | None = None,
    offset: int | None = None,
    start: Literal["end"] | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[Page[types.SessionContent]]:
    """`list_session_events` with the bodies. The key needs `trace.content.view`."""
    place = {
        "session_id": session_id_of(session_id),
        "order": order,
        "offset": offset,
        "start": start,
    }
    query = {**place, **_paging(without_customer, limit, cursor, MAX_CONTENT_PAGE_ROWS)}
    return _list_call("/session-contents", query, customer_account_id, types.SessionContent)


def list_sessions(
    *,
    sort: Literal["cost", "calls", "duration", "slowest_call"] | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
    **filters: "Unpack[SessionFilters]",
) -> Call[Page[types.SessionSummary]]:
    """The sessions that pass the `SessionFilters`: latest arrival first, or highest by `sort`."""
    query = {**filter_query(filters), "sort": sort, **_paging(without_customer, limit, cursor)}
    return _list_call("/sessions", query, customer_account_id, types.SessionSummary)


def search_sessions(
    text: str,
    *,
    role: Literal["user", "assistant", "system", "tool"] | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
    **filters: "Unpack[SessionFilters]",
) -> Call[types.SearchPage]:
    """One page of the events that hold the text, newest first, within the `SessionFilters`.

    System prompts are found only with `role="system"`. The key needs `trace.content.view`.
    """
    paging = _paging(without_customer, limit, cursor)
    fields = {"text": text, "role": role, **filter_query(filters), **paging}
    read = partial(read_page, types.SearchHit, kind=types.SearchPage)
    return post_call("/sessions:search", fields, customer_account_id, read)


def stats(
    by: str,
    *,
    time_zone: str | None = None,
    sort: Literal["cost", "calls", "failures", "duration"] | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    **filters: "Unpack[SessionFilters]",
) -> Call[types.Stats]:
    """Adds up the calls of the sessions that pass the `SessionFilters`, in a row for each group.

    `by` is `model`, `tool`, `agent`, `customer`, `day` or `label:NAME`. Days are in UTC unless
    `time_zone` names another, such as `Europe/Oslo`.
    """
    paging = _paging(without_customer, limit, None, _MAX_STATS_ROWS)
    query = {"by": by, "time_zone": time_zone, "sort": sort, **filter_query(filters), **paging}
    return Call(
        "GET", target("/stats", customer_account_id, query), partial(read_reply, types.Stats)
    )


def list_operations(
    *,
    operation_id: str | None = None,
    status: str | None = None,
    status_reported: bool | None = None,
    operation_key: str | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[Page[types.Operation]]:
    """One page of operations."""
    query = {
        "operation_id": operation_id,
        "status": status,
        "status_reported": status_reported,
        "operation_key": operation_key,
        **_paging(without_customer, limit, cursor),
    }
    return _list_call("/operations", query, customer_account_id, types.Operation)


def list_traces(
    *,
    trace_id: str | None = None,
    operation_id: str | None = None,
    session_id: str | int | None = None,
    status: str | None = None,
    failed: bool | None = None,
    operation_status: str | Sequence[str] | None = None,
    status_reported: bool | None = None,
    entry_point: str | None = None,
    operation_type: str | None = None,
    q: str | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[Page[types.TraceSummary]]:
    """One page of traces. `failed=False` keeps only those with no failure."""
    query = {
        "trace_id": trace_id,
        "operation_id": operation_id,
        "session_id": session_id,
        "status": status,
        "failed": failed,
        "operation_status": operation_status,
        "status_reported": status_reported,
        "entry_point": entry_point,
        "operation_type": operation_type,
        "q": q,
        **_paging(without_customer, limit, cursor),
    }
    return _list_call("/traces", query, customer_account_id, types.TraceSummary)


def list_trace_spans(
    trace_id: str,
    *,
    operation_id: str | None = None,
    customer_account_id: str | int | None = None,
    without_customer: bool = False,
    limit: int | None = None,
    cursor: str | None = None,
) -> Call[Page[types.MeteringSpanReply]]:
    """One page of a trace's spans, ordinary ones and replay events alike."""
    if not matches(TRACE_ID, trace_id):
        raise invalid_request("trace_id", hex_rule(32))
    query = {"operation_id": operation_id, **_paging(without_customer, limit, cursor)}
    return _list_call(
        f"/traces/{trace_id}/spans", query, customer_account_id, types.MeteringSpanReply
    )
