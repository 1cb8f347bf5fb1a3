"""What is exported is kept for ever, and imports go down the floors."""

import ast
from pathlib import Path

import pytest

import nexus_instrumentation as nexus
from nexus_instrumentation import capture

EXPORTS = """
AsyncNexusClient ContentCapture EvidenceAcknowledgement EvidenceBatchResult EvidenceItem
FlushResult MeteringSpanReply NexusClient NexusError Operation Page RecordedEvent Recorder
RecorderStats RedactContext ReplayMetadata ReportResult Session SessionEvent SessionSummary Span
SpanContent Spool SpoolCounts SpoolLease SpoolRow SpoolVerdict TraceSummary
encode_evidence_batch evidence_batch_key memory_spool open_spool replay replay_event_span
to_json_value validate_evidence_ack
"""
FLOORS = {"_protocol": 0, "_transport": 1, "_client": 2, "_recorder": 3, "_spool": 3, "capture": 3}
ROUTES = """
batch_report_metering_evidence get_span_content iterate_session_events list_operations
list_session_events list_sessions list_trace_spans list_traces put_operation report_replay_event
report_span request
"""


def public(namespace):
    return {name for name in dir(namespace) if not name.startswith("_")}


@pytest.mark.parametrize(
    ("module", "names"),
    [
        (nexus, EXPORTS),
        (nexus.replay, "replay_event_span"),
        (capture, "wrap_anthropic wrap_openai"),
    ],
)
def test_exports(module, names):
    assert public(module) - {"capture"} == set(module.__all__) == set(names.split())


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (nexus.NexusClient, ROUTES + "close"),
        (nexus.AsyncNexusClient, ROUTES + "aclose"),
        (nexus.Recorder, "aclose aflush close enqueue flush session stats"),
        (nexus.Session, "delta message model_failed record tool_call tool_result"),
        (nexus.Spool, "append attach claim close counts has_pending mark renew settle"),
    ],
)
def test_methods(kind, names):
    assert public(kind) == set(names.split())


@pytest.mark.parametrize("room", FLOORS)
def test_no_import_goes_up_a_floor(room):
    imported = {
        node.module.split(".")[0]
        for file in (Path(nexus.__file__).parent / room).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module
    }
    assert imported
    assert max(FLOORS.get(name, 0) for name in imported) <= FLOORS[room]
