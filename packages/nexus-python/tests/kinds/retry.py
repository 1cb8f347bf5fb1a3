import asyncio
import dataclasses
import inspect
import json
import os
import urllib.request

import nexus_instrumentation as nexus
from kinds._translate import refusal, to_event

CLIENT_OPTIONS = "api_key max_attempts total_timeout_ms retry_base_ms gzip"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fault_server_json(url, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    with OPENER.open(urllib.request.Request(url, data, method=method)) as reply:
        return json.loads(reply.read() or "null")


def install_script(steps):
    return fault_server_json(f"{os.environ['NEXUS_FAULT_SERVER']}/scripts", {"steps": steps})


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


async def retry(given, client_type):
    script = install_script(given["steps"])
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


def run(given, client_type=nexus.NexusClient):
    return asyncio.run(retry(given, client_type))
