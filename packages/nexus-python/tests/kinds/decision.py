import nexus_instrumentation as nexus
from nexus_instrumentation._delivery.decide import Attempt, DestinationState, OperationState, decide


def run(given):
    if given.get("error"):
        outcome = nexus.NexusError(message="", **given["error"])
    else:
        outcome = [nexus.EvidenceAcknowledgement(**ack) for ack in given["acknowledgements"]]
    state, destination = OperationState(**given["state"]), DestinationState(**given["destination"])
    decision = decide(state, destination, Attempt(given["rows"], **given["request"]), outcome)
    return {
        **decision._asdict(),
        "verdicts": [{k: v for k, v in one._asdict().items() if v} for one in decision.verdicts],
        "state": decision.state._asdict(),
        "destination": decision.destination._asdict(),
    }
