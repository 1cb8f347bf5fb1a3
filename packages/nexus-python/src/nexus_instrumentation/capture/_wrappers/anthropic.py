from .._mappers.anthropic import map_anthropic_message
from .._mappers.events import Json, chat_event, list_of
from .._streams.anthropic import MessageAssembler
from .model_call import OnError, SessionSource
from .new_events import Prompt
from .provider_api import ProviderApi, has_assistant_role
from .wrap_client import Client, wrap_client


def _read_prompt(request: Json) -> Prompt:
    system = [chat_event("system", request["system"])] if request.get("system") else []
    messages = list_of(request.get("messages"), "messages")
    return Prompt(messages, has_assistant_role, map_anthropic_message, system)


_APIS = {"/v1/messages": ProviderApi(_read_prompt, map_anthropic_message, MessageAssembler)}


def wrap_anthropic(
    client: Client, session: SessionSource, *, on_error: OnError | None = None
) -> Client:
    """A copy of an Anthropic client, blocking or async, that records its messages in a session.

    `session` may be a function that picks one for each request, or None to leave it unrecorded.
    `on_error` hears of anything that could not be recorded; the default logs a warning.
    """
    return wrap_client(client, _APIS, session, on_error)
