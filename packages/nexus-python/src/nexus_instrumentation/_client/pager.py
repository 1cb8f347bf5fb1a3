from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .._protocol.errors import NexusError
from .._transport.exchange import Call
from .types import Page

Row = TypeVar("Row")


class Pager(Generic[Row]):
    """The calls that read a whole list, from the `cursor` among the options if there is one."""

    def __init__(
        self, route: Callable[..., Call[Any]], options: dict[str, Any], largest_page: int
    ) -> None:
        self._route = route
        self._options = (
            {**options, "limit": largest_page} if options.get("limit") is None else options
        )
        self._used = {options.get("cursor")} - {""}
        self.next_call: Call[Page[Row]] | None = route(**self._options)

    def take(self, page: Page[Row]) -> list[Row]:
        cursor = page.next_cursor
        # A cache that ignores the query would serve the same page for ever.
        if cursor in self._used:
            raise NexusError("RESPONSE_INVALID", "the reply repeats a cursor", status=200)
        self._used.add(cursor)
        self.next_call = self._route(**{**self._options, "cursor": cursor}) if cursor else None
        return page.data
