from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from .._protocol.errors import invalid_request

# A list repeats its name. None and empty values are left out.
Query = Mapping[str, str | float | Sequence[str | float] | None]


def escape_component(name: str, value: str | float) -> str:
    if isinstance(value, (int, float)):
        value = str(value).lower()
    try:
        # These are left alone by JavaScript's `encodeURIComponent` too.
        return quote(value, safe="!'()*")
    except (TypeError, UnicodeEncodeError):
        raise invalid_request(name, "must be a number, or a str of valid Unicode") from None


def _as_list(values: object) -> Sequence[Any]:
    return values if isinstance(values, (list, tuple)) else [values]


def with_query(path: str, query: Query) -> str:
    pairs = [
        f"{escape_component('query', name)}={escape_component(name, value)}"
        for name, values in query.items()
        for value in _as_list(values)
        if value is not None and value != ""
    ]
    if not pairs:
        return path
    return f"{path}{'&' if '?' in path else '?'}{'&'.join(pairs)}"
