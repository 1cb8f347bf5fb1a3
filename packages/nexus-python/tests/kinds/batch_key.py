import nexus_instrumentation as nexus


def run(given):
    return {"key": nexus.evidence_batch_key(given["operation_id"], given["keys"])}
