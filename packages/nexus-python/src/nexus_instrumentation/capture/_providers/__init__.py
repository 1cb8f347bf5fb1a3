"""What capture knows of each provider. A new one is a folder here, and an entry in `_PROVIDERS`."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from ..._protocol.ai_events import TOKEN_FIELDS, Json, is_count
from .anthropic import ANTHROPIC
from .bedrock import BEDROCK
from .events import given_fields, objects_in
from .gemini import GEMINI
from .openai import OPENAI
from .plain import PLAIN
from .provider import Route

# The first that knows a path decides, so `PLAIN` has what the others leave.
_PROVIDERS = (OPENAI, ANTHROPIC, GEMINI, BEDROCK, PLAIN)
_ROUTES = [
    (re.compile(f"(?:{route.pattern})/?$"), route) for each in _PROVIDERS for route in each.routes
]
# Where the AI SDK's gateway is told the model.
MODEL_HEADERS = ("ai-language-model-id", "ai-model-id")

# Hosts whose operator is known, by the end of their name. The names are those of price lists.
_HOSTS = {
    "openai": r"\.api\.openai\.com",
    "azure": r"\.(?:openai|cognitiveservices|services\.ai)\.azure\.com",
    "anthropic": r"\.api\.anthropic\.com",
    "google": r"[.-](?:generativelanguage|aiplatform)\.googleapis\.com",
    "aws": r"\.bedrock-runtime(?:-fips)?\.[^.]+\.(?:vpce\.)?amazonaws\.com",
    "openrouter": r"\.openrouter\.ai",
    "groq": r"\.api\.groq\.com",
    "mistral": r"\.api\.mistral\.ai",
    "deepseek": r"\.api\.deepseek\.com",
    "x-ai": r"\.api\.x\.ai",
    "together": r"\.api\.together\.(?:xyz|ai)",
    "fireworks": r"\.api\.fireworks\.ai",
    "cerebras": r"\.api\.cerebras\.ai",
}


def provider_of(host: str) -> str | None:
    return next((name for name, end in _HOSTS.items() if re.search(f"{end}$", f".{host}")), None)


def endpoint_of(model: str, path: str) -> str:
    """The end of a path that names the model, and whether it streams, which no body then does."""
    path = path.removesuffix("/")
    return f"/{model}{path[max(path.rfind(':'), path.rfind('/')) :]}"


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


def error_code_in(headers: Mapping[str, str]) -> str | None:
    values = (headers.get(each.error_header, "") for each in _PROVIDERS if each.error_header)
    return next(filter(None, values), "").partition(":")[0] or None


def _count_at(value: Any, path: str) -> int | None:
    for key in path.split("."):
        if not isinstance(value, dict) or (value := value.get(key)) is None:
            return None
    return int(value) if is_count(value) else None


def token_fields(usage: object) -> Json:
    """Reads any provider's `usage`, so that input and output come to what is billed."""
    lists = (given_fields(usage).get(each.passes) for each in _PROVIDERS if each.passes)
    passes = [_read_pass(one) for each in lists for one in objects_in(each)]
    sums = {name: sum(one.get(name, 0) for one in passes) for name in set().union(*passes)}
    return _read_pass(usage) | sums


def _read_pass(usage: object) -> Json:
    """The first path that holds a count gives it."""
    fields = {}
    for name in TOKEN_FIELDS:
        paths = (path for each in _PROVIDERS for path in each.usage_paths.get(name, ()))
        if path := next((path for path in paths if _count_at(usage, path) is not None), None):
            terms = [path, *(term for each in _PROVIDERS for term in each.left_out.get(path, ()))]
            fields[name] = sum(_count_at(usage, term) or 0 for term in terms)
    if "input_tokens" in fields and "output_tokens" in fields:
        # Some hosts count reasoning apart, so that only their total holds it.
        total = max(_count_at(usage, each.total) or 0 for each in _PROVIDERS if each.total)
        fields["output_tokens"] = max(fields["output_tokens"], total - fields["input_tokens"])
    return fields
