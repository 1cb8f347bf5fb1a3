"""The seam that a recorder sends through, and the test double that stands on it."""

from types import SimpleNamespace
from unittest import mock

import pytest
from support import ACK, Script, item, raises

from nexus_instrumentation import (
    AsyncNexusClient,
    EvidenceAcknowledgement,
    EvidenceBatchResult,
    FlushResult,
    NexusClient,
)
from nexus_instrumentation.testing import InMemoryRecorder, InMemorySender


def test_a_test_reads_its_events_in_the_order_of_recording():
    with InMemoryRecorder() as recorder:
        for at in range(450):
            session = recorder.session("s", customer_account_id=f"c{at % 3}")
            session.message(role="user", content=at)
        events = recorder.events()
    assert [event.payload["content"] for event in events] == list(range(450))
    last = events[-1]
    assert (last.session_id, last.type, last.customer_account_id) == (
        "s",
        "message.completed",
        "c2",
    )


def test_the_double_knows_a_duplicate_from_a_conflict(make_recorder):
    sender = InMemorySender()
    recorder = make_recorder(sender)
    for payload in ("first", "first", "other"):
        recorder.enqueue("op", item("a", payload))
        result = recorder.flush()
    assert result == FlushResult(1, 1, 1, 0)
    assert [event.payload for event in sender.events()] == ["first"]


@pytest.mark.parametrize(
    "acks",
    [
        None,
        [],
        [EvidenceAcknowledgement("other", accepted=True)],
        [EvidenceAcknowledgement("a")],
        [{"event_key": "a", "accepted": True}],
    ],
)
def test_a_sender_cannot_retire_a_row_that_it_did_not_name(make_recorder, errors, acks):
    class Careless(InMemorySender):
        def send_batch(self, batch):
            if errors:
                return super().send_batch(batch)
            return None if acks is None else EvidenceBatchResult(acks, 1, 0, 0)

    sender = Careless()
    recorder = make_recorder(sender)
    recorder.enqueue("op", item("a"))
    assert recorder.flush() == FlushResult(1, 0, 0, 0)
    assert [error.code for error in errors] == ["EVIDENCE_ACK_INVALID"]
    assert len(sender.events()) == 1


@pytest.mark.usefixtures("fault_server")
def test_the_client_is_a_sender(make_recorder):
    script = Script(ACK)
    with script.client() as client:
        recorder = make_recorder(SimpleNamespace(send_batch=client.send_batch))
        recorder.enqueue("op", item("a"))
        assert recorder.close() == FlushResult(1, 0, 0, 0)
    assert script.batches() == [[item("a")]]


@pytest.mark.usefixtures("fault_server")
def test_a_mock_of_the_clients_report_is_called(make_recorder):
    name = "batch_report_metering_evidence"
    with Script(ACK).client() as client:
        with mock.patch.object(client, name, wraps=getattr(client, name)) as method:
            recorder = make_recorder(client)
        recorder.enqueue("op", item("a"))
        assert recorder.close() == FlushResult(1, 0, 0, 0)
    assert method.call_count == 1


@pytest.mark.usefixtures("fault_server")
@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1", "gopher://user:secret@127.0.0.1:1"])
def test_a_proxy_that_cannot_be_used_matters_only_if_it_applies(monkeypatch, proxy):
    script = Script(ACK)
    monkeypatch.setenv("all_proxy", proxy)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with script.client() as client:
        assert client.batch_report_metering_evidence("op", [item("a")]).accepted_count == 1
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    for kind in (NexusClient, AsyncNexusClient):
        with raises("CONFIG_INVALID") as caught:
            script.client(kind)
        assert "secret" not in str(caught.value)
