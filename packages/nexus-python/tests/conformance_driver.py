"""The driver of conformance/README.md. It holds no rule: it calls the SDK and renames results."""

import asyncio
import dataclasses
import datetime
import functools
import inspect
import itertools
import json
import math
import os
import sys
import urllib.request

from recipes import expand, to_bytes

import nexus_instrumentation as nexus
from nexus_instrumentation._protocol import derived_ids, strict_json
from nexus_instrumentation._recorder.custom_client import read_custom_reply
from nexus_instrumentation._recorder.decide import SendState, decide, judge_item
from nexus_instrumentation._transport.bounded_reader import BoundedReader

EVENT_FIELDS = "session_id event_id type schema trace_id span_id sequence occurred_at"
ERROR_FIELDS = "code status retryable reason path"
CLIENT_OPTIONS = "api_key max_attempts total_timeout_ms retry_base_ms gzip"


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


def builder(given):
    span = nexus.replay.replay_event_span(**to_event(given))
    return {"span": span, "fields": list(span)}


def judge_json(given):
    try:
        strict_json.check_strict_json(strict_json.decode_utf8(to_bytes(given["body"])))
    except strict_json.StrictJsonError as error:
        return {"verdict": error.fault}
    return {"verdict": "ok"}


def batch_guard(given):
    items = [{"event_key": key, "span": given["span"]} for key in given["keys"]]
    body = nexus.encode_evidence_batch(items)
    return {"body": body.decode(), "size": len(body)}


def ack(given):
    compact = given.get("compact", False)
    result = nexus.validate_evidence_ack(given["keys"], given["body"], compact=compact)
    return dataclasses.asdict(result)


def reader(given):
    chunks = [to_bytes(chunk) for chunk in given["chunks"]]
    if given["end"] == "endless":
        chunks = itertools.chain(chunks, itertools.repeat(chunks[-1]))
    body = BoundedReader()
    if all(map(body.feed, chunks)) and given["end"] == "close":
        body.end()
    try:
        return {"text": body.text()}
    except nexus.NexusError as error:
        return {**refusal(error), "refused": True}


def fault_server_json(url, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, data, method=method)) as reply:
        return json.loads(reply.read() or "null")


def start_call(client, given):
    """The client's result, which may be awaitable, and how to rename it."""
    operation_id = given["operation_id"]
    if given["call"] == "batch":
        span = nexus.replay_event_span(**to_event(given["event"]))
        items = [{"event_key": key, "span": span} for key in given["keys"]]
        return client.batch_report_metering_evidence(operation_id, items), dataclasses.asdict
    if given["call"] == "report":
        result = client.report_replay_event(operation_id, **to_event(given["event"]))
        return result, lambda report: {"duplicate": report.duplicate}
    if given["call"] == "list":
        result = client.list_session_events(given["session_id"])
        return result, lambda page: {"count": len(page.data), "next_cursor": page.next_cursor}
    result = client.get_span_content(operation_id, given["span_id"])
    return result, lambda content: {"text": content.text}


async def retry(given, steps, client_type):
    script = fault_server_json(f"{os.environ['NEXUS_FAULT_SERVER']}/scripts", {"steps": steps})
    options = {name: given[name] for name in CLIENT_OPTIONS.split()}
    client = client_type(base_url=script["url"] + given["base_path"], **options)
    try:
        result, rename = start_call(client, given)
        outcome = {"value": rename(await result if inspect.isawaitable(result) else result)}
    except nexus.NexusError as error:
        outcome = refusal(error)
    # Before the client closes, so that a reply that it left open shows.
    seen = await asyncio.to_thread(fault_server_json, script["seen_url"])
    await client.aclose() if client_type is nexus.AsyncNexusClient else client.close()
    return {**outcome, "seen": seen}


def derived_id(given):
    derive = getattr(derived_ids, f"derive_{given['name']}")
    return {"value": derive(*(given[name] for name in inspect.signature(derive).parameters))}


def decision(given):
    if given.get("error"):
        outcome = nexus.NexusError(message="", **given["error"])
    else:
        outcome = [nexus.EvidenceAcknowledgement(**ack) for ack in given["acknowledgements"]]
    verdicts, state, wait_ms = decide(SendState(**given["state"]), given["rows"], outcome)
    verdicts = [{k: v for k, v in one._asdict().items() if v is not None} for one in verdicts]
    return {"verdicts": verdicts, "state": state._asdict(), "wait_ms": wait_ms}


def custom_client(given):
    verdicts = map(judge_item, read_custom_reply(given["keys"], given.get("reply")))
    rows = [{"outcome": v.replace("defer", "retry"), "error_code": code} for v, code in verdicts]
    return {"rows": rows}


KINDS = {
    "builder": builder,
    "strict_json": judge_json,
    "batch_key": lambda g: {"key": nexus.evidence_batch_key(g["operation_id"], g["keys"])},
    "batch_guard": batch_guard,
    "ack": ack,
    "reader": reader,
    "derived_id": derived_id,
    "decision": decision,
    "custom_client": custom_client,
}


def run(case, client_type=nexus.NexusClient):
    kind, given = case["kind"], case["input"]
    if kind != "retry" and kind not in KINDS:
        raise LookupError(f"unknown kind {kind}")
    try:
        if kind == "retry":
            expanded = expand({**given, "steps": None})
            return asyncio.run(retry(expanded, given["steps"], client_type))
        return KINDS[kind](expand(given))
    except nexus.NexusError as error:
        return refusal(error)


def main():
    for line in sys.stdin.buffer:
        try:
            answer = {"result": run(json.loads(line))}
        except Exception as error:
            answer = {"failure": str(error) if type(error) is LookupError else repr(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
