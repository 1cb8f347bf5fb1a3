from dataclasses import dataclass, field

from .._mappers.events import Json, fields_of, first_given, list_of, take
from .assembler import append_text, given_fields

# Strings that some servers repeat whole in every chunk. All others come piece by piece.
_WHOLE_KEYS = ("role", "id", "type", "name")


def _merge_delta(target: Json, delta: Json) -> Json:
    for key, value in given_fields(delta).items():
        earlier = target.get(key)
        if key in _WHOLE_KEYS:
            target[key] = earlier or value
        elif isinstance(value, str):
            append_text(target, key, value)
        elif isinstance(value, list) and isinstance(earlier, list):
            earlier += value
        elif isinstance(value, dict):
            target[key] = _merge_delta(earlier if isinstance(earlier, dict) else {}, value)
        else:
            target[key] = value
    return target


@dataclass
class _Choice:
    message: Json = field(default_factory=dict)
    calls: dict[object, Json] = field(default_factory=dict)
    last_call: object = None
    finish_reason: object = None

    def add(self, piece: Json) -> None:
        delta = given_fields(piece.get("delta"))
        for call in list_of(take(delta, "tool_calls"), "tool_calls"):
            call = fields_of(call, "a tool call")
            # Some compatible servers number no call, and tell them apart by ID alone.
            self.last_call = first_given(take(call, "index"), call.get("id") or self.last_call)
            _merge_delta(self.calls.setdefault(self.last_call, {}), call)
        _merge_delta(self.message, delta)
        self.finish_reason = self.finish_reason or piece.get("finish_reason")

    def whole(self) -> Json:
        message = {"role": "assistant", **self.message, "tool_calls": list(self.calls.values())}
        # A stream opens with empty content even where the whole reply has none.
        if message.get("content") == "" and (self.calls or message.get("refusal")):
            message["content"] = None
        return {"message": message, "finish_reason": self.finish_reason}


class CompletionAssembler:
    def __init__(self) -> None:
        self._head: Json = {}
        self._choices: dict[object, _Choice] = {}

    def add(self, chunk: Json) -> None:
        for name in ("id", "model"):
            self._head[name] = self._head.get(name) or chunk.get(name)
        self._head["usage"] = first_given(chunk.get("usage"), self._head.get("usage"))
        for piece in list_of(chunk.get("choices"), "choices"):
            piece = fields_of(piece, "a choice")
            self._choices.setdefault(piece.get("index"), _Choice()).add(piece)

    def reply(self) -> Json:
        return self._head | {"choices": [choice.whole() for choice in self._choices.values()]}

    def is_complete(self) -> bool:
        return bool(self._choices) and all(one.finish_reason for one in self._choices.values())
