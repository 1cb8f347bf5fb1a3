from ...._protocol.ai_events import AiEvent, Json
from ..events import (
    append_text,
    chat_event,
    fields_of,
    first_given,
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


def role_of_item(item: object) -> object:
    """An item with no role is the model's, or a reference to one, unless it answers the model."""
    fields = fields_of(item, "an item")
    is_answer = str(fields.get("type")).endswith(("_output", "_response"))
    return fields.get("role", "user" if is_answer else "assistant")


def _map_built_in_call(item: object) -> list[AiEvent]:
    """A built-in tool runs at the provider, so its one item holds the call and the outcome."""
    fields = fields_of(item, "an item")
    kind, call_id, status = take(fields, "type"), take(fields, "id"), take(fields, "status")
    name, error = fields.pop("name", kind), take(fields, "error")
    arguments = take(fields, "arguments", "action", "queries", "code")
    result = take(fields, "output", "outputs", "result", "results")
    call = tool_event("tool.called", call_id, name, arguments, {"type": kind, **fields})
    if error or status == "failed":
        return [call, tool_event("tool.failed", call_id, name, first_given(error, status))]
    if status not in (None, "completed"):
        return [call]
    return [call, tool_event("tool.completed", call_id, name, result)]


def map_response_item(item: object) -> list[AiEvent]:
    """Maps an item of the Responses API. One of an unknown type is kept as a block."""
    fields = fields_of(item, "an item")
    kind, status = take(fields, "type"), take(fields, "status")
    if "role" in fields:
        return map_openai_message(fields)
    if "call_id" not in fields:
        if str(kind).endswith("_call"):
            return _map_built_in_call(item)
        return [chat_event(role_of_item(item), [item])]
    unusual = {"type": None if str(kind).startswith("function_call") else kind}
    call_id, name = take(fields, "call_id"), take(fields, "name")
    # Some servers leave `call_id` empty, and join a result to its call by the item's own ID.
    call_id = call_id or first_given(fields.get("id"), call_id)
    if str(kind).endswith("_output"):
        outcome = "tool.failed" if status == "failed" else "tool.completed"
        return [tool_event(outcome, call_id, name, take(fields, "output"), unusual | fields)]
    arguments = take(fields, "arguments", "input", "action", "operation")
    name = first_given(name, kind)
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
