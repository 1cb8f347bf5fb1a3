"""What the last event of a call says in `nexus.ai`, with one meaning for every provider."""

from typing import Any

from ..._protocol.ai_events import Json
from ..._protocol.limits import MAX_SEQUENCE

_FINISH_WORDS = {
    "stop": ("stop", "end_turn", "stop_sequence", "completed"),
    "tool_calls": ("tool_calls", "function_call", "tool_use"),
    "length": ("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"),
    "filtered": ("content_filter", "refusal"),
}

# Where providers put each count. The first path that holds one is used.
_TOKEN_PATHS = {
    "input_tokens": ("prompt_tokens", "input_tokens"),
    "cached_tokens": (
        "prompt_tokens_details.cached_tokens",
        "input_tokens_details.cached_tokens",
        "cache_read_input_tokens",
    ),
    "output_tokens": ("completion_tokens", "output_tokens"),
    "reasoning_tokens": (
        "completion_tokens_details.reasoning_tokens",
        "output_tokens_details.reasoning_tokens",
        "output_tokens_details.thinking_tokens",
    ),
}
# What Anthropic leaves out of `input_tokens`. A gateway that repeats these beside `prompt_tokens`
# has already added them.
_CACHE_PATHS = ("cache_read_input_tokens", "cache_creation_input_tokens")


def finish_of(word: object, has_open_calls: bool) -> str:
    finish = next((name for name, words in _FINISH_WORDS.items() if word in words), "other")
    return "tool_calls" if finish == "stop" and has_open_calls else finish


def _count_at(value: Any, path: str) -> int | None:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    is_count = type(value) in (int, float) and 0 <= value <= MAX_SEQUENCE and value % 1 == 0
    return int(value) if is_count else None


def token_fields(usage: object) -> Json:
    fields = {}
    for name, paths in _TOKEN_PATHS.items():
        for path in paths:
            if (count := _count_at(usage, path)) is None:
                continue
            if path == "input_tokens":
                count += sum(_count_at(usage, cache) or 0 for cache in _CACHE_PATHS)
            if count <= MAX_SEQUENCE:
                fields[name] = count
            break
    return fields
