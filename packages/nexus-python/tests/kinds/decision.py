import nexus_instrumentation as nexus
from nexus_instrumentation._recorder.decide import SendState, decide


def run(given):
    if given.get("error"):
        outcome = nexus.NexusError(message="", **given["error"])
    else:
        outcome = [nexus.EvidenceAcknowledgement(**ack) for ack in given["acknowledgements"]]
    verdicts, state, wait_ms = decide(SendState(**given["state"]), given["rows"], outcome)
    verdicts = [{k: v for k, v in one._asdict().items() if v is not None} for one in verdicts]
    return {"verdicts": verdicts, "state": state._asdict(), "wait_ms": wait_ms}
