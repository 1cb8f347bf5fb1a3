from collections.abc import Callable
from typing import NamedTuple

from ..._protocol.ai_events import AiEvent, Json
from .._calls.new_events import Prompt
from .._mappers.anthropic import map_anthropic_message
from .._mappers.events import chat_event, first_given, list_of
from .._mappers.openai import map_completion, map_openai_message
from .._mappers.openai_responses import is_model_item, map_response, map_response_item
from .._streams.anthropic import MessageAssembler
from .._streams.assembler import Assembler, given_fields, objects_in
from .._streams.openai_chat import CompletionAssembler
from .._streams.openai_responses import WHOLE_EVENTS, ResponseAssembler


class ModelApi(NamedTuple):
    """How to read the requests, replies and streams of one API."""

    # The `api` of its request and reply events.
    name: str
    read_prompt: Callable[[Json], Prompt]
    map_reply: Callable[[Json], list[AiEvent]]
    # The provider's own word for why a reply ended.
    finish_word: Callable[[Json], object]
    assemble: Callable[[], Assembler]
    # The types of the frames that end a stream. With none, `[DONE]` does.
    last_frames: tuple[str, ...]


def _role_field(message: object) -> object:
    return message.get("role") if isinstance(message, dict) else None


def _system_events(content: object) -> list[AiEvent]:
    return [] if content in (None, "") else [chat_event("system", content)]


def _read_chat_prompt(request: Json) -> Prompt:
    return Prompt(list_of(request.get("messages"), "messages"), _role_field, map_openai_message, [])


def _read_responses_prompt(request: Json) -> Prompt:
    items, instructions = request.get("input"), _system_events(request.get("instructions"))
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    # A stored prompt's variables often hold the user's question.
    if isinstance(request.get("prompt"), dict):
        instructions.append(chat_event("user", [{"type": "prompt", **request["prompt"]}]))

    def role_of(item: object) -> object:
        return "assistant" if is_model_item(item) else _role_field(item)

    return Prompt(list_of(items, "input"), role_of, map_response_item, instructions)


def _read_messages_prompt(request: Json) -> Prompt:
    messages = list_of(request.get("messages"), "messages")
    system = _system_events(request.get("system"))
    return Prompt(messages, _role_field, map_anthropic_message, system)


def _chat_finish(reply: Json) -> object:
    return (objects_in(reply.get("choices")) or [{}])[0].get("finish_reason")


def _response_finish(reply: Json) -> object:
    reason = given_fields(reply.get("incomplete_details")).get("reason")
    return first_given(reason, reply.get("status"))


OPENAI_CHAT = ModelApi(
    "openai.chat", _read_chat_prompt, map_completion, _chat_finish, CompletionAssembler, ()
)
OPENAI_RESPONSES = ModelApi(
    "openai.responses",
    _read_responses_prompt,
    map_response,
    _response_finish,
    ResponseAssembler,
    (*WHOLE_EVENTS, "response.failed"),
)
ANTHROPIC_MESSAGES = ModelApi(
    "anthropic.messages",
    _read_messages_prompt,
    map_anthropic_message,
    lambda reply: reply.get("stop_reason"),
    MessageAssembler,
    ("message_stop",),
)
