"""The program of ../src/sections/tap-scale.ts."""

import json
import os
import sys
import time

import httpx2

from nexus_instrumentation import NexusClient, Recorder, Session, memory_spool, use_session
from nexus_instrumentation.capture import capture_http_client

# The first calls fill what a conversation remembers, and warm up.
UNTIMED_CALLS = 20
TIMED_CALLS = 20
AGENTS_PER_FLUSH = 100
TOOL_CALL = {"id": "c", "type": "function", "function": {"name": "look", "arguments": "{}"}}
ASKS_FOR_TOOL = {"role": "assistant", "tool_calls": [TOOL_CALL]}

mode, sink_url, *sizes = sys.argv[1:]
client = NexusClient(base_url=sink_url, api_key="bench")
recorder = Recorder(client, spool=memory_spool(), content_capture="FULL")
reply = {"choices": [{"message": ASKS_FOR_TOOL}]}
tap = capture_http_client(
    transport=httpx2.MockTransport(lambda _: httpx2.Response(200, json=reply))
)


def history(count: int, size: int) -> list[object]:
    roles = ("assistant", "user")
    return [{"role": roles[at % 2], "content": os.urandom(size // 2).hex()} for at in range(count)]


def ask(session: Session, body: str) -> None:
    with use_session(session):
        tap.post(f"{sink_url}/chat/completions", content=body)


def lists(count: int) -> float:
    times = []
    for _ in range(UNTIMED_CALLS + TIMED_CALLS):
        body = json.dumps({"messages": history(count, 60)})
        before = time.process_time()
        ask(recorder.session("lists"), body)
        times.append(time.process_time() - before)
        recorder.flush()
    return sum(times[UNTIMED_CALLS:]) * 1000 / TIMED_CALLS


def fleet(agents: int, later_turns: int) -> int:
    shared = history(199, 1000)
    later: list[object] = []

    def take_turn() -> int:
        for agent in range(agents):
            session = recorder.session(str(agent))
            messages = [*shared, {"role": "user", "content": f"I am {agent}."}, *later]
            ask(session, json.dumps({"messages": messages}))
            session.tool(lambda: "seen", name="look", call_id="c")
            if agent % AGENTS_PER_FLUSH == 0:
                recorder.flush()
        later.extend([ASKS_FOR_TOOL, {"role": "tool", "tool_call_id": "c", "content": "seen"}])
        return recorder.flush().accepted

    first = take_turn()
    httpx2.get(f"{sink_url}/bytes")
    return [take_turn() for _ in range(later_turns)][-1] - first


print((lists if mode == "lists" else fleet)(*map(int, sizes)))
