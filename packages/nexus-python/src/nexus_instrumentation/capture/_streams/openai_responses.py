from ..._protocol.ai_events import Json
from .assembler import append_text

WHOLE_EVENTS = ("response.completed", "response.incomplete")

# Where each kind of delta belongs in its item. They matter only if the item is never done.
_DELTA_KEYS = {
    "response.output_text.delta": "content",
    "response.refusal.delta": "refusal",
    "response.reasoning_summary_text.delta": "summary",
    "response.function_call_arguments.delta": "arguments",
    "response.mcp_call_arguments.delta": "arguments",
    "response.custom_tool_call_input.delta": "input",
}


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
        self._complete = self._complete or kind in WHOLE_EVENTS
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
