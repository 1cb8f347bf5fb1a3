"""Masks what providers put in a body that would let a reader act as the user."""

from collections.abc import Callable, Iterable
from typing import Any

from .json_text import byte_size

_MASK = "[masked]"
# A shorter value, such as the key `test`, would mask ordinary words in a message.
_MIN_SECRET_BYTES = 8
_SERVER_KEYS = ("authorization", "authorization_token", "headers")

# Masks a value in place, adds the strings that it hid to a list, and says whether it hid anything.
Mask = Callable[[Any, list[str]], bool]


def _members(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _strings_in(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    return [text for member in _members(value) for text in _strings_in(member)]


def _hide(holder: object, keys: Iterable[str], secrets: list[str]) -> bool:
    if not isinstance(holder, dict):
        return False
    found = [key for key in keys if holder.get(key) not in (None, _MASK)]
    for key in found:
        secrets += _strings_in(holder[key])
        holder[key] = _MASK
    return bool(found)


def _mask_server(server: object, secrets: list[str]) -> bool:
    # A gateway may take a tool as the AI SDK spells it, with its settings under `args`.
    below = isinstance(server, dict) and "args" in server and _mask_server(server["args"], secrets)
    return _hide(server, _SERVER_KEYS, secrets) or below


def _mask_listed_tools(item: object, secrets: list[str]) -> bool:
    tools = item.get("tools") if isinstance(item, dict) else None
    return isinstance(tools, list) and sum(_mask_server(tool, secrets) for tool in tools) > 0


def _mask_data_source(value: object, secrets: list[str]) -> bool:
    here = _hide(value, ["authentication"], secrets)
    return sum(_mask_data_source(member, secrets) for member in _members(value)) > 0 or here


# By top-level field, what masks each of its parts.
PART_MASKS: dict[str, Mask] = {
    "tools": _mask_server,
    "mcp_servers": _mask_server,
    "input": _mask_listed_tools,
    "output": _mask_listed_tools,
    "data_sources": _mask_data_source,
}


def mask_secrets(message: str, secrets: Iterable[str]) -> str:
    """A provider's error may quote the request, or the key that it refused."""
    for secret in sorted((each.removeprefix("Bearer ") for each in secrets), key=len, reverse=True):
        if byte_size(secret) >= _MIN_SECRET_BYTES:
            message = message.replace(secret, _MASK)
    return message
