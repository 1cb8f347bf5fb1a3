import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..._protocol.ai_events import TOOL_SCHEMA, AiEvent
from ..._protocol.compact_json import compact_json
from .._mappers.events import plain_text


class Prompt(NamedTuple):
    """A provider's request, as far as choosing what to record needs it."""

    messages: list[Any]
    role_of: Callable[[Any], object]
    map: Callable[[Any], list[AiEvent]]
    # What the provider keeps apart from the messages, such as a system prompt.
    instructions: list[AiEvent]

    def events(self, start: int, end: int | None = None) -> list[AiEvent]:
        return [event for message in self.messages[start:end] for event in self.map(message)]

    def tool_events(self, start: int, end: int | None = None) -> list[AiEvent]:
        return [event for event in self.events(start, end) if event.schema == TOOL_SCHEMA]

    def is_from_model(self, at: int) -> bool:
        return self.role_of(self.messages[at]) == "assistant"

    def start_of_run(self, end: int, from_model: bool) -> int:
        """Where the messages that are, or are not, the model's begin, going back from `end`."""
        while end and self.is_from_model(end - 1) == from_model:
            end -= 1
        return end


class Place(NamedTuple):
    """Where a request's new messages were."""

    # How many messages came before them.
    start: int = 0
    # Their events, as JSON text.
    sent: tuple[str, ...] = ()
    # How many of those came before a prefill, and the prefill's text.
    asked: int = 0
    prefill: str = ""


@dataclass(slots=True)
class LastCall:
    """What a conversation's last call leaves for the next. Without it, the request decides."""

    # Its events, as JSON text.
    instructions: tuple[str, ...]
    place: Place
    # Whether the call ended with no whole reply, so that the caller may send the same again.
    unanswered: bool = False
    # The IDs of the tool calls in the reply.
    open_calls: set[object] = field(default_factory=set)


def _texts_of(events: list[AiEvent]) -> tuple[str, ...]:
    return tuple(compact_json(event.payload) for event in events)


def _since_open_calls(
    turns: Prompt, start: int, tail: list[AiEvent], calls: set[object]
) -> list[AiEvent]:
    """What lies between the last reply's tool calls and the model's last turn in the request.

    A loop may put each result right after its call, or add a call of its own in the model's voice.
    """
    unanswered = calls - {event.payload["call_id"] for event in tail if event.is_tool_result}
    events: list[AiEvent] = []
    passed: list[AiEvent] = []
    for at in reversed(range(start)):
        if not unanswered:
            break
        tools = turns.tool_events(at, at + 1)
        if not tools and not turns.is_from_model(at):
            break
        for event in reversed(tools):
            call_id = event.payload["call_id"]
            if event.is_tool_result and call_id in unanswered:
                unanswered.remove(call_id)
                events, passed = [event, *passed, *events], []
            elif call_id not in calls:
                passed.insert(0, event)
    return events


def _goes_on_with_reply(turns: Prompt, start: int, end: int, last: LastCall | None) -> bool:
    """Whether the model's words from `end` on are its own reply, and not put in its mouth."""
    if end == len(turns.messages):
        return False
    if turns.tool_events(end):
        return True
    if not last or last.unanswered or last.place.start != start:
        return False
    _, sent, asked, prefill = last.place
    if _texts_of(turns.events(start, end)) != sent[:asked]:
        return False
    closing = plain_text(turns.events(end))
    return not prefill or (closing != prefill and closing.startswith(prefill))


def _opens_with_greeting(turns: Prompt, start: int, last: LastCall | None) -> bool:
    """Whether all before `start` is a greeting that the application wrote, and no call recorded."""
    if last and not (last.place.start == 0 and last.unanswered):
        return False
    return turns.start_of_run(start, from_model=True) == 0 and not turns.tool_events(0, start)


def _new_turns(turns: Prompt, last: LastCall | None) -> tuple[list[AiEvent], Place]:
    length = len(turns.messages)
    end = turns.start_of_run(length, from_model=True)
    start = turns.start_of_run(end, from_model=False)
    if _goes_on_with_reply(turns, start, end, last):
        if not last:
            return [], Place(start)
        return _since_open_calls(turns, length, [], last.open_calls), last.place
    if _opens_with_greeting(turns, start, last):
        start = 0
    question, closing = turns.events(start, end), turns.events(end)
    tail = question + closing
    place = Place(start, _texts_of(tail), len(question), plain_text(closing))
    if last and last.unanswered and last.place.start == start:
        same = itertools.takewhile(bool, map(str.__eq__, place.sent, last.place.sent))
        return tail[sum(same) :], place
    earlier = _since_open_calls(turns, start, tail, last.open_calls) if last else []
    return earlier + tail, place


def new_events(prompt: Prompt, last: LastCall | None) -> tuple[list[AiEvent], LastCall]:
    """The events of a request that no earlier call recorded.

    A request repeats the conversation so far, and all of it up to the model's last turn was
    recorded when that turn was.
    """
    opening = 0
    for message in prompt.messages:
        if prompt.role_of(message) not in ("system", "developer"):
            break
        opening += 1
    system = prompt.instructions + prompt.events(0, opening)
    events, place = _new_turns(prompt._replace(messages=prompt.messages[opening:]), last)
    call = LastCall(_texts_of(system), place)
    return (events if last and last.instructions == call.instructions else system + events), call
