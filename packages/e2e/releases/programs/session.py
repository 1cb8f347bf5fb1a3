"""Does what session.mjs does."""

import dataclasses
import json
import sys

from nexus_instrumentation import NexusClient, Recorder, open_spool

client = NexusClient()


def at(event_id):
    return {"event_id": event_id, "occurred_at": "2026-03-01T08:00:00.5Z"}


def record(session_id, path, close_ms):
    recorder = Recorder(client, spool=open_spool(path), content_capture="FULL", adopt=True)
    session = recorder.session(session_id, operation_id=session_id, customer_account_id="ada")
    session.message(role="user", content="Når går <ferja> & ⛴?", **at("asked"))
    session.tool_call(call_id="c1", name="ferries", arguments=[7], **at("called"))
    session.tool_result(call_id="c1", error="no timetable", **at("failed"))
    return dataclasses.asdict(recorder.close(timeout_ms=int(close_ms)))


def read(session_id):
    events = client.iterate_session_events(session_id)
    traces = client.list_traces(operation_id=session_id)
    return {
        "bodies": [client.get_span_content(e.operation_id, e.span_id).text for e in events],
        "sessions": len(client.list_sessions(q=session_id).data),
        "operations": len(client.list_operations(operation_id=session_id).data),
        "spans": len(client.list_trace_spans(traces.data[0].trace_id).data),
    }


print(json.dumps({"record": record, "read": read}[sys.argv[1]](*sys.argv[2:])))
