"""What capture knows of each provider. A new one is a folder here, and an entry in `_PROVIDERS`."""

import re
from typing import Any
from urllib.parse import unquote

from ..._protocol.ai_events import Json
from ..._protocol.limits import MAX_SEQUENCE
from .anthropic import ANTHROPIC
from .openai import OPENAI
from .provider import Route

_PROVIDERS = (OPENAI, ANTHROPIC)

# Model calls of providers that have no folder here: Gemini, and the others on Vertex and Bedrock.
_UNREADABLE = Route(
    ":(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)"
    "|/model/[^/]+/(?:invoke|invoke-with-response-stream|converse|converse-stream)"
)
_ROUTES = [
    (re.compile(f"(?:{route.pattern})/?$"), route)
    for route in [*(route for each in _PROVIDERS for route in each.routes), _UNREADABLE]
]


def find_route(method: str, path: str) -> tuple[Route, str | None] | None:
    """The route of a request that may be about a model, and the model if the path names it."""
    for pattern, route in _ROUTES:
        if route.method == method and (found := pattern.search(path)):
            return route, unquote(found[1]) if found.lastindex else None
    return None


def finish_of(word: object, has_open_calls: bool) -> str:
    """Takes any provider's word, since gateways pass them on."""
    known = (each.finish_words.get(str(word)) for each in _PROVIDERS)
    finish = next(filter(None, known), "other")
    return "tool_calls" if finish == "stop" and has_open_calls else finish


def _count_at(value: Any, path: str) -> int | None:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    is_count = type(value) in (int, float) and 0 <= value <= MAX_SEQUENCE and value % 1 == 0
    return int(value) if is_count else None


def token_fields(usage: object) -> Json:
    """Reads any provider's `usage`. The first path that holds a count gives it."""
    fields = {}
    for name in ("input_tokens", "cached_tokens", "output_tokens", "reasoning_tokens"):
        paths = (path for each in _PROVIDERS for path in each.usage_paths[name])
        if path := next((path for path in paths if _count_at(usage, path) is not None), None):
            terms = [path, *(term for each in _PROVIDERS for term in each.left_out.get(path, ()))]
            fields[name] = sum(_count_at(usage, term) or 0 for term in terms)
    return {name: count for name, count in fields.items() if count <= MAX_SEQUENCE}
