import re

from .errors import refuse_event
from .identifiers import SPAN_ID, TRACE_ID, hex_rule, is_identifier, matches, text_rule
from .limits import MAX_IDENTIFIER_BYTES, MAX_SEQUENCE
from .payload import encode_payload
from .span import ABSENT, CAPTURE_RULE, MAX_BODY_BYTES, ContentCapture, Span
from .text import compact_json

_type = type  # The builder has a parameter of that name.

_OUTPUT_DIGEST = re.compile("sha256:[0-9a-f]{64}")
_TIMESTAMP_RULE = (
    "must be a str with a real date and time and a zone, like 2026-01-31T09:30:00Z; "
    "`isoformat()` of an aware datetime gives one"
)

# `datetime.fromisoformat` is no judge: what it takes differs from one Python to the next.
_MONTH_DAY = (
    "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31"
)
_FOURS = "(?:0[48]|[2468][048]|[13579][26])"
_LEAP_DAY = f"(?:[0-9][0-9]{_FOURS}|{_FOURS}00)-02-29"
_HOUR_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"

TIMESTAMP = re.compile(
    f"(?:(?!0000)[0-9]{{4}}-(?:{_MONTH_DAY})|{_LEAP_DAY})"
    rf"T{_HOUR_MINUTE}:[0-5][0-9](?:\.[0-9]{{1,9}})?(?:Z|[+-]{_HOUR_MINUTE})"
)

# Printable ASCII but for the quote and the backslash: valid, and its own JSON spelling.
_PLAIN = rf"[!#-\[\]-~]{{1,{MAX_IDENTIFIER_BYTES}}}"
# Nearly every event passes this one match, in place of seven checks. No part can hold a space.
_is_usual = re.compile(
    " ".join([_PLAIN] * 4 + [TRACE_ID.pattern, SPAN_ID.pattern, TIMESTAMP.pattern])
).fullmatch


def quote_identifier(value: object, path: str) -> str:
    """Checks an identifier, and gives it as the inside of a JSON string."""
    if not is_identifier(value):
        raise refuse_event("identifier", path, text_rule(MAX_IDENTIFIER_BYTES))
    return compact_json(value)[1:-1]


def check_trace_id(trace_id: object) -> None:
    if not matches(TRACE_ID, trace_id):
        raise refuse_event("trace_id", "/trace_id", hex_rule(32))


def replay_event_span(
    *,
    session_id: str,
    event_id: str,
    type: str,
    schema: str,
    trace_id: str,
    span_id: str,
    sequence: int,
    occurred_at: str,
    content_capture: ContentCapture = "DISABLED",
    payload: object = ABSENT,
    output_digest: str | None = None,
) -> Span:
    """Checks an event and gives the span to send. The same event always gives the same bytes.

    `payload` is plain JSON data, and needs `content_capture` FULL or REDACTED. Leave it out for no
    body; None records JSON null. `output_digest` is never computed for you.

    Raises NexusError `REPLAY_EVENT_INVALID`, with a `reason` and the `path` of the value.
    """
    if (
        str is _type(session_id) is _type(event_id) is _type(type) is _type(schema)
        and str is _type(trace_id) is _type(span_id) is _type(occurred_at)
        and _type(sequence) is int
        and 1 <= sequence <= MAX_SEQUENCE
        and _is_usual(f"{session_id} {event_id} {type} {schema} {trace_id} {span_id} {occurred_at}")
    ):
        session, event, name = session_id, event_id, type
    else:
        session = quote_identifier(session_id, "/session_id")
        event = quote_identifier(event_id, "/event_id")
        name = quote_identifier(type, "/type")
        schema = quote_identifier(schema, "/schema")
        check_trace_id(trace_id)
        if not matches(SPAN_ID, span_id):
            raise refuse_event("span_id", "/span_id", hex_rule(16))
        if _type(sequence) is not int or not 1 <= sequence <= MAX_SEQUENCE:
            raise refuse_event("sequence", "/sequence", "must be an int from 1 to 2**53 - 1")
        if not matches(TIMESTAMP, occurred_at):
            raise refuse_event("timestamp", "/occurred_at", _TIMESTAMP_RULE)

    if _type(content_capture) is not str or content_capture not in MAX_BODY_BYTES:
        raise refuse_event("capture", "/content_capture", CAPTURE_RULE)
    if output_digest is not None and not matches(_OUTPUT_DIGEST, output_digest):
        rule = 'must be "sha256:" and 64 lowercase hex digits'
        raise refuse_event("capture", "/output_digest", rule)

    span: Span = {
        "trace_id": trace_id,
        "span_id": span_id,
        "span_key": "replay:" + event_id,
        "name": type,
        "kind": "CUSTOM",
        "status": "SUCCEEDED",
        "sequence_no": 1,
        "started_at": occurred_at,
        "ended_at": occurred_at,
        "attributes_json": (
            f'{{"nexus.replay":{{"session_id":"{session}","event_id":"{event}",'
            f'"sequence":{sequence},"type":"{name}","schema":"{schema}"}}}}'
        ),
        "content_capture": content_capture,
    }
    if payload is not ABSENT:
        max_bytes = MAX_BODY_BYTES[content_capture]
        if not max_bytes:
            raise refuse_event("capture", "/payload", "needs content_capture FULL or REDACTED")
        span["output_preview"] = encode_payload(payload, max_bytes)
    if output_digest is not None:
        span["output_digest"] = output_digest
    return span
