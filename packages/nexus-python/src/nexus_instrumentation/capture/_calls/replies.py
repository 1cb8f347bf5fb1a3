"""Ends a call with a reply that was not streamed."""

from .._apis.model_apis import OPENAI_RESPONSES
from .._parts.call_body import CallBody
from .._parts.json_text import write_json
from .call_memory import calls_of
from .failure import NOT_JSON, has_error, provider_failure, request_secrets
from .model_call import Ending, ModelCall

_PENDING = ("queued", "in_progress")


def _end_with(call: ModelCall, reply: CallBody) -> None:
    if has_error(reply.value):
        call.end(Ending(reply, failure=provider_failure(write_json(reply.value), reply.value)))
    else:
        call.end(Ending(reply, is_whole=True))


def record_reply(call: ModelCall, reply: CallBody | None) -> None:
    """A background response that only says to look again later leaves its call open."""
    if reply is None:
        call.end(Ending(failure=NOT_JSON))
        return
    waits = call.api is OPENAI_RESPONSES and reply.value.get("status") in _PENDING
    if waits:
        # The call stays in memory, where its request's body must not.
        call.secrets += request_secrets(call.http_request)
        call.http_request = None
    if waits or reply.value.get("background") is True:
        with call.scope.conversation() as conversation:
            calls_of(conversation).note_background(reply.value.get("id"), call if waits else None)
    if not waits:
        _end_with(call, reply)


def record_look(fresh: ModelCall, reply: CallBody | None) -> None:
    """`fresh` has not started, and stands in if another process asked for the response."""
    status = reply and reply.value.get("status")
    if reply is None or not isinstance(status, str) or status in _PENDING:
        return
    response_id, unknown = reply.value.get("id"), fresh if reply.value.get("background") else None
    with fresh.scope.conversation() as conversation:
        memory = calls_of(conversation)
        if call := memory.background.get(response_id, unknown):
            memory.note_background(response_id, None)
    if call:
        _end_with(call, reply)
