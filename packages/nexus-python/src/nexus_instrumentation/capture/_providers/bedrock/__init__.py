"""Bedrock's Converse API, and Claude's own messages through its `invoke`."""

from ...._protocol.ai_events import AiEvent, Json
from ..anthropic import MESSAGES_API
from ..events import given_fields, is_empty, list_of, with_details
from ..plain import PLAIN_API
from ..provider import ModelApi, Prompt, Provider, Route, Summary
from .messages import map_bedrock_message
from .stream import ConverseAssembler

# Not every client encodes the slash in an ARN.
_MODEL = "/model/([^/]+|arn[^/]+/[^/]+)"


def _read_prompt(request: Json) -> Prompt:
    system = {"role": "system", "content": request.get("system")}
    instructions = [] if is_empty(system["content"]) else map_bedrock_message(system)
    return Prompt(list_of(request.get("messages"), "messages"), map_bedrock_message, instructions)


def _map_reply(reply: Json) -> list[AiEvent]:
    message = {"role": "assistant"} | given_fields(given_fields(reply.get("output")).get("message"))
    details, extra = {"usage": reply.get("usage")}, {"stop_reason": reply.get("stopReason")}
    return with_details("assistant", map_bedrock_message(message), details, extra)


def _summarize(reply: Json) -> Summary:
    # Only a prompt router says which model answered.
    router = given_fields(given_fields(reply.get("trace")).get("promptRouter"))
    return Summary(router.get("invokedModelId"), reply.get("stopReason"), reply.get("usage"))


def _is_for_claude(request: Json) -> bool:
    """An ARN may not say whose model it is, and other models' bodies have `messages` too."""
    version, messages = request.get("anthropic_version"), request.get("messages")
    return isinstance(version, str) and isinstance(messages, list)


_CONVERSE = ModelApi(
    "bedrock.converse",
    lambda request: (None, False),
    _read_prompt,
    _map_reply,
    _summarize,
    ConverseAssembler,
    # The tokens come after the reason for stopping.
    lambda data, frame: isinstance(frame.get("metadata"), dict),
)

BEDROCK = Provider(
    routes=[
        Route(f"{_MODEL}/converse(?:-stream)?", _CONVERSE),
        Route(
            f"{_MODEL}/invoke(?:-with-response-stream)?",
            MESSAGES_API,
            _is_for_claude,
            otherwise=PLAIN_API,
        ),
    ],
    finish_words={"guardrail_intervened": "filtered", "content_filtered": "filtered"},
    usage_paths={
        "input_tokens": ["inputTokens"],
        "cached_tokens": ["cacheReadInputTokens"],
        "cache_write_tokens": ["cacheWriteInputTokens"],
        "output_tokens": ["outputTokens"],
    },
    left_out={"inputTokens": ["cacheReadInputTokens", "cacheWriteInputTokens"]},
    total="totalTokens",
    error_header="x-amzn-errortype",
)
