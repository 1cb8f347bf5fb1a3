import calendar
import collections
import contextlib
import dataclasses
import datetime
import decimal
import enum
import json
import math
import pickle
import tracemalloc
import uuid

import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EVENT, build, item, raises

from nexus_instrumentation import encode_evidence_batch, replay_event_span, to_json_value
from nexus_instrumentation._protocol.replay_event import TIMESTAMP
from nexus_instrumentation._protocol.strict_json import check_strict_json, is_strict

INVALID = "REPLAY_EVENT_INVALID"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


class Role(str, enum.Enum):
    USER = "user"


class Booking(pydantic.BaseModel):
    seat: str = "hidden-12C"
    at: datetime.date = datetime.date(2026, 1, 31)


@dataclasses.dataclass
class Point:
    x: int
    tags: tuple


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=15,
)


@seeded
@given(json_values)
def test_a_body_is_strict_json_and_the_standard_compact_spelling(value):
    body = build(value)["output_preview"]
    check_strict_json(body)
    assert body == json.dumps(value, separators=(",", ":"), ensure_ascii=False)


@seeded
@given(st.lists(st.tuples(st.text('ab":,{}', max_size=2), st.text('ab":,{}') | st.booleans())))
def test_a_repeated_key_is_found_whatever_the_strings_hold(members):
    text = "{" + ",".join(f"{json.dumps(key)}:{json.dumps(value)}" for key, value in members) + "}"
    is_sound = len(dict(members)) == len(members)
    with contextlib.nullcontext() if is_sound else pytest.raises(ValueError, match="repeats"):
        check_strict_json(text)


def test_dates_agree_with_the_calendar():
    for year in range(1, 10_000):
        assert bool(TIMESTAMP.fullmatch(f"{year:04}-02-29T00:00:00Z")) == calendar.isleap(year)
    for month in range(1, 13):
        days = [d for d in range(40) if TIMESTAMP.fullmatch(f"2026-{month:02}-{d:02}T00:00:00Z")]
        assert days == list(range(1, calendar.monthrange(2026, month)[1] + 1))


@pytest.mark.parametrize(
    "value",
    [
        math.nan,
        -math.inf,
        ("hidden",),
        Role.USER,
        Booking(),
        collections.OrderedDict(a="hidden"),
        decimal.Decimal("1.10"),
        datetime.date(2026, 1, 31),
        {1: "hidden", "1": "b"},
        {Role.USER: 1},
    ],
    ids=repr,
)
def test_what_json_would_coerce_is_refused_with_its_path_and_a_hint(value):
    with raises(INVALID, reason="payload_type", path="/payload/a~1b/1") as caught:
        build({"a/b": [0, value]})
    assert "to_json_value" in str(caught.value)
    assert "hidden" not in str(caught.value)


def test_an_integer_too_long_to_convert_is_refused():
    with raises(INVALID, reason="payload_type", path="/payload/0"):
        build([10**5000])


@pytest.mark.parametrize("shared", ["x" * 500_000, {"x" * 500_000: 1}, 10**4000], ids=type)
def test_a_large_value_shared_many_times_is_refused_without_being_written(shared):
    payload = [shared] * 100_000
    tracemalloc.start()
    with raises(INVALID, reason="payload_size"):
        build(payload)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("sequence", True, "sequence"),
        ("sequence", 1.0, "sequence"),
        ("type", Role.USER, "identifier"),
        ("event_id", uuid.UUID(int=1), "identifier"),
        ("trace_id", int("1" * 32), "trace_id"),
        ("occurred_at", datetime.datetime(2026, 1, 31), "timestamp"),
        ("content_capture", ["FULL"], "capture"),
    ],
)
def test_fields_take_exact_types_only(field, value, reason):
    with raises(INVALID, reason=reason, path=f"/{field}"):
        replay_event_span(**{**EVENT, field: value})


def test_none_is_a_body_and_no_payload_is_none():
    assert build(None)["output_preview"] == "null"
    assert "output_preview" not in replay_event_span(**EVENT, content_capture="FULL")


def test_an_error_survives_pickling():
    with raises(INVALID) as caught:
        build([math.nan])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), vars(copy)) == (str(caught.value), vars(caught.value))


def test_the_batch_encoder_stops_at_the_first_group_that_is_over_budget():
    large = [item(f"k{at}", "x" * 1_000_000) for at in range(8)]
    unencodable = {"event_key": "last", "span": {"name": object()}}
    with raises("EVIDENCE_BATCH_TOO_LARGE", status=413):
        encode_evidence_batch([*large, unencodable])
    with raises("EVIDENCE_BATCH_INVALID"):
        encode_evidence_batch([*large[:4], unencodable])


@pytest.mark.parametrize("items", [None, "ab", [None], [{"event_key": "a"}], iter([item("a")])])
def test_a_batch_of_the_wrong_shape_is_refused(items):
    with raises("EVIDENCE_BATCH_INVALID"):
        encode_evidence_batch(items)


@pytest.mark.parametrize(
    ("value", "converted"),
    [
        (Booking(), {"seat": "hidden-12C", "at": "2026-01-31"}),
        (Point(1, (Role.USER,)), {"x": 1, "tags": ["user"]}),
        (datetime.datetime(2026, 1, 31, tzinfo=datetime.timezone.utc), "2026-01-31T00:00:00+00:00"),
        (datetime.timedelta(minutes=1), 60.0),
        ({"b", "c", "a"}, ["a", "b", "c"]),
        ({1: None, Role.USER: True}, {"1": None, "user": True}),
        ([math.nan, -math.inf, decimal.Decimal("1.10")], ["NaN", "-Infinity", "1.10"]),
        (b"\xff", "/w=="),
        (ValueError("no seat"), {"name": "ValueError", "message": "no seat"}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_to_json_value_gives_what_the_builder_takes(value, converted):
    assert json.loads(build(to_json_value(value))["output_preview"]) == converted


def test_to_json_value_refuses_what_it_would_lose():
    loop, doubling = [], [1]
    loop.append((loop,))
    for _ in range(40):
        doubling = [doubling, doubling]
    for value, reason, path in [
        ({"m": {1: "a", "1": "b"}}, "payload_duplicate_key", "/payload/m"),
        ({"f": iter([1])}, "payload_type", "/payload/f"),
        (loop, "payload_cycle", "/payload/0/0"),
        (doubling, "payload_size", "/payload"),
        ([b"x" * 600_000] * 2, "payload_size", "/payload"),
    ]:
        with raises(INVALID, reason=reason, path=path):
            to_json_value(value)


@pytest.mark.parametrize(
    ("text", "strict"),
    [
        ('{"a": [1, {"a": "\\ud83d\\ude42"}]}', True),
        ('{"a": "\\\\ud83d"}', True),
        ("[" + "[]," * 99 + "[]]", True),
        ("[" * 64 + "]" * 64, True),
        ("[" * 65 + "]" * 65, False),
        ('[{"a": 1, "\\u0061": 2}]', False),
        ('["\\ud83d"]', False),
    ],
)
def test_the_quick_judgement_of_valid_json(text, strict):
    assert is_strict(text) is strict
