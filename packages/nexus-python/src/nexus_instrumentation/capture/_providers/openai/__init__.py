"""OpenAI's chat completions and responses, which many other hosts serve too."""

from ...._protocol.ai_events import AiEvent, Json, first_given
from ..events import chat_event, given_fields, list_of, objects_in, system_events
from ..provider import ModelApi, Prompt, Provider, Route, Summary
from .chat_messages import map_completion, map_openai_message
from .chat_stream import CompletionAssembler
from .responses import LAST_FRAMES, ResponseAssembler, map_response, map_response_item, role_of_item


def _read_request(request: Json) -> tuple[object, bool]:
    return request.get("model"), request.get("stream") is True


def _summarize_completion(reply: Json) -> Summary:
    choice = (objects_in(reply.get("choices")) or [{}])[0]
    return Summary(reply.get("model"), choice.get("finish_reason"), reply.get("usage"))


def _failing_choice(body: Json) -> Json | None:
    """A gateway that has answered 200 reports a later failure of its host in the choice."""
    for choice in objects_in(body.get("choices")):
        if choice.get("error") is not None or choice.get("finish_reason") == "error":
            return choice
    return None


def _is_responses_request(request: Json) -> bool:
    item = (objects_in(request.get("input")) or [{}])[0]
    if isinstance(item.get("role"), str) or str(item.get("type")).endswith(("_call", "_output")):
        return True
    agents = (given_fields(request.get(name)) for name in ("agent", "agent_reference"))
    names_model = (
        isinstance(request.get("model"), str)
        or isinstance(given_fields(request.get("prompt")).get("id"), str)
        or any(agent.get("type") == "agent_reference" for agent in agents)
    )
    others = ("prompt", "instructions", "conversation", "previous_response_id")
    has_other = any(request.get(name) is not None for name in others)
    return names_model and (isinstance(request.get("input"), (str, list)) or has_other)


def _read_responses_prompt(request: Json) -> Prompt:
    items, instructions = request.get("input"), system_events(request.get("instructions"))
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    # A stored prompt's variables often hold the user's question.
    if isinstance(request.get("prompt"), dict):
        instructions.append(chat_event("user", [{"type": "prompt", **request["prompt"]}]))
    kept = request.get("conversation")
    follows = first_given(request.get("previous_response_id"), given_fields(kept).get("id"), kept)
    return Prompt(list_of(items, "input"), map_response_item, instructions, role_of_item, follows)


def _summarize_response(reply: Json) -> Summary:
    status = reply.get("status")
    return Summary(
        reply.get("model"),
        given_fields(reply.get("incomplete_details")).get("reason", status),
        reply.get("usage"),
        reply.get("id"),
        status in ("queued", "in_progress") if isinstance(status, str) else None,
        reply.get("background") is True and isinstance(reply.get("output"), list),
    )


def _map_compaction(reply: Json) -> list[AiEvent]:
    """The reply repeats the messages that it keeps, and only its other items are new."""
    items = [item for item in objects_in(reply.get("output")) if not item.get("role")]
    return map_response(reply | {"output": items})


_CHAT = ModelApi(
    "openai.chat",
    _read_request,
    lambda request: Prompt(request["messages"], map_openai_message, []),
    map_completion,
    _summarize_completion,
    CompletionAssembler,
    lambda data, frame: data == "[DONE]",
    _failing_choice,
)
_RESPONSES = ModelApi(
    "openai.responses",
    _read_request,
    _read_responses_prompt,
    map_response,
    _summarize_response,
    ResponseAssembler,
    lambda data, frame: frame.get("type") in LAST_FRAMES,
)
_COMPACT = _RESPONSES._replace(
    name="openai.compact",
    map_reply=_map_compaction,
    summarize=lambda reply: _summarize_response({"status": "completed"} | reply),
)

OPENAI = Provider(
    routes=[
        Route("/chat/completions", _CHAT, lambda body: isinstance(body.get("messages"), list)),
        Route("/responses", _RESPONSES, _is_responses_request, is_common=True),
        Route("/responses/[^/]+", _RESPONSES, method="GET", is_retrieval=True),
        Route("/responses/[^/]+/cancel", _RESPONSES, is_retrieval=True),
        Route("/responses/compact", _COMPACT),
        Route("/threads/[^/]+/messages"),
    ],
    finish_words={
        "stop": "stop",
        "completed": "stop",
        "tool_calls": "tool_calls",
        "function_call": "tool_calls",
        "length": "length",
        "max_output_tokens": "length",
        "content_filter": "filtered",
    },
    usage_paths={
        "input_tokens": ["prompt_tokens", "input_tokens"],
        "cached_tokens": [
            "prompt_tokens_details.cached_tokens",
            "input_tokens_details.cached_tokens",
        ],
        "cache_write_tokens": [
            "prompt_tokens_details.cache_write_tokens",
            "input_tokens_details.cache_write_tokens",
        ],
        "output_tokens": ["completion_tokens", "output_tokens"],
        "reasoning_tokens": [
            "completion_tokens_details.reasoning_tokens",
            "output_tokens_details.reasoning_tokens",
        ],
    },
    total="total_tokens",
)
