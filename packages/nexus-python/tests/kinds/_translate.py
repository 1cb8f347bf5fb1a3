import datetime
import functools
import json
import math

EVENT_FIELDS = "session_id event_id type schema trace_id span_id sequence occurred_at"
ERROR_FIELDS = "code status retryable reason path"


def cycle():
    value = []
    value.append(value)
    return value


def doubled(times):
    return functools.reduce(lambda value, _: [value, value], range(times), [1])


NATIVE_PAYLOADS = {
    "nan": lambda: math.nan,
    "infinity": lambda: math.inf,
    "date": datetime.datetime.now,
    "set": lambda: {1},
    "bytes": lambda: b"1",
    "function": lambda: cycle,
    "cycle": cycle,
    "shared": lambda: doubled(1),
    "doubling": lambda: doubled(40),
}


def to_event(given):
    event = {name: given.get(name) for name in EVENT_FIELDS.split()}
    for name in ("content_capture", "output_digest"):
        if given.get(name) is not None:
            event[name] = given[name]
    if given.get("payload") is not None:
        event["payload"] = json.loads(given["payload"])
    if given.get("native_payload") is not None:
        event["payload"] = {"value": NATIVE_PAYLOADS[given["native_payload"]]()}
    return event


def refusal(error):
    fields = {name: getattr(error, name) for name in ERROR_FIELDS.split()}
    return {"error": {name: value for name, value in fields.items() if value is not None}}
