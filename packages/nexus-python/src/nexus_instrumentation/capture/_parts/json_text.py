"""JSON as providers send it, which may hold half a surrogate pair."""

import json
from typing import Any, NoReturn

from ..._protocol.ai_events import Json
from ..._protocol.text import compact_json, utf8_size


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


decoder = json.JSONDecoder(parse_constant=_refuse_constant)


def parse_json(text: str, otherwise: object = None) -> Any:
    try:
        return decoder.decode(text)
    except (ValueError, RecursionError):
        return otherwise


def parse_object(text: str) -> Json | None:
    value = parse_json(text)
    return value if isinstance(value, dict) else None


def join_surrogates(text: str, lone: str) -> str:
    """Joins the halves of each pair, which a stream may send apart. `lone` is an error handler."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", lone)


def write_json(value: object) -> str:
    """Compact JSON, in which half a surrogate pair is an escape."""
    text = compact_json(value)
    if utf8_size(text) is None:
        return join_surrogates(text, "surrogatepass").encode(errors="backslashreplace").decode()
    return text


def byte_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="surrogatepass"))
