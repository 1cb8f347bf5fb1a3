"""Chooses the events of a request that no earlier call recorded.

A request repeats the conversation so far, and all of it up to the model's last turn was recorded
when that turn was.
"""

import itertools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..._intake.conversations import digest
from ..._protocol.ai_events import TOOL_SCHEMA, AiEvent
from ..._protocol.text import compact_json
from .._parts.earlier_bodies import EarlierBodies
from .._providers.events import plain_text
from .._providers.provider import Prompt

# More jobs than one agent has waiting at once.
_MAX_BACKGROUND_RESPONSES = 64
# Covers an open call, which holds no body.
_BACKGROUND_BYTES = 4096
# What Python spends on one digest in a tuple.
_SENT_BYTES = 64


class Turns:
    """The messages of a request that follow its instructions."""

    def __init__(self, prompt: Prompt) -> None:
        messages, self._map, instructions, self._role_of, self.follows = prompt
        roles = map(self._role_of, messages)
        opening = len(list(itertools.takewhile(("system", "developer").__contains__, roles)))
        self.instructions = instructions + self._events_of(messages[:opening])
        self._messages = messages[opening:]
        self.length = len(self._messages)

    def _events_of(self, messages: list[Any]) -> list[AiEvent]:
        return [event for message in messages for event in self._map(message)]

    def events(self, start: int, end: int | None = None) -> list[AiEvent]:
        return self._events_of(self._messages[start:end])

    def tool_events(self, start: int, end: int | None = None) -> list[AiEvent]:
        return [event for event in self.events(start, end) if event.schema == TOOL_SCHEMA]

    def is_from_model(self, at: int) -> bool:
        return self._role_of(self._messages[at]) == "assistant"

    def start_of_run(self, end: int, from_model: bool) -> int:
        """Where the messages that are, or are not, the model's begin, going back from `end`."""
        while end and self.is_from_model(end - 1) == from_model:
            end -= 1
        return end


class Place(NamedTuple):
    """Where a request's new messages were."""

    # How many messages came before them.
    start: int = 0
    # The digests of their events, and how many of those came before a prefill.
    sent: tuple[bytes, ...] = ()
    asked: int = 0
    # The length and the digest of the prefill's text.
    prefill: tuple[int, bytes] = (0, b"")


@dataclass(slots=True)
class LastCall:
    """What a conversation's last call leaves for the next. Without it, the request decides."""

    instructions: tuple[bytes, ...] = ()
    place: Place = field(default_factory=Place)
    # Whether the call ended with no whole reply, so that the caller may send the same again.
    unanswered: bool = False
    # The IDs of the tool calls in the reply.
    open_calls: set[object] = field(default_factory=set)


def _digests_of(events: list[AiEvent]) -> tuple[bytes, ...]:
    return tuple(digest(compact_json(event.payload)) for event in events)


def _since_open_calls(
    turns: Turns, start: int, tail: list[AiEvent], calls: set[object]
) -> list[AiEvent]:
    """What lies between the last reply's tool calls and the model's last turn in the request.

    A loop may put each result right after its call, or add a call of its own in the model's voice.
    """
    unanswered = calls - {event.payload["call_id"] for event in tail if event.is_tool_result}
    # Both are latest first.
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
                events += [*passed, event]
                passed = []
            elif call_id not in calls:
                passed.append(event)
    return events[::-1]


def _goes_on_with_reply(turns: Turns, start: int, end: int, last: LastCall | None) -> bool:
    """Whether the model's words from `end` on are its own reply, and not put in its mouth."""
    if end == turns.length:
        return False
    if turns.tool_events(end):
        return True
    if not last or last.unanswered or last.place.start != start:
        return False
    _, sent, asked, (length, prefill) = last.place
    if _digests_of(turns.events(start, end)) != sent[:asked]:
        return False
    closing = plain_text(turns.events(end))
    return not length or (len(closing) > length and digest(closing[:length]) == prefill)


def _opens_with_greeting(turns: Turns, start: int, last: LastCall | None) -> bool:
    """Whether all before `start` is a greeting that the application wrote, and no call recorded."""
    if last and not (last.place.start == 0 and last.unanswered):
        return False
    return turns.start_of_run(start, from_model=True) == 0 and not turns.tool_events(0, start)


def _new_turns(turns: Turns, last: LastCall | None) -> tuple[list[AiEvent], Place]:
    length = turns.length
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
    prefill = plain_text(closing)
    place = Place(start, _digests_of(tail), len(question), (len(prefill), digest(prefill)))
    if last and last.unanswered and last.place.start == start:
        same = itertools.takewhile(bool, map(bytes.__eq__, place.sent, last.place.sent))
        return tail[sum(same) :], place
    earlier = _since_open_calls(turns, start, tail, last.open_calls) if last else []
    return earlier + tail, place


class CallHistory:
    """What a conversation remembers of its model calls."""

    def __init__(self) -> None:
        self.bodies = EarlierBodies()
        # By response ID: the `ModelCall` that waits for it, or None once it has ended.
        self.background: dict[object, Any] = {}
        self._last: LastCall | None = None

    def size(self) -> int:
        sent = len(self._last.instructions) + len(self._last.place.sent) if self._last else 0
        return sent * _SENT_BYTES + self.bodies.size() + len(self.background) * _BACKGROUND_BYTES

    def add_request(self, turns: Turns) -> tuple[list[AiEvent], LastCall]:
        """Gives the new events, and what the call is remembered as."""
        last = self._last
        events, place = _new_turns(turns, last)
        call = self._last = LastCall(_digests_of(turns.instructions), place)
        is_repeated = last and last.instructions == call.instructions
        return events if is_repeated else turns.instructions + events, call

    def note_background(self, response_id: object, call: object) -> None:
        self.background[response_id] = call
        if len(self.background) > _MAX_BACKGROUND_RESPONSES:
            del self.background[next(iter(self.background))]
