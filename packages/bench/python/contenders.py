"""Each contender records into the sink, and is set up to lose nothing."""

import json
from collections.abc import Callable
from typing import NamedTuple

from nexus_instrumentation import NexusClient, Recorder, Spool, memory_spool, open_spool

SESSIONS = 100
BATCH = 100


class Contender(NamedTuple):
    record: Callable[[int, dict[str, str]], object]
    flush: Callable[[], object]


def nexus(sink_url: str, spool: Spool) -> Contender:
    client = NexusClient(base_url=sink_url, api_key="bench")
    recorder = Recorder(client, spool=spool, content_capture="FULL")
    sessions = [recorder.session(f"session-{at}") for at in range(SESSIONS)]
    return Contender(
        lambda index, message: sessions[index % SESSIONS].message(**message),
        lambda: recorder.flush(timeout_ms=600_000),
    )


def otel(sink_url: str, events: int) -> Contender:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    exporter = OTLPSpanExporter(endpoint=f"{sink_url}/v1/traces")
    provider = TracerProvider()
    provider.add_span_processor(
        BatchSpanProcessor(exporter, max_queue_size=events, max_export_batch_size=BATCH)
    )
    tracer = provider.get_tracer("bench")

    def record(index: int, message: dict[str, str]) -> None:
        attributes = {"session.id": f"session-{index % SESSIONS}", "body": json.dumps(message)}
        tracer.start_span("message.completed", attributes=attributes).end()

    return Contender(record, lambda: provider.force_flush(600_000))


CONTENDERS: dict[str, Callable[[str, str, int], Contender]] = {
    "nexus-memory": lambda url, folder, events: nexus(url, memory_spool()),
    "nexus-spool": lambda url, folder, events: nexus(url, open_spool(f"{folder}/spool.db")),
    "otel": lambda url, folder, events: otel(url, events),
}
