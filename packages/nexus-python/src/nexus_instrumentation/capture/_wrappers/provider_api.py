from collections import deque
from collections.abc import Callable, Iterator, Mapping, ValuesView
from typing import Any, NamedTuple

from .._mappers.events import Json, MappedEvent
from .._streams.assembler import Assembler
from .model_call import ModelCall
from .new_events import Prompt

# What both clients put where an argument was not given.
_MARKERS = ("Omit", "NotGiven")


class ProviderApi(NamedTuple):
    """How to read the requests and replies of one provider's API."""

    read_prompt: Callable[[Json], Prompt]
    map_reply: Callable[[Json], list[MappedEvent]]
    assemble: Callable[[], Assembler]


def has_assistant_role(message: object) -> bool:
    return isinstance(message, dict) and message.get("role") == "assistant"


def as_sent(value: Any) -> Any:
    """A copy of a client's value in the shape that it has on the wire: no field that is unset."""
    if hasattr(type(value), "model_dump"):
        private = getattr(value, "__api_exclude__", None)
        return value.model_dump(
            mode="json", by_alias=True, exclude_unset=True, exclude=private, warnings=False
        )
    if isinstance(value, Mapping):
        given = ((key, item) for key, item in value.items() if type(item).__name__ not in _MARKERS)
        return {key: as_sent(item) for key, item in given}
    if isinstance(value, (list, tuple, deque, ValuesView)):
        return [as_sent(item) for item in value]
    return value


def with_lists(value: Any) -> Any:
    """The same request with lists for its iterators, which could be read only once."""
    if type(value) is dict:
        return {key: with_lists(item) for key, item in value.items()}
    if type(value) in (list, tuple) or (isinstance(value, Iterator) and not hasattr(value, "read")):
        return [with_lists(item) for item in value]
    return value


def record_reply(call: ModelCall, api: ProviderApi, reply: Json) -> None:
    """A reply that reports its own failure holds only what came before that."""
    if reply.get("error"):
        with call.guard():
            call.partial_reply(api.map_reply(reply))
        call.fail(reply["error"])
    else:
        call.reply(api.map_reply(reply))


class StreamWatcher:
    def __init__(self, call: ModelCall, api: ProviderApi) -> None:
        self._call = call
        self._api = api
        self._assembler = api.assemble()
        self._ended = False

    def add(self, chunk: object) -> None:
        with self._call.guard():
            self._assembler.add(as_sent(chunk))

    def end(self, failure: Exception | None = None) -> None:
        """Records the reply, once, with the error that stopped the stream if one did."""
        if self._ended:
            return
        self._ended = True
        call, reply = self._call, {}
        with call.guard():
            reply = self._assembler.reply()
            record = call.reply if self._assembler.is_complete() else call.partial_reply
            record(self._api.map_reply(reply))
        if error := failure or reply.get("error"):
            call.fail(error)
