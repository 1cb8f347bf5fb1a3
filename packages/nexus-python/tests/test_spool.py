"""Items built by hand. The `spool` vectors hold the steps that both spools share."""

import json

import pytest
from support import item, raises


@pytest.fixture
def spool(make_spool):
    return make_spool()


def test_the_same_item_twice_is_one_row_and_other_bytes_conflict(spool):
    spool.enqueue("op", item("ké", "é\u2028🙂"))
    spool.enqueue("op", item("ké", "é\u2028🙂"))
    with raises("IDEMPOTENCY_CONFLICT"):
        spool.enqueue("op", item("ké", "other"))
    spool.attach("d", False)
    lease = spool.claim("d", lambda operation_id: 100, 1000)
    expected = json.dumps(item("ké", "é\u2028🙂"), separators=(",", ":"), ensure_ascii=False)
    assert (list(lease.event_keys), list(lease.items)) == (["ké"], [expected.encode()])


def test_an_item_that_would_spoil_its_batch_is_refused(spool):
    for code, bad in [
        ("EVIDENCE_BATCH_INVALID", {**item("a"), "event_key": " "}),
        ("EVIDENCE_BATCH_INVALID", {"event_key": "a", "span": {"name": "\ud800"}}),
        ("EVIDENCE_BATCH_TOO_LARGE", {"event_key": "a", "span": {"name": "x" * 6_000_000}}),
    ]:
        with raises(code):
            spool.enqueue("op", bad)
    assert spool.counts("") == (0, 0, None)
