"""One recorder, made before the fork, as under Gunicorn's --preload or Celery's prefork pool.

Set NEXUS_BASE_URL and NEXUS_API_KEY.
"""

import multiprocessing

from nexus_instrumentation import NexusClient, Recorder, open_spool

recorder = Recorder(NexusClient(), spool=open_spool("spool/nexus.db"), content_capture="FULL")


def work(worker: int) -> None:
    session = recorder.session("forking-example")
    for step in range(5):
        payload = {"worker": worker, "step": step}
        session.record(type="job.stepped", schema="example.job.v1", payload=payload)
    # A forked worker may skip exit handlers. What it has not sent waits in the file for the parent.
    recorder.flush()


recorder.session("forking-example").record(type="job.started", schema="example.job.v1")
fork = multiprocessing.get_context("fork")
workers = [fork.Process(target=work, args=(number,)) for number in range(2)]
for process in workers:
    process.start()
for process in workers:
    process.join()
print(recorder.close().pending, "pending")
