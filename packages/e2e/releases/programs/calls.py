"""Does what calls.mjs does."""

import sys

from nexus_instrumentation import NexusClient, Recorder, open_spool
from nexus_instrumentation.capture import capture_http_client

session_id, path, close_ms, url, *requests = sys.argv[1:]
recorder = Recorder(NexusClient(), spool=open_spool(path), content_capture="FULL")
tap = capture_http_client(recorder.session(session_id, customer_account_id="ada"), trust_env=False)
for body in requests:
    tap.post(url, content=body)
recorder.close(timeout_ms=int(close_ms))
