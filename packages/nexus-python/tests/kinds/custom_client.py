from nexus_instrumentation._delivery.decide import judge_item
from nexus_instrumentation._delivery.transport import read_custom_reply


def run(given):
    verdicts = map(judge_item, read_custom_reply(given["keys"], given.get("reply")))
    rows = [{"outcome": v.replace("defer", "retry"), "error_code": code} for v, code, _ in verdicts]
    return {"rows": rows}
