from typing import Any

from ...._protocol.ai_events import Json
from ..._parts.json_text import parse_object
from ..events import append_text, given_fields, objects_in

# Strings that some servers repeat whole in every chunk. All others come piece by piece.
_WHOLE_KEYS = ("role", "id", "type", "name")
# Azure opens with a chunk in which these are empty.
_HEAD_KEYS = ("id", "model", "created")


def _append_to_blocks(blocks: list[Any], text: str) -> None:
    """Text joins the text block that ends the list, or begins one."""
    last = blocks[-1] if blocks else None
    if isinstance(last, dict) and last.get("type") == "text" and isinstance(last.get("text"), str):
        last["text"] += text
    elif text:
        blocks.append({"type": "text", "text": text})


def _merge_delta(target: Json, delta: Json) -> Json:
    for key, value in delta.items():
        earlier = target.get(key)
        if value is None:
            continue
        if key in _WHOLE_KEYS:
            target[key] = earlier or value
        elif isinstance(value, str):
            # A model may send its content as blocks while it thinks, and then as plain text.
            if isinstance(earlier, list):
                _append_to_blocks(earlier, value)
            else:
                append_text(target, key, value)
        elif isinstance(value, list):
            target[key] = earlier if isinstance(earlier, list) else []
            if isinstance(earlier, str):
                _append_to_blocks(target[key], earlier)
            target[key] += value
        elif isinstance(value, dict):
            target[key] = _merge_delta(earlier if isinstance(earlier, dict) else {}, value)
        else:
            target[key] = value
    return target


def _begins_another(call: Json, piece: Json, is_numbered: bool) -> bool:
    """Some servers give every call the same index, or none, and some give no ID either."""
    so_far, added = given_fields(call.get("function")), given_fields(piece.get("function"))
    name, arguments = added.get("name"), so_far.get("arguments")
    if piece.get("id") and call.get("id"):
        return piece["id"] != call["id"] and (not is_numbered or bool(name))
    if not name or not so_far.get("name"):
        return False
    if name != so_far["name"]:
        return True
    has_more = bool(added.get("arguments"))
    return has_more and isinstance(arguments, str) and parse_object(arguments) is not None


class _Choice:
    def __init__(self) -> None:
        self.finish_reason: object = None
        self._message: Json = {}
        self._calls: list[Json] = []
        self._call_at: dict[object, Json] = {}
        self._last_call: Json | None = None
        # Such as `logprobs`.
        self._others: Json = {}

    def add(self, piece: Json) -> bool:
        delta = given_fields(piece.pop("delta", None))
        has_output = any(key != "role" and value not in ("", []) for key, value in delta.items())
        calls = delta.pop("tool_calls", None)
        _merge_delta(self._message, delta)
        for call in objects_in(calls):
            self._add_call(call.pop("index", None), call)
        reason = piece.pop("finish_reason", None)
        self.finish_reason = self.finish_reason or reason
        piece.pop("message", None)
        if piece:
            _merge_delta(self._others, {"logprobs": piece.pop("logprobs", None)}).update(piece)
        return has_output

    def _add_call(self, index: object, piece: Json) -> None:
        call = self._call_at.get(index)
        if index is None:
            same = (
                each for each in self._calls if each.get("id") and each["id"] == piece.get("id")
            )
            call = next(same, self._last_call)
        if call is None or _begins_another(call, piece, index is not None):
            call = {}
            self._calls.append(call)
        self._call_at[index] = self._last_call = _merge_delta(call, piece)

    def whole(self, index: object) -> Json:
        message = {"role": "assistant", "content": None, **self._message}
        # A stream opens with empty content even where the whole reply has none.
        if message["content"] == "" and (self._calls or message.get("refusal")):
            message["content"] = None
        if self._calls:
            message["tool_calls"] = self._calls
        reason = self.finish_reason or None
        return {"index": index, "message": message, **self._others, "finish_reason": reason}


class CompletionAssembler:
    def __init__(self) -> None:
        self._head: Json = {}
        self._choices: dict[object, _Choice] = {}

    def add(self, frame: Json) -> bool:
        for key, value in frame.items():
            # `obfuscation` is random padding that hides the length of each chunk.
            is_kept = value is not None and key not in ("choices", "obfuscation")
            if is_kept and not (key in _HEAD_KEYS and self._head.get(key)):
                self._head[key] = value
        has_output = False
        for piece in map(given_fields, objects_in(frame.get("choices"))):
            index = piece.pop("index", 0)
            if index not in self._choices:
                self._choices[index] = _Choice()
            has_output |= self._choices[index].add(piece)
        return has_output

    def reply(self) -> Json:
        choices = [choice.whole(index) for index, choice in self._choices.items()]
        return self._head | {"object": "chat.completion", "choices": choices}

    def is_complete(self) -> bool:
        return bool(self._choices) and all(one.finish_reason for one in self._choices.values())
