"""Records a short session, then reads it back. Set NEXUS_BASE_URL and NEXUS_API_KEY."""

from nexus_instrumentation import NexusClient, Recorder, open_spool

with NexusClient() as client:
    with Recorder(client, spool=open_spool("spool/nexus.db"), content_capture="FULL") as recorder:
        session = recorder.session("python-example", customer_account_id="acme")
        session.message(role="user", content="Where is my bag?")
        session.tool_call(call_id="c1", name="find_bag", arguments={"tag": "X1"})
        session.tool_result(call_id="c1", result={"at": "OSL"})
        session.message(role="assistant", content="It is in Oslo.")

    for event in client.iterate_session_events("python-example"):
        print(event.replay.type, client.get_span_content(event.operation_id, event.span_id).text)
