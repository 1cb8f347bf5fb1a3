from ...._protocol.ai_events import AiEvent, Json
from ..events import (
    chat_event,
    fields_of,
    is_empty,
    list_of,
    role_of,
    take,
    take_details,
    tool_event,
    with_details,
)


def _map_tool_call(call: object) -> AiEvent:
    """A function call, or a custom tool's free-form input."""
    outer = fields_of(call, "a tool call")
    call_id = take(outer, "id")
    take(outer, "type", "index")
    nested = take(outer, "function", "custom")
    # Logs often flatten a call, putting its name and arguments beside its ID.
    inner = outer if nested is None else fields_of(nested, '"function"')
    name, arguments = take(inner, "name"), take(inner, "arguments", "input")
    return tool_event("tool.called", call_id, name, arguments, outer | inner)


def map_openai_message(
    message: object, details: Json | None = None, extra: Json | None = None
) -> list[AiEvent]:
    """A chat event unless the content is null, then an event for each tool call.

    A tool message becomes a result. Strings stay as they are, `arguments` included. `details` and
    `extra` are what a completion keeps outside its message.
    """
    fields = fields_of(message, "a message")
    role, content = role_of(take(fields, "role")), take(fields, "content")
    if role in ("tool", "function"):
        call_id, name = take(fields, "tool_call_id"), take(fields, "name")
        return [tool_event("tool.completed", call_id, name, content, fields)]

    if content is not None and not (fields or details or extra):
        return [chat_event(role, content)]
    events = []
    if content is not None:
        events.append(chat_event(role, content))
    elif isinstance(fields.get("refusal"), str) and fields["refusal"]:
        # A refusal is the model's answer, so it goes where a reader looks, in OpenAI's block form.
        events.append(chat_event(role, [{"type": "refusal", "refusal": take(fields, "refusal")}]))
    events += map(_map_tool_call, list_of(take(fields, "tool_calls"), "tool_calls"))
    if (legacy_call := take(fields, "function_call")) and not is_empty(legacy_call):
        events.append(_map_tool_call({"function": legacy_call}))
    details = take_details(fields) | (details or {})
    return with_details(role, events, details, fields | (extra or {}))


def map_completion(completion: object) -> list[AiEvent]:
    """Maps a whole chat completion. With several choices, the first carries the usage."""
    fields = fields_of(completion, "a completion")
    details = take_details(fields)
    events = []
    for choice in list_of(fields.get("choices"), "choices"):
        choice = fields_of(choice, "a choice")
        extra = {"finish_reason": choice.get("finish_reason")}
        events += map_openai_message(choice.get("message"), details, extra)
        details.pop("usage", None)
    return events
