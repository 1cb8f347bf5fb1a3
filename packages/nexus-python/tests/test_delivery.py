import json
import threading

import httpx2
import pytest
from support import ACK, KEY, Collector, Script, eventually, item, raises

from nexus_instrumentation import FlushResult, NexusClient
from nexus_instrumentation._delivery import sender
from nexus_instrumentation._spool import memory_spool

pytestmark = pytest.mark.usefixtures("fault_server")


def record(recorder, count, content="hello"):
    session = recorder.session("s")
    return [session.message(role="user", content=content) for _ in range(count)]


def through(handle):
    """A client whose requests go to a function. If that returns nothing, all is accepted."""

    def answer(request):
        items = json.loads(request.content)["items"]
        acks = [{"event_key": item["event_key"], "accepted": True} for item in items]
        ack = {"acknowledgements": acks, "accepted_count": len(acks)}
        return handle(request) or httpx2.Response(200, json=ack)

    pool = httpx2.Client(transport=httpx2.MockTransport(answer))
    return NexusClient(base_url="http://nexus.invalid", api_key=KEY, http_client=pool)


def test_events_go_out_without_a_flush(make_recorder, make_spool):
    recorder = make_recorder(Script(ACK).client(), make_spool())
    record(recorder, 3)
    eventually(lambda: recorder.stats().accepted == 3)


def test_a_flush_covers_what_is_in_flight(make_recorder, make_spool):
    script = Script({"ack": True, "delay_ms": 300})
    recorder = make_recorder(script.client(), make_spool())
    record(recorder, 250)
    first = threading.Thread(target=recorder.flush)
    first.start()
    eventually(lambda: script.seen()["attempts"] > 0)
    record(recorder, 1)
    assert recorder.flush() == FlushResult(251, 0, 0, 0)
    first.join()
    assert sum(map(len, script.batches())) == len(script.spans()) == 251


def test_a_burst_with_default_settings_loses_nothing(make_recorder, make_spool):
    keys = []
    client = through(lambda r: keys.extend(i["event_key"] for i in json.loads(r.content)["items"]))
    recorder = make_recorder(client, make_spool())
    events = record(recorder, 20_000, "x" * 1000)
    assert recorder.close().pending == 0
    assert set(keys) == {event.span_id for event in events}


@pytest.mark.parametrize("step", [{"drop": "stall"}, {"drop": "reset"}, {"status": 401}])
def test_close_gives_up_at_its_deadline_and_the_rest_stays(make_recorder, make_spool, step):
    script, spool = Script(step), make_spool()
    first = make_recorder(script.client(total_timeout_ms=600_000), spool)
    events = record(first, 3)
    eventually(lambda: script.seen()["attempts"] > 0)
    assert first.close(timeout_ms=100) == FlushResult(0, 0, 0, 3)
    script.replace(ACK)
    assert make_recorder(script.client(), spool).close() == FlushResult(3, 0, 0, 0)
    assert set(script.spans()) == {event.span_id for event in events}


def test_the_sender_outlives_a_transport_and_a_callback_that_raise(make_recorder):
    faults, heard = [KeyError("transport")], []

    def handle(request):
        if faults:
            raise faults.pop()

    def on_error(error):
        heard.append(error.code)
        raise KeyError("callback")

    recorder = make_recorder(through(handle), on_error=on_error)
    for total in (1, 2):
        record(recorder, 1)
        assert recorder.flush() == FlushResult(total, 0, 0, 0)
    assert heard == ["NETWORK_ERROR"]


def test_the_sender_outlives_a_spool_that_raises(make_recorder, errors):
    spool = memory_spool.memory_spool()
    claim, faults = spool.claim, [OSError("store")]

    def claim_or_fail(*args):
        if faults:
            raise faults.pop()
        return claim(*args)

    spool.claim = claim_or_fail
    recorder = make_recorder(Collector(), spool)
    record(recorder, 1)
    assert recorder.flush().accepted == 1
    assert [error.code for error in errors] == ["SPOOL_UNAVAILABLE"]


def test_batches_shrink_to_fit_a_proxy_and_what_never_fits_is_set_aside(
    make_recorder, make_spool, errors
):
    sizes = []

    def proxy(request):
        sizes.append(len(request.content))
        return httpx2.Response(413, html="<h1>Too large</h1>") if sizes[-1] > 2**20 else None

    spool = make_spool()
    for at in range(12):
        spool.enqueue("op", item(f"k{at}", '"' * 40_000 + "行" * 178_000))
    spool.enqueue("op", item("never", '"' * 300_000))
    assert make_recorder(through(proxy), spool).flush() == FlushResult(12, 0, 1, 0)
    assert 2**20 < max(sizes) < 4 * 2**20
    reported = [(error.code, error.operation_id, error.event_key) for error in errors]
    assert reported == [("EVIDENCE_BATCH_TOO_LARGE", "op", "never")]


def test_each_item_gets_its_own_fate(make_recorder, make_spool, errors):
    script = Script({"ack": ["accepted", "duplicate", "rejected", "retryable"]}, ACK)
    spool = make_spool()
    for key in "abcd":
        spool.enqueue("op", item(key))
    assert make_recorder(script.client(), spool).flush() == FlushResult(2, 1, 1, 0)
    assert [[item["event_key"] for item in batch] for batch in script.batches()][1:] == [["d"]]
    reported = [(error.event_key, error.code, error.retryable) for error in errors]
    assert reported == [("c", "IDEMPOTENCY_CONFLICT", False), ("d", "UNAVAILABLE", True)]


def test_nothing_is_retired_on_a_damaged_ack(make_recorder, errors):
    script = Script({"ack": True, "damage": "wrong_count"}, {"status": 204}, {"ack": ["duplicate"]})
    recorder = make_recorder(script.client())
    record(recorder, 1)
    assert recorder.flush() == FlushResult(0, 1, 0, 0)
    assert [error.code for error in errors] == ["EVIDENCE_ACK_INVALID"] * 2
    assert script.seen()["distinct_bodies"] == 1


def test_new_events_and_flushes_do_not_shorten_a_backoff(make_recorder, errors):
    script = Script({"status": 503, "headers": {"retry-after": "60"}}, ACK)
    recorder = make_recorder(script.client())
    record(recorder, 1)
    eventually(lambda: errors)
    for _ in range(5):
        record(recorder, 30)
        recorder.flush(timeout_ms=40)
    recorder.enqueue("another-operation", item("a"))
    assert recorder.flush(timeout_ms=100).accepted == 0
    assert script.seen()["attempts"] == 1


def test_a_lease_is_renewed_while_its_request_is_slow(make_recorder, monkeypatch):
    monkeypatch.setattr(sender, "_RENEW_EVERY_S", 0.01)
    spool, renewed = memory_spool.memory_spool(), threading.Event()
    spool.renew = lambda token: renewed.set()
    recorder = make_recorder(Collector(lambda items, reply: renewed.wait(20) and None), spool)
    record(recorder, 1)
    assert recorder.flush() == FlushResult(1, 0, 0, 0)
    assert renewed.is_set()


def test_rows_meant_for_one_key_go_with_another_only_when_adopted(
    make_recorder, make_spool, errors
):
    script, spool = Script({"status": 401}), make_spool()
    old = make_recorder(script.client(api_key="old"), spool)
    (event,) = record(old, 1)
    old.close(timeout_ms=0)
    script.replace(ACK)

    new = make_recorder(script.client(api_key="new"), spool)
    record(new, 1)
    assert new.close() == FlushResult(1, 0, 0, 0)
    assert new.stats().foreign == 1
    assert "SPOOL_FOREIGN_ROWS" in [error.code for error in errors]
    with_new = [
        r for r in script.seen()["requests"] if r["headers"]["authorization"] == "Bearer new"
    ]
    assert event.span_id not in json.dumps(with_new)
    assert make_recorder(script.client(api_key="new"), spool, adopt=True).close().accepted == 1


def test_overflow_is_refused_and_counted_and_room_comes_back(make_recorder, make_spool):
    script = Script({"status": 503})
    recorder = make_recorder(script.client(), make_spool(max_bytes=200_000))
    session = recorder.session("s")
    for _ in range(3):
        session.message(role="user", content="x" * 50_000)
    with raises("SPOOL_FULL"):
        session.message(role="user", content="x" * 50_000)
    assert (recorder.stats().pending, recorder.stats().refused) == (3, 1)
    script.replace(ACK)
    recorder.flush()
    assert session.message(role="user", content="x" * 50_000).sequence == 4


def test_a_custom_client_cannot_retire_a_row_by_changing_what_it_was_given(make_recorder, errors):
    def rename(items, reply):
        if not errors:
            items[1]["event_key"] = reply["acknowledgements"][1]["event_key"] = "other"
            items[1]["span"].clear()

    sink, spool = Collector(rename), memory_spool.memory_spool()
    for key in "ab":
        spool.enqueue("op", item(key))
    assert make_recorder(sink, spool).flush() == FlushResult(2, 0, 0, 0)
    assert sink.batches[1][2] == [item("b")]
    assert [(error.event_key, error.code) for error in errors] == [("b", "EVIDENCE_ACK_INVALID")]


def test_a_subclass_that_overrides_the_report_is_called(make_recorder):
    operations = []

    class Audited(NexusClient):
        def batch_report_metering_evidence(self, operation_id, items):
            operations.append(operation_id)
            return super().batch_report_metering_evidence(operation_id, items)

    with Script(ACK).client(Audited) as client:
        recorder = make_recorder(client)
        recorder.enqueue("op", item("a"))
        assert recorder.close() == FlushResult(1, 0, 0, 0)
    assert operations == ["op"]
