"""Reads the file `nexus.tape/1`, and writes new requests into it."""

import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .._protocol.ai_events import Json
from .._protocol.errors import NexusError
from .._protocol.identifiers import is_identifier
from .._protocol.span import ABSENT
from ..capture._parts.credentials import mask_field
from ..capture._parts.fields import fields_in
from ..capture._parts.json_text import decoder, write_json
from .difference import apply_edit, edits_between

_FORMAT = "nexus.tape/1"

# A type, or a test.
_Check = type | Callable[[Any], object]


def _invalid(reason: str, message: str) -> NexusError:
    return NexusError("TAPE_INVALID", message, reason=reason)


def damaged_tape(place: str, fault: str) -> NexusError:
    return _invalid("damaged", f"the tape is damaged: {place} {fault}")


def _is_from(low: int, high: float) -> _Check:
    return lambda value: type(value) is int and low <= value <= high


def _is_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())


def _is_chunks(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, list) for each in value)


def _check(place: str, value: object, required: Mapping[str, _Check], **others: _Check) -> None:
    """Checks the members that must be there, and those of the others that are."""
    if not isinstance(value, dict):
        raise damaged_tape(place, "is not an object")
    for name, fits in {**required, **others}.items():
        if name not in value:
            is_valid: object = name not in required
        else:
            is_valid = (
                isinstance(value[name], fits) if isinstance(fits, type) else fits(value[name])
            )
        if not is_valid:
            raise damaged_tape(place, f'has no valid "{name}"')


def _with_body(place: str, written: Json, like: Json) -> Json:
    if "like" not in written:
        return written.copy()
    _check(place, written, {"edits": list})
    body = like.get("body", ABSENT)
    for number, edit in enumerate(written["edits"], 1):
        if (body := apply_edit(body, edit)) is ABSENT:
            raise damaged_tape(f"edit {number} of {place}", "does not fit")
    return written | {"body": body}


def _read_call(step: Json, earlier: list[Json], streams: list[Json]) -> Json:
    place, like = f"call {step['call']}", _is_from(1, len(earlier))
    asked, answered = f"the request of {place}", f"the reply of {place}"

    def like_of(part: str) -> Json:
        return earlier[step[part]["like"] - 1][part] if "like" in step[part] else {}

    _check(place, step, {"request": dict, "reply": dict}, path=str)
    _check(asked, step["request"], {}, like=like, api=str, labels=_is_texts)
    request = like_of("request") | _with_body(asked, step["request"], like_of("request"))
    _check(asked, request, {"body": dict})
    _check(
        answered,
        step["reply"],
        {},
        like=like,
        status=_is_from(200, 599),
        headers=_is_texts,
        stream=_is_from(1, len(streams)),
        broken=bool,
        retrieval=str,
    )
    reply = _with_body(answered, step["reply"], like_of("reply"))
    if reply.setdefault("body", ABSENT) is ABSENT and not reply.get("broken"):
        raise damaged_tape(answered, 'has no valid "body"')
    if "stream" in reply:
        reply["stream"] = streams[reply["stream"] - 1]
    return step | {"request": request, "reply": reply}


def _read_steps(written: list[Any], streams: list[Json]) -> list[Json]:
    steps, calls, tools = [], list[Json](), 0
    for number, step in enumerate(written, 1):
        place = f"step {number}"
        _check(place, step, {}, agent=str, optional=bool)
        if "call" in step or "tool" in step:
            kind, expected = ("call", len(calls) + 1) if "call" in step else ("tool", tools + 1)
            _check(place, step, {kind: _is_from(expected, math.inf)})
            if step[kind] != expected:
                raise _invalid(
                    "incomplete", f"the tape is incomplete: {kind} {expected} is missing"
                )
        elif not isinstance(step.get("user"), str):
            raise damaged_tape(place, "is no user message, call or tool")
        _check(place, step, {}, within=_is_from(1, tools))
        if "call" in step:
            calls.append(step := _read_call(step, calls, streams))
        elif "tool" in step:
            tools += 1
            _check(f"tool {tools}", step, {"name": str, "arguments": object}, id=str, returns=str)
        steps.append(step)
    return steps


def read_text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise _invalid("unreadable", f"the tape cannot be read: {error}") from error
    except UnicodeDecodeError:
        raise _invalid(
            "unicode", "the tape is not UTF-8; write it with nexus tape --output"
        ) from None


def read_tape(text: str) -> tuple[str, list[Json]]:
    """The session and the steps. Each request and reply has its whole `body`, or a reply ABSENT."""
    try:
        file = decoder.decode(text)
    except (ValueError, RecursionError) as error:
        line = f", at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _invalid("syntax", f"the tape is cut short or is not JSON{line}") from None
    format = file.get("format") if isinstance(file, dict) else None
    if not isinstance(format, str) or not format.startswith("nexus.tape/"):
        raise _invalid("format", f'the file is not a tape: its "format" is not "{_FORMAT}"')
    if format != _FORMAT:
        message = f"the tape's format is {format}, and this release reads {_FORMAT}; upgrade Nexus"
        raise _invalid("version", message)
    _check("the file", file, {"session": is_identifier, "steps": list}, streams=list)
    streams = file.get("streams", [])
    for number, stream in enumerate(streams, 1):
        _check(f"stream {number}", stream, {"type": str, "chunks": _is_chunks})
    return file["session"], _read_steps(file["steps"], streams)


class Sent(NamedTuple):
    path: str
    body: Json


def _lines(brackets: str, items: list[str], depth: int) -> str:
    inside = ",\n".join(f"{' ' * depth}  {item}" for item in items)
    return f"{brackets[0]}\n{inside}\n{' ' * depth}{brackets[1]}" if items else brackets


def _lay_out(request: Json, body: Json, like: Json | None) -> str:
    """One line for each edit, or for each field of the body and each item of its lists."""

    def field(name: str, value: object) -> str:
        items = list(map(write_json, value)) if isinstance(value, list) else None
        return f"{write_json(name)}: {_lines('[]', items, 8) if items else write_json(value)}"

    others = [name for name in request if name not in ("body", "edits")]
    members = [f"{write_json(name)}: {write_json(request[name])}" for name in others]
    if like is None:
        members.append(f'"body": {_lines("{}", [field(*each) for each in body.items()], 6)}')
    else:
        edits = list(map(write_json, edits_between(like, body)))
        members.append(f'"edits": {_lines("[]", edits, 6)}')
    return f"{{{', '.join(members)}}}"


def _with_members(text: str, values: Mapping[str, str]) -> str:
    """Replaces the values of some members of an object's text. None of those is a list."""
    at = 0
    for name, key, parts in fields_in(text):
        at = text.index(key, at) + len(key)
        for part in [parts] if isinstance(parts, str) else parts:
            at, new = text.index(part, at), values.get(name, part)
            text, at = text[:at] + new + text[at + len(part) :], at + len(new)
    return text


def updated_tape(text: str, steps: list[Json], updates: Mapping[int, Sent]) -> str:
    """`updates` are by the number of the call. The rest of the text stays, numbers included."""
    bodies: dict[int | None, Json] = {}

    def rewrite(call: Json, written: str) -> str:
        sent, body = updates.get(call["call"]), call["request"]["body"]
        if sent:
            body = {name: mask_field(name, value, []) for name, value in sent.body.items()}
        bodies[call["call"]] = body
        request, values = decoder.decode(written)["request"], {}
        if sent or request.get("like") in updates:
            values["request"] = _lay_out(request, body, bodies.get(request.get("like")))
        if sent and "path" in call:
            segments = sent.path.split("/")[-call["path"].count("/") :]
            values["path"] = write_json("/" + "/".join(segments))
        return _with_members(written, values)

    pieces, at = [], 0
    items = {field.name: field.parts for field in fields_in(text)}["steps"]
    for step, written in zip(steps, items, strict=True):
        start = text.index(written, at)
        pieces += [text[at:start], rewrite(step, written) if "call" in step else written]
        at = start + len(written)
    updated = "".join(pieces) + text[at:]
    return updated.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in text else updated
