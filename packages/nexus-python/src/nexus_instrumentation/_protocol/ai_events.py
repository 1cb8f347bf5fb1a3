"""The `ai.*` events: their types, schemas and payloads. conformance/capture has the rules."""

from typing import Any, NamedTuple

from .span import Span
from .text import compact_json

Json = dict[str, Any]

# The attribute that holds names and numbers about agents and model calls.
AI_ATTRIBUTE = "nexus.ai"

CHAT_SCHEMA = "ai.chat.v1"
TOOL_SCHEMA = "ai.tool.v1"

# A type and a schema each.
MODEL_REQUESTED = ("model.requested", "ai.request.v1")
MODEL_COMPLETED = ("model.completed", "ai.reply.v1")
MODEL_PIECE = ("model.piece", "ai.piece.v1")

# The only key of an object that stands where a value was too large, or could not be JSON.
OMITTED_MARKER = "nexus.omitted"


class AiEvent(NamedTuple):
    """An event without its IDs and time."""

    type: str
    schema: str
    payload: Json

    @property
    def is_tool_result(self) -> bool:
        return self.type in ("tool.completed", "tool.failed")


def given(**fields: object) -> Json:
    """Leaves out the fields that are None."""
    return {name: value for name, value in fields.items() if value is not None}


def add_ai_attribute(span: Span, ai: Json) -> None:
    """Adds `nexus.ai`, as it is given, to a span from the builder."""
    others = span["attributes_json"][:-1]
    span["attributes_json"] = f'{others},"{AI_ATTRIBUTE}":{compact_json(ai)}}}'


def message_event(
    type: str,
    role: str,
    content: object,
    message_id: object = None,
    model: object = None,
    usage: object = None,
) -> AiEvent:
    payload = {"role": role, "content": content}
    if message_id is not None or model is not None or usage is not None:
        payload |= given(message_id=message_id, model=model, usage=usage)
    return AiEvent(type, CHAT_SCHEMA, payload)


def model_failed_event(error: object, model: object) -> AiEvent:
    return AiEvent("model.failed", CHAT_SCHEMA, {"error": error, **given(model=model)})


def tool_called_event(call_id: object, name: object, arguments: object) -> AiEvent:
    payload = {"call_id": call_id, "name": name, "arguments": arguments}
    return AiEvent("tool.called", TOOL_SCHEMA, payload)


def tool_result_event(
    call_id: object, name: object, result: object = None, error: object = None
) -> AiEvent:
    payload = {"call_id": call_id, **given(name=name)}
    if result is not None or error is None:
        payload["result"] = result
    payload |= given(error=error)
    return AiEvent("tool.completed" if error is None else "tool.failed", TOOL_SCHEMA, payload)
