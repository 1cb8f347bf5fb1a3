"""The steps that both spools share."""

import json
import time

import pytest
from support import item, raises

from nexus_instrumentation import SpoolRow, SpoolVerdict

RETIRE, RELEASE = SpoolVerdict("retire"), SpoolVerdict("release")


@pytest.fixture
def spool(make_spool):
    return make_spool()


@pytest.fixture
def wait(monkeypatch):
    """Moves both clocks on."""
    skipped, time_ns, monotonic = [0], time.time_ns, time.monotonic
    monkeypatch.setattr(time, "time_ns", lambda: time_ns() + sum(skipped) * 10**9)
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(skipped))
    return skipped.append


def fill(spool, keys, operation_id="op", data=b"{}"):
    for key in keys:
        spool.append("d", SpoolRow(operation_id, "", key, data))


def claim(spool, limit=100):
    return spool.claim("d", lambda operation_id: limit)


def test_the_same_item_twice_is_one_row_and_other_bytes_conflict(spool):
    spool.enqueue("op", item("ké", "é\u2028🙂"))
    spool.enqueue("op", item("ké", "é\u2028🙂"))
    with raises("IDEMPOTENCY_CONFLICT"):
        spool.enqueue("op", item("ké", "other"))
    spool.attach("d", False)
    lease = claim(spool)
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
    assert spool.counts("") == (0, 0)


def test_the_cap_is_exact_and_counts_rows_that_were_set_aside(make_spool):
    spool = make_spool(max_bytes=4)
    fill(spool, "ab")
    fill(spool, "a")
    spool.settle(claim(spool).token, [SpoolVerdict("reject", "NO"), RETIRE])
    assert (claim(spool), spool.counts("d").pending) == (None, 0)
    with raises("SPOOL_FULL"):
        fill(spool, "c", data=b"[1]")
    fill(spool, "c")


def test_operations_take_turns_and_one_that_backs_off_is_passed_over(spool):
    for operation_id in ("x", "y", "z"):
        fill(spool, "ab", operation_id)
    leases = iter(lambda: spool.claim("d", lambda operation_id: int(operation_id != "y")), None)
    assert [lease.operation_id + lease.event_keys[0] for lease in leases] == [
        "xa",
        "za",
        "xb",
        "zb",
    ]


def test_a_lease_stops_at_four_million_bytes_but_takes_one_row_of_any_size(spool):
    fill(spool, "ab", data=b"1" * 2_000_000)
    fill(spool, "c", data=b"1" * 4_000_001)
    fill(spool, "d")
    assert ["".join(claim(spool).event_keys) for _ in range(3)] == ["ab", "c", "d"]


def test_a_sender_paused_past_its_lease_changes_no_row(spool, wait):
    fill(spool, "a")
    stale = claim(spool)
    assert (claim(spool), spool.counts("d").pending) == (None, 1)
    wait(6)
    spool.renew(stale.token)
    assert not spool.settle(stale.token, [RETIRE])
    assert spool.settle(claim(spool).token, [RETIRE])
    fill(spool, "b")
    current = claim(spool)
    assert not spool.settle(stale.token, [SpoolVerdict("reject", "NO")])
    assert spool.settle(current.token, [RELEASE])
    assert list(claim(spool).event_keys) == ["b"]


def test_a_renewed_lease_lasts(spool, wait):
    fill(spool, "a")
    lease = claim(spool)
    for _ in range(3):
        wait(2)
        spool.renew(lease.token)
    assert claim(spool) is None
    assert spool.settle(lease.token, [RETIRE])


def test_a_deferred_row_waits_longer_each_time_and_goes_behind_newer_rows(spool, wait):
    fill(spool, "a")
    for _ in range(8):
        wait(60)
        spool.settle(claim(spool).token, [SpoolVerdict("defer", "LATER")])
    wait(16)
    assert claim(spool) is None
    fill(spool, "b")
    wait(16)
    assert list(claim(spool).event_keys) == ["b", "a"]


def test_a_mark_covers_earlier_rows_only(spool):
    fill(spool, "a")
    mark, lease = spool.mark(), claim(spool)
    assert spool.has_pending("d", mark)
    assert not spool.has_pending("another", mark)
    spool.settle(lease.token, [RETIRE])
    fill(spool, "b")
    assert not spool.has_pending("d", mark)


def test_adopted_rows_with_one_key_never_share_a_batch(spool):
    fill(spool, "a")
    spool.append("old", SpoolRow("op", "", "a", b"[]"))
    assert spool.counts("d") == (1, 1)
    spool.attach("d", True)
    assert [list(claim(spool).items) for _ in range(2)] == [[b"{}"], [b"[]"]]
