from ...._protocol.ai_events import AiEvent, Json, first_given
from ..events import (
    append_text,
    chat_event,
    fields_of,
    list_of,
    take,
    take_details,
    tool_event,
    with_details,
)
from .chat_messages import map_openai_message

_WHOLE_FRAMES = ("response.completed", "response.incomplete")
LAST_FRAMES = (*_WHOLE_FRAMES, "response.failed")

# Where each kind of delta belongs in its item. They matter only if the item is never done.
_DELTA_KEYS = {
    "response.output_text.delta": "content",
    "response.refusal.delta": "refusal",
    "response.reasoning_summary_text.delta": "summary",
    "response.function_call_arguments.delta": "arguments",
    "response.mcp_call_arguments.delta": "arguments",
    "response.custom_tool_call_input.delta": "input",
}

# Items in which the application or the platform steers the model.
_SYSTEM_ITEMS = (
    "configuration_update",
    "compaction_trigger",
    "current_time_reminder",
    "reasoning_deadline",
)
# Results that only the provider gives, within a reply.
_HOSTED_RESULTS = ("program_output", "clock_call_output", "multi_agent_call_output")
_ARGUMENT_KEYS = ("arguments", "input", "action", "actions", "operation", "code")
_RESULT_KEYS = ("output", "result", "tools")


def role_of_item(item: object) -> object:
    """Whose voice an item is in. A reference stands for an item of the model's."""
    fields = fields_of(item, "an item")
    kind = str(fields.get("type"))
    is_hosted = fields.get("execution") == "server" or kind in _HOSTED_RESULTS
    role = "user" if kind.endswith(("_output", "_response")) and not is_hosted else "assistant"
    return fields.get("role", "system" if kind in _SYSTEM_ITEMS else role)


def _take_first(fields: Json, keys: tuple[str, ...]) -> object:
    """Removes only the first of these members that has a value."""
    return next((fields.pop(key) for key in keys if fields.get(key) is not None), None)


def _map_built_in_call(item: object) -> list[AiEvent]:
    """A built-in tool runs at the provider, so its one item holds the call and the outcome."""
    fields = fields_of(item, "an item")
    kind, call_id, status = take(fields, "type"), take(fields, "id"), take(fields, "status")
    name, error = fields.pop("name", kind), take(fields, "error")
    arguments = take(fields, "arguments", "action", "queries", "code")
    # An image comes with the status `generating`.
    has_ended = status in (None, "completed") or bool(fields.get("result"))
    result = take(fields, "output", "outputs", "result", "results")
    call = tool_event("tool.called", call_id, name, arguments, {"type": kind, **fields})
    if error or status == "failed":
        return [call, tool_event("tool.failed", call_id, name, first_given(error, status))]
    if not has_ended:
        return [call]
    return [call, tool_event("tool.completed", call_id, name, result)]


def map_response_item(item: object) -> list[AiEvent]:
    """Maps an item of the Responses API. One of an unknown type is kept as a block."""
    fields = fields_of(item, "an item")
    type, status = take(fields, "type"), take(fields, "status")
    if "role" in fields:
        return map_openai_message(fields)
    kind = str(type)
    if not ("call_id" in fields or kind == "tool_search_call" or kind.endswith("_output")):
        if kind.endswith("_call"):
            return _map_built_in_call(item)
        return [chat_event(role_of_item(item), [item])]
    unusual = {"type": None if kind.startswith("function_call") else type}
    call_id, name = take(fields, "call_id"), take(fields, "name")
    # A search that the provider runs has no call ID, and its two items have different IDs. Other
    # servers and tools join a result to its call by the item's own ID.
    own_id = "tool_search" if kind.startswith("tool_search_") else fields.get("id")
    call_id = call_id or first_given(own_id, call_id)
    if kind.endswith("_output"):
        outcome = "tool.failed" if status == "failed" else "tool.completed"
        result = _take_first(fields, _RESULT_KEYS)
        return [tool_event(outcome, call_id, name, result, unusual | fields)]
    if (arguments := _take_first(fields, _ARGUMENT_KEYS)) is None:
        # A tool with no such member has its arguments among the item's own.
        arguments, fields = fields, {key: fields.pop(key, None) for key in ("id", "execution")}
    name = first_given(name, type)
    return [tool_event("tool.called", call_id, name, arguments, unusual | fields)]


def map_response(response: object) -> list[AiEvent]:
    """Maps a whole reply of the Responses API."""
    fields = fields_of(response, "a response")
    items = list_of(fields.get("output"), "output")
    events = [event for item in items for event in map_response_item(item)]
    extra = {name: fields.get(name) for name in ("status", "incomplete_details")}
    return with_details("assistant", events, take_details(fields), extra)


class ResponseAssembler:
    def __init__(self) -> None:
        self._response: Json = {}
        self._items: dict[object, Json] = {}
        self._complete = False

    def add(self, frame: Json) -> bool:
        kind, index = str(frame.get("type")), frame.get("output_index")
        if isinstance(frame.get("response"), dict):
            self._response = frame["response"]
        if isinstance(frame.get("item"), dict):
            self._items[index] = frame["item"]
        self._complete = self._complete or kind in _WHOLE_FRAMES
        if kind in _DELTA_KEYS:
            item = self._items.setdefault(index, {"role": "assistant"})
            append_text(item, _DELTA_KEYS[kind], frame.get("delta"))
        return kind.endswith(".delta")

    def reply(self) -> Json:
        if self._complete and self._response.get("output"):
            return self._response
        return self._response | {"output": list(self._items.values())}

    def is_complete(self) -> bool:
        return self._complete
