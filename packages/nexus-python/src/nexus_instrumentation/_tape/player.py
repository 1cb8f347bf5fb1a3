"""Decides which step of a tape answers each request and each tool."""

import copy
import functools
import math
import os
import re
import threading
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NoReturn

from .._intake.tapes import PlayedReply, PlayedTool
from .._protocol.ai_events import Json, first_given
from .._protocol.errors import NexusError, invalid_config
from .._session.session import Session
from .._tools.outcomes import parsed, plain_copy
from ..capture._parts.json_text import parse_object
from .difference import apply_edit, both_sides, edits_between
from .file import Sent
from .matcher import Matcher, nearest
from .outcomes import outcome_of
from .replies import refusal, reply_of

# A message goes to a terminal, which would obey these.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Live:
    """Lets the application's own client ask the real model, from the first difference on."""

    session: Session | None = None
    """Where the real calls are recorded."""
    from_call: int | None = None
    """The number of the first real call. The tape answers those before it, even if they differ."""

    def __post_init__(self) -> None:
        if self.from_call is not None and (type(self.from_call) is not int or self.from_call < 1):
            raise invalid_config("from_call", "must be the number of a call")


def _arguments_of(tool: Json) -> Json:
    """A text that holds JSON stands for that value, and no arguments for an empty object."""
    given = tool["arguments"]
    return {"arguments": {} if given in (None, "") else first_given(parsed(given), given)}


def _body_of(call: Json) -> Json:
    body: Json = call["request"]["body"]
    return body


def _mismatch(reason: str, message: str) -> NexusError:
    spelled = _CONTROLS.sub(lambda mark: f"\\u{ord(mark[0]):04x}", message)
    return NexusError("TAPE_MISMATCH", spelled, reason=reason)


def _throw(error: Exception) -> NoReturn:
    raise error


class Player:
    def __init__(
        self,
        session: Session,
        steps: list[Json],
        ignore: Collection[str | re.Pattern[str]],
        match: str,
        run_tools: Collection[str],
        live: Live | None,
    ) -> None:
        if match not in ("equal", "order"):
            raise invalid_config("match", "must be equal or order")
        if isinstance(run_tools, str) or not isinstance(run_tools, Collection):
            raise invalid_config("run_tools", "must be a list of names")
        if live is not None and not isinstance(live, Live):
            raise invalid_config("live", "must be a Live")
        self.session, self.live_session = session, live and live.session
        self.requests: list[Json] = []
        # What the calls that differed are to become, while the tape is being updated.
        self.updates: dict[int, Sent] = {}
        self.failure: NexusError | None = None
        self._matcher, self._in_order = Matcher(ignore), match == "order"
        self._run_tools, self._live = run_tools, live
        self._is_updating = os.environ.get("NEXUS_TAPE_UPDATE") == "1" and not live
        self._is_live = False
        self._lock = threading.Lock()
        self._retrievable: list[Json] = []
        # The steps that may still be taken, oldest first.
        self._unused: dict[int, Json] = {}
        running = {None}
        for step in steps:
            if "call" in step:
                # A stream that is damaged should show now, and not inside a client.
                reply_of(step)
            elif "tool" not in step:
                continue
            if step.get("within") in running:
                self._unused[id(step)] = step
                if "call" not in step and step["name"] in run_tools:
                    running.add(step["tool"])

    def answer(self, method: str, path: str, text: str) -> PlayedReply | None:
        path, body = path.removesuffix("/"), parse_object(text)
        absent = f"{method} {path} is not on the tape"
        with self._lock:
            for again in self._retrievable:
                if path.endswith(again["reply"]["retrieval"]):
                    return reply_of(again)
            call = absent if body is None else self._take(Sent(path, body), absent)
            if not isinstance(call, str):
                return reply_of(call)
            self._is_live = bool(self._live)
            return None if self._live else refusal(str(self._fail("request", call)))

    def tool(
        self, name: str, arguments: object, call_id: object, function: Any
    ) -> PlayedTool | None:
        plain = plain_copy(arguments)
        if isinstance(plain, NexusError):
            plain = plain.message
        sent = _arguments_of({"arguments": plain})

        def describe(tool: Json) -> str | None:
            return self._matcher.describe(f"tool {tool['tool']}, {name}", _arguments_of(tool), sent)

        with self._lock:
            named = [s for s in self._unused.values() if "call" not in s and s["name"] == name]
            by_id = [tool for tool in named if call_id and tool.get("id") == call_id]
            if taken := next((tool for tool in by_id + named if not describe(tool)), None):
                del self._unused[id(taken)]
            near = taken or nearest(named, _arguments_of, sent)
            if name in self._run_tools and (taken or not near or self._is_live):
                return None
            if taken and ("result" in taken or "error" in taken):
                outcome = functools.partial(outcome_of, taken, function)
                return PlayedTool(outcome, taken.get("returns"))
            message = f"the tool {name} is not on the tape, or not this often"
            if near:
                message = describe(near) or (
                    f"tool {near['tool']}, {name}: the tape has no outcome for it, "
                    "so name it among the tools to run"
                )
            failure = self._fail("tool", message)
            return PlayedTool(functools.partial(_throw, failure), (near or {}).get("returns"))

    def verify(self) -> None:
        with self._lock:
            if self.failure:
                raise copy.copy(self.failure)
            step = next((each for each in self._unused.values() if not each.get("optional")), None)
        if not step or self._is_live:
            return
        if "call" not in step:
            message = f"tool {step['tool']}, {step['name']}: was never called"
        else:
            message = f"call {step['call']} was never made"
            if not self.requests:
                message += (
                    "; no request reached the tape, so check that the client has a tap "
                    "and the tape's session"
                )
        raise _mismatch("unused", message)

    def _take(self, sent: Sent, absent: str) -> Json | str:
        """The call that answers a request, or else why none does."""

        def fits(call: Json) -> bool:
            return (self._in_order and not call.get("optional")) or not self._describe(call, sent)

        calls = [step for step in self._unused.values() if "call" in step]
        equal = next(filter(fits, calls), None)
        call = equal or nearest(calls, _body_of, sent.body)
        if call:
            # Requests repeat each other, so each is kept as changes to the tape's own.
            edits = edits_between(_body_of(call), sent.body)
            sent = Sent(sent.path, functools.reduce(apply_edit, edits, _body_of(call)))
        self.requests.append(sent.body)
        from_call = self._live.from_call if self._live else None
        if not call or self._is_live or call["call"] >= (from_call or math.inf):
            return f"{absent}, which has no call left"
        difference = None if equal and not self._is_updating else self._describe(call, sent)
        if difference and self._is_updating:
            self.updates[call["call"]] = sent
        elif difference and not from_call:
            return difference
        del self._unused[id(call)]
        if call["reply"].get("retrieval"):
            self._retrievable.append(call)
        return call

    def _describe(self, call: Json, sent: Sent) -> str | None:
        """How a request differs from a call, if it does."""
        step, path = f"call {call['call']}", call.get("path", "")
        if not sent.path.endswith(path):
            return f"{step}: the path differs{both_sides(path, sent.path)}"
        return self._matcher.describe(
            step, _body_of(call), sent.body, call["request"].get("labels")
        )

    def _fail(self, reason: str, message: str) -> NexusError:
        failure = _mismatch(reason, message)
        self.failure = self.failure or failure
        return failure
