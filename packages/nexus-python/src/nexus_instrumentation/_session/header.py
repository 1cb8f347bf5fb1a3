import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

SESSION_HEADER = "nexus-session"

# A mapping, as web frameworks give, or pairs, as in an ASGI scope.
IncomingHeaders = Mapping[Any, Any] | Iterable[tuple[Any, Any]]

# Visible ASCII but for the separator, in which every percent sign begins an escape.
_FIELD = r"(?:[!-$&-:<-~]|%[0-9a-fA-F]{2})*"
_VALUE = re.compile(f"1(?:;{_FIELD}){{4}}")


def write_session_header(session_id: str, customer: str, agent: str, parent_call: str) -> str:
    # The same characters as JavaScript's encodeURIComponent leaves alone.
    fields = (quote(field, safe="!'()*") for field in (session_id, customer, agent, parent_call))
    return ";".join(["1", *fields])


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def read_session_header(headers: IncomingHeaders) -> list[str] | None:
    """The four fields, decoded and not yet checked."""
    pairs = headers.items() if hasattr(headers, "items") else headers
    values = [_text(value) for name, value in pairs if _text(name).lower() == SESSION_HEADER]
    if len(values) != 1 or not _VALUE.fullmatch(values[0]):
        return None
    try:
        return [unquote(field, errors="strict") for field in values[0].split(";")[1:]]
    except UnicodeDecodeError:
        return None
