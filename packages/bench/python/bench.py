"""One measured process: `bench.py record CONTENDER SINK_URL EVENTS`, or `bench.py builder`."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Sequence

from contenders import CONTENDERS
from workload import chat, small_objects

from nexus_instrumentation import replay_event_span

WARM_UP_EVENTS = 2000
ROUNDS = 15
WARM_UP_ROUNDS = 3


def measure_recorder(name: str, sink_url: str, events: int) -> dict[str, float]:
    messages = [chat(index) for index in range(events)]
    with tempfile.TemporaryDirectory(prefix="nexus-bench-") as folder:
        record, flush = CONTENDERS[name](sink_url, folder, events + WARM_UP_EVENTS)
        for index in range(WARM_UP_EVENTS):
            record(index, chat(index, marked=False))
        flush()
        start, cpu_start = time.perf_counter(), time.process_time()
        for index, message in enumerate(messages):
            record(index, message)
        flush()
        return {
            "seconds": time.perf_counter() - start,
            "cpu_seconds": time.process_time() - cpu_start,
        }


def build(payload: object) -> object:
    return replay_event_span(
        session_id="session-0",
        event_id="0b9f6c1e-52d4-4a8e-9c37-6f1d2e8a7b40",
        span_id="00f067aa0ba902b7",
        trace_id="4bf92f3577b34da6a3ce929d0e0e4736",
        sequence=7,
        occurred_at="2026-01-15T09:30:00.123456Z",
        type="message.completed",
        schema="ai.chat.v1",
        content_capture="FULL",
        payload=payload,
    )


def nanos_each(encode: Callable[[object], object], payloads: Sequence[object]) -> float:
    # The thread's own time, so that other work on the machine does not count.
    start = time.thread_time_ns()
    for payload in payloads:
        encode(payload)
    return (time.thread_time_ns() - start) / len(payloads)


def compare_builder(payloads: Sequence[object]) -> dict[str, list[float]]:
    rounds = [
        (nanos_each(build, payloads), nanos_each(json.dumps, payloads))
        for _ in range(WARM_UP_ROUNDS + ROUNDS)
    ][WARM_UP_ROUNDS:]
    return {"builder_ns": [ns for ns, _ in rounds], "plain_ns": [ns for _, ns in rounds]}


def main() -> object:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("builder")
    record = commands.add_parser("record")
    record.add_argument("contender", choices=CONTENDERS)
    record.add_argument("sink_url")
    record.add_argument("events", type=int)
    args = parser.parse_args()
    if args.command == "record":
        return measure_recorder(args.contender, args.sink_url, args.events)
    return {
        "chat": compare_builder([chat(index) for index in range(5000)]),
        "objects": compare_builder([small_objects()] * 5),
    }


if __name__ == "__main__":
    print(json.dumps(main()))
