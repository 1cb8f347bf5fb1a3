"""A queue-triggered function. Set NEXUS_BASE_URL and NEXUS_API_KEY.

Its disk is not durable and it may be frozen once it returns, so it flushes first, and fails if
anything is left. The queue then delivers the task again, and stable IDs make that harmless.
"""

from nexus_instrumentation import NexusClient, Recorder, memory_spool

# Outside the handler, so that warm invocations share it.
recorder = Recorder(NexusClient(), spool=memory_spool(), content_capture="FULL")


def handler(task: dict[str, str], context: object) -> None:
    session = recorder.session(task["session_id"], operation_id=f"task-{task['id']}")
    session.message(
        role="user", content=task["text"], event_id=task["id"], occurred_at=task["sent_at"]
    )
    if recorder.flush(timeout_ms=5000).pending:
        raise RuntimeError("events are not delivered yet")


if __name__ == "__main__":
    task = {"id": "7", "session_id": "lambda", "text": "Hi", "sent_at": "2026-01-31T09:30:00Z"}
    handler(task, None)
    handler(task, None)
    print(recorder.close())
