import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..._recorder.session import TOOL
from .._mappers.events import MappedEvent


@dataclass
class Prompt:
    """A provider's request, as far as choosing what to record needs it."""

    messages: Sequence[object]
    is_from_model: Callable[[Any], bool]
    map: Callable[[Any], list[MappedEvent]]
    # A system prompt that the provider keeps apart from the messages.
    instructions: Sequence[MappedEvent] = ()


@dataclass
class LastCall:
    """What a session's last call leaves for the next. Without it, the request alone decides."""

    # How many messages came before the new ones.
    start: int
    # The new events, as JSON text.
    sent: list[str]
    # Whether the call ended with no whole reply, so that the caller may send the same again.
    unanswered: bool = False
    # The IDs of the tool calls in the reply.
    open_calls: set[object] = field(default_factory=set)


def _is_result(event: MappedEvent) -> bool:
    return event.type in ("tool.completed", "tool.failed")


def _tool_events(prompt: Prompt, message: object) -> list[MappedEvent]:
    return [event for event in prompt.map(message) if event.schema == TOOL]


def _since_open_calls(
    prompt: Prompt, start: int, tail: list[MappedEvent], calls: set[object]
) -> list[MappedEvent]:
    """What lies between the last reply's tool calls and the model's last turn in the request.

    A loop may put each result right after its call, or add a call of its own in the model's voice.
    """
    unanswered = calls - {event.payload["call_id"] for event in tail if _is_result(event)}
    events: list[MappedEvent] = []
    passed: list[MappedEvent] = []
    for message in reversed(prompt.messages[:start]):
        if not unanswered:
            break
        tools = _tool_events(prompt, message)
        if not tools and not prompt.is_from_model(message):
            break
        for event in reversed(tools):
            call_id = event.payload["call_id"]
            if _is_result(event) and call_id in unanswered:
                unanswered.remove(call_id)
                events, passed = [event, *passed, *events], []
            elif call_id not in calls:
                passed.insert(0, event)
    return events


def _after_model(prompt: Prompt, end: int) -> int:
    while end and not prompt.is_from_model(prompt.messages[end - 1]):
        end -= 1
    return end


def _find_start(prompt: Prompt, last: LastCall | None) -> int:
    """Where the messages after the model's last turn begin."""
    start = _after_model(prompt, len(prompt.messages))
    if start == 0 or start < len(prompt.messages):
        return start
    # The request ends in the model's voice: a reply to go on with, or words put in its mouth.
    before = _after_model(prompt, start - 1)
    was_answer = last is not None and last.start == before and not last.unanswered
    return start if was_answer or _tool_events(prompt, prompt.messages[-1]) else before


def new_events(prompt: Prompt, last: LastCall | None) -> tuple[list[MappedEvent], LastCall]:
    """The events of a request that no earlier call recorded.

    A request repeats the conversation so far, and all of it up to the model's last turn was
    recorded when that turn was.
    """
    start = _find_start(prompt, last)
    tail = [event for message in prompt.messages[start:] for event in prompt.map(message)]
    events = tail if start else [*prompt.instructions, *tail]
    call = LastCall(start, [json.dumps(event.payload, default=repr) for event in events])

    if last and last.unanswered and last.start == start:
        same = 0
        while same < min(len(events), len(last.sent)) and call.sent[same] == last.sent[same]:
            same += 1
        return events[same:], call
    earlier = _since_open_calls(prompt, start, tail, last.open_calls) if last else []
    return earlier + events, call
