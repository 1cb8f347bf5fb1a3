import dataclasses

import nexus_instrumentation as nexus


def run(given):
    compact = given.get("compact", False)
    result = nexus.validate_evidence_ack(given["keys"], given["body"], compact=compact)
    return dataclasses.asdict(result)
