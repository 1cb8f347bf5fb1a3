from recipes import to_bytes

from nexus_instrumentation._protocol import strict_json


def run(given):
    try:
        strict_json.check_strict_json(strict_json.decode_utf8(to_bytes(given["body"])))
    except strict_json.StrictJsonError as error:
        return {"verdict": error.fault}
    return {"verdict": "ok"}
