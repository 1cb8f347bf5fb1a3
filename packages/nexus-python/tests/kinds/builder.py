import nexus_instrumentation as nexus
from kinds._translate import to_event


def run(given):
    span = nexus.replay.replay_event_span(**to_event(given))
    return {"span": span, "fields": list(span)}
