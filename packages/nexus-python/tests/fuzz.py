"""Fuzzes this SDK's parsers against the standard library's. It needs `pip install atheris`.

python tests/fuzz.py strict_json|ack|timestamp|event_stream -max_total_time=120
"""

import datetime
import json
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nexus_instrumentation"]):
    from nexus_instrumentation import NexusError, validate_evidence_ack
    from nexus_instrumentation._protocol import strict_json
    from nexus_instrumentation._protocol.replay_event import TIMESTAMP
    from nexus_instrumentation.capture._tap.frames import EventStreamReader

KEYS = ["a", "b"]
MAX_DEPTH = 64
SHAPE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:[0-5]\d)", re.ASCII)


def refuse(*_):
    raise ValueError


def depth_of(value):
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(depth_of, value), default=0) if isinstance(value, list) else 0


def loads_strictly(data):
    value = json.loads(
        data.decode(),
        parse_int=float,
        parse_constant=refuse,
        object_pairs_hook=lambda pairs: dict(pairs) if len(dict(pairs)) == len(pairs) else refuse(),
    )
    json.dumps(value, ensure_ascii=False).encode()
    return value if depth_of(value) <= MAX_DEPTH else refuse()


def passes(check, *refusals):
    try:
        check()
    except refusals:
        return False
    return True


@atheris.instrument_func
def fuzz_strict_json(data):
    ours = passes(
        lambda: strict_json.check_strict_json(strict_json.decode_utf8(data)),
        strict_json.StrictJsonError,
    )
    assert ours == passes(lambda: loads_strictly(data), ValueError, RecursionError)


@atheris.instrument_func
def fuzz_ack(data):
    """Nothing but our own error comes out, and a row leaves only if the reply says so by name."""
    try:
        result = validate_evidence_ack(KEYS, data)
    except NexusError:
        return
    items = loads_strictly(data)["acknowledgements"]
    items.sort(key=lambda item: item["event_key"])
    for key, ack, item in zip(KEYS, result.acknowledgements, items, strict=True):
        assert ack.event_key == item["event_key"] == key
        assert ack.accepted is (item.get("accepted") is True)
        assert ack.duplicate is (item.get("duplicate") is True)
        assert ack.accepted + ack.duplicate + bool(item.get("error_code")) == 1


@atheris.instrument_func
def fuzz_timestamp(data):
    text = data.decode(errors="replace")
    shape = SHAPE.fullmatch(text)
    valid = shape and passes(
        lambda: datetime.datetime.strptime(text[:19] + shape[2], "%Y-%m-%dT%H:%M:%S%z"), ValueError
    )
    assert bool(TIMESTAMP.fullmatch(text)) == bool(valid)


def frames_by_the_standard(stream):
    """Reads the whole text at once, step by step as WHATWG words it."""
    frames, data = [], ""
    for line in re.split(
        r"\r\n|\r|\n", stream.decode(errors="replace").removeprefix("\ufeff") + "\n\n"
    ):
        if field := re.fullmatch(r"data(?:: ?(.*))?", line, re.DOTALL):
            data += f"{field[1] or ''}\n"
        elif line == "" and data:
            frames.append(data[:-1])
            data = ""
    return frames


@atheris.instrument_func
def fuzz_event_stream(data):
    """The first byte says how large the chunks are."""
    size, stream, reader = sum(data[:1]) % 16 + 1, data[1:], EventStreamReader()
    chunks = [stream[at : at + size] for at in range(0, len(stream), size)]
    frames = [frame for chunk in chunks for frame in reader.feed(chunk)]
    assert frames + reader.finish() == frames_by_the_standard(stream)


SEEDS = {
    "event_stream": "1\ufeffdata: é\r\ndata\r\r: note\nevent: e\ndata:{}\n\ndata: [DONE]",
    "strict_json": r'{"a":[-0.1e+1,true,null,{"b":"\ud83d\ude42 é\n","c":false}], "\u0062":{}}',
    "ack": '{"acknowledgements":[{"event_key":"b","error_code":"X","retryable":true},'
    '{"event_key":"a","accepted":true}],"accepted_count":1,"rejected_count":1}',
    "timestamp": "2024-02-29T23:59:59.123456789+23:59",
}

if __name__ == "__main__":
    program, target, *options = sys.argv
    with tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "seed").write_bytes(SEEDS[target].encode())
        atheris.Setup([program, corpus, *options], globals()[f"fuzz_{target}"])
        atheris.Fuzz()
