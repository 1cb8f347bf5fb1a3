import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

from .._protocol.ai_events import AGENT_FIELDS, Json

SESSION_HEADER = "nexus-session"

# A mapping, as web frameworks give, or pairs, as in an ASGI scope.
IncomingHeaders = Mapping[Any, Any] | Iterable[tuple[Any, Any]]

# Visible ASCII but for the separator, in which every percent sign begins an escape.
_FIELD = r"(?:[!-$&-:<-~]|%[0-9a-fA-F]{2})*"
_VALUE = re.compile(f"1(?:;{_FIELD}){{4}}|2(?:;{_FIELD}){{6}}")


def write_session_header(session_id: str, customer: str, agent: Json) -> str:
    fields = ["1", session_id, customer, "", ""]
    if agent:
        fields = ["2", session_id, customer, *(agent.get(name, "") for name in AGENT_FIELDS)]
    # The same characters as JavaScript's encodeURIComponent leaves alone.
    return ";".join(quote(field, safe="!'()*") for field in fields)


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def read_session_header(headers: IncomingHeaders) -> tuple[str, str, Json] | None:
    """The session ID, the customer and the agent's fields, decoded and not yet checked."""
    pairs = headers.items() if hasattr(headers, "items") else headers
    values = [_text(value) for name, value in pairs if _text(name).lower() == SESSION_HEADER]
    if len(values) != 1 or not _VALUE.fullmatch(values[0]):
        return None
    try:
        _, session_id, customer, *rest = (unquote(f, errors="strict") for f in values[0].split(";"))
    except UnicodeDecodeError:
        return None
    return session_id, customer, {k: v for k, v in zip(AGENT_FIELDS, rest, strict=False) if v}
