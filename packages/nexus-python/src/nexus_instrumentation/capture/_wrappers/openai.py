from .._mappers.events import Json, chat_event, list_of
from .._mappers.openai import map_completion, map_openai_message
from .._mappers.openai_responses import is_model_item, map_response, map_response_item
from .._streams.openai_chat import CompletionAssembler
from .._streams.openai_responses import ResponseAssembler
from .model_call import OnError, SessionSource
from .new_events import Prompt
from .provider_api import ProviderApi, has_assistant_role
from .wrap_client import Client, wrap_client


def _read_chat_prompt(request: Json) -> Prompt:
    messages = list_of(request.get("messages"), "messages")
    return Prompt(messages, has_assistant_role, map_openai_message)


def _read_responses_prompt(request: Json) -> Prompt:
    items, instructions = request.get("input"), request.get("instructions")
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    is_first = not request.get("previous_response_id")
    system = [chat_event("system", instructions)] if instructions and is_first else []
    return Prompt(list_of(items, "input"), is_model_item, map_response_item, system)


_APIS = {
    "/chat/completions": ProviderApi(_read_chat_prompt, map_completion, CompletionAssembler),
    "/responses": ProviderApi(_read_responses_prompt, map_response, ResponseAssembler),
}


def wrap_openai(
    client: Client, session: SessionSource, *, on_error: OnError | None = None
) -> Client:
    """A copy of an `openai` client, blocking or async, that records completions and responses.

    `session` may be a function that picks one for each request, or None to leave it unrecorded.
    `on_error` hears of anything that could not be recorded; the default logs a warning.
    """
    return wrap_client(client, _APIS, session, on_error)
