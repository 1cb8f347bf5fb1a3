"""The `ai.*` events: their types, schemas and payloads. conformance/capture has the rules."""

from typing import Any, NamedTuple

from .identifiers import is_short_string
from .limits import MAX_SEQUENCE
from .span import Span, add_attribute

Json = dict[str, Any]

# The attribute that holds names and numbers about agents and model calls.
AI_ATTRIBUTE = "nexus.ai"

# Its fields, in the order of the wire. Those that are not counts are short strings.
TOKEN_FIELDS = (
    "input_tokens",
    "cached_tokens",
    "cache_write_tokens",
    "output_tokens",
    "reasoning_tokens",
)
AGENT_FIELDS = ("agent", "parent_call", "run", "parent")
_AI_FIELDS = (
    *AGENT_FIELDS,
    *("call", "tool", "answers", "outcome", "returns", "source", "retries"),
    *("endpoint", "path", "status"),
    *("provider", "model", "duration_ms", "first_token_ms", "finish", *TOKEN_FIELDS),
)
_COUNTS = frozenset(("status", "duration_ms", "first_token_ms", *TOKEN_FIELDS))

CHAT_SCHEMA = "ai.chat.v1"
TOOL_SCHEMA = "ai.tool.v1"

# A type and a schema each.
MODEL_REQUESTED = ("model.requested", "ai.request.v1")
MODEL_COMPLETED = ("model.completed", "ai.reply.v1")
MODEL_PIECE = ("model.piece", "ai.piece.v1")
CALL_BODIES = (MODEL_REQUESTED, MODEL_COMPLETED, MODEL_PIECE)

# By a tool event's type, the member that holds its value.
TOOL_VALUE_KEYS = {
    "tool.called": "arguments",
    "tool.completed": "result",
    "tool.failed": "error",
    "tool.paused": "reason",
    "tool.sent": "result",
}
_TEXT_BLOCK_TYPES = ("text", "input_text", "output_text")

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


def first_given(*values: object) -> Any:
    return next((value for value in values if value is not None), None)


def is_count(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= MAX_SEQUENCE and value % 1 == 0


def block_text(block: object) -> str | None:
    """The text of one block of a message's content, if it is a text block."""
    # Bedrock and Gemini give a text block no type, and nothing else.
    if isinstance(block, dict) and (block.get("type") in _TEXT_BLOCK_TYPES or len(block) == 1):
        block = block.get("text")
    return block if isinstance(block, str) else None


def add_ai_attribute(span: Span, ai: Json) -> None:
    """Adds `nexus.ai` to a span from the builder, without what is no fit name or count."""
    fit = {
        name: ai[name]
        for name in _AI_FIELDS
        if name in ai and (is_count if name in _COUNTS else is_short_string)(ai[name])
    }
    if fit:
        add_attribute(span, AI_ATTRIBUTE, fit)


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


def tool_step_event(type: str, call_id: object, name: object, value: object) -> AiEvent:
    payload = {"call_id": call_id, **given(name=name), TOOL_VALUE_KEYS[type]: value}
    return AiEvent(type, TOOL_SCHEMA, payload)
