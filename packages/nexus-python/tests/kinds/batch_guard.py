import nexus_instrumentation as nexus


def run(given):
    items = [{"event_key": key, "span": given["span"]} for key in given["keys"]]
    body = nexus.encode_evidence_batch(items)
    return {"body": body.decode(), "size": len(body)}
