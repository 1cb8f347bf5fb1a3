import asyncio
import dataclasses
import inspect
import json

import nexus_instrumentation as nexus
from kinds._translate import refusal
from kinds.retry import fault_server_json, install_script


def as_result(value):
    def given(members):
        return {name: member for name, member in members if member not in (None, "")}

    return dataclasses.asdict(value, dict_factory=given)


async def outcome_of(result):
    if inspect.isasyncgen(result):
        return {"rows": [as_result(row) async for row in result]}
    if inspect.isgenerator(result):
        return {"rows": [as_result(row) for row in result]}
    return {"value": as_result(await result if inspect.isawaitable(result) else result)}


async def reply(given, client_type):
    script = install_script([{"json": body} for body in given["replies"]])
    client = client_type(base_url=script["url"], api_key="test-key")
    subject = [] if given.get("subject") is None else [given["subject"]]
    try:
        outcome = await outcome_of(getattr(client, given["call"])(*subject, **given["options"]))
    except nexus.NexusError as error:
        outcome = refusal(error)
    await client.aclose() if client_type is nexus.AsyncNexusClient else client.close()
    requests = [
        {
            "route": f"{seen['method']} {seen['target'].partition('?')[0]}",
            "query": seen["query"],
            "body": json.loads(seen["body"] or "null"),
        }
        for seen in fault_server_json(script["seen_url"])["requests"]
    ]
    return {**outcome, "requests": requests}


def run(given, client_type=nexus.NexusClient):
    return asyncio.run(reply(given, client_type))
