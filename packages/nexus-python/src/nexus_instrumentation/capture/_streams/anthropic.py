import json

from .._mappers.events import Json, list_of, take
from .assembler import append_text, given_fields


def _add_delta(block: Json, delta: Json) -> None:
    take(delta, "type")
    if citation := take(delta, "citation"):
        block["citations"] = [*list_of(block.get("citations"), "citations"), citation]
    # Each kind of delta names the field that it extends, so kinds added later are kept too.
    for key, value in delta.items():
        if isinstance(value, str):
            append_text(block, key, value)
        else:
            block[key] = value


def _finish_block(block: Json) -> Json:
    block = dict(block)
    if text := take(block, "partial_json"):
        try:
            block["input"] = json.loads(text)
        except ValueError:
            # The stream ended inside the arguments, so their text is all there is.
            block["input"] = text
    return block


class MessageAssembler:
    def __init__(self) -> None:
        self._message: Json = {"role": "assistant"}
        self._blocks: dict[object, Json] = {}

    def add(self, chunk: Json) -> None:
        kind, index = take(chunk, "type"), take(chunk, "index")
        delta, usage = given_fields(take(chunk, "delta")), given_fields(take(chunk, "usage"))
        if kind == "message_start":
            self._message = given_fields(chunk.get("message"))
            for block in list_of(self._message.get("content"), "content"):
                self._blocks[len(self._blocks)] = given_fields(block)
        elif kind == "content_block_start":
            self._blocks[index] = chunk["content_block"]
        elif kind == "content_block_delta":
            _add_delta(self._blocks.setdefault(index, {}), delta)
        elif kind == "message_delta":
            totals = given_fields(self._message.get("usage")) | usage
            self._message |= given_fields(chunk) | delta | {"usage": totals}

    def reply(self) -> Json:
        return self._message | {"content": list(map(_finish_block, self._blocks.values())) or None}

    def is_complete(self) -> bool:
        return bool(self._message.get("stop_reason"))
