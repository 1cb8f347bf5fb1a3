import asyncio
import json
import socket
import threading
import traceback
from unittest import mock

import httpx2
import pytest
from support import ACK, EVENT, KEY, Script, eventually, item, raises

from nexus_instrumentation import AsyncNexusClient, NexusClient

pytestmark = pytest.mark.usefixtures("fault_server")
UNUSED_URL = "http://nexus.invalid"


def test_settings_fall_back_to_the_environment(monkeypatch):
    script = Script(ACK)
    monkeypatch.setenv("NEXUS_BASE_URL", script.url)
    monkeypatch.setenv("NEXUS_API_KEY", KEY)
    monkeypatch.setenv("NEXUS_ENVIRONMENT", "staging")
    with NexusClient() as client:
        client.report_replay_event("op", **EVENT)
    headers = script.seen()["requests"][0]["headers"]
    assert headers["authorization"] == f"Bearer {KEY}"
    assert headers["x-nexus-environment"] == "staging"


@pytest.mark.parametrize(
    "options",
    [
        {"base_url": None},
        {"base_url": "nexus.invalid:4280"},
        {"base_url": "http://user:secret@nexus.invalid"},
        {"base_url": "http://nexus.invalid:99999"},
        {"base_url": "http://nexus.invalid?a=1"},
        {"api_key": None},
        {"api_key": "secret\n"},
        {"api_key": "secret-é"},
        {"environment": "a\r\nb: c"},
        {"total_timeout_ms": float("nan")},
        {"max_attempts": 0},
        {"http_client": object()},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_bad_setting_is_named_and_not_quoted(options):
    with raises("CONFIG_INVALID") as caught:
        NexusClient(**{"base_url": UNUSED_URL, "api_key": KEY, **options})
    assert next(iter(options)) in str(caught.value)
    assert "secret" not in str(caught.value)


def test_bad_arguments_are_refused_before_any_request():
    script = Script(ACK)
    with script.client() as client:
        for call in [
            lambda: client.report_replay_event("..", **EVENT),
            lambda: client.report_span("op", None),
            lambda: client.list_session_events("s", limit=101),
            lambda: client.list_sessions(q="\ud800"),
            lambda: client.list_trace_spans("../x"),
            lambda: client.get_span_content("op", "../x"),
            lambda: client.put_operation("op", customer_account_id=" padded"),
            lambda: client.request("GET", "no-slash"),
            lambda: client.request("GET", "/", headers={"a": "b\nc"}),
            lambda: client.request("POST", "/", body={1, 2}),
        ]:
            with raises("REQUEST_INVALID"):
                call()
    assert script.seen()["attempts"] == 0


def test_the_key_is_in_no_error_and_no_printed_client():
    def echo(request):
        raise RuntimeError(f"cannot send {request.headers['authorization']}")

    pool = httpx2.Client(transport=httpx2.MockTransport(echo))
    client = NexusClient(base_url=UNUSED_URL, api_key=KEY, http_client=pool, max_attempts=1)
    with raises("NETWORK_ERROR", retryable=True, status=0) as caught:
        client.list_sessions()
    printed = "".join(traceback.format_exception(caught.value)) + repr(client) + repr(vars(client))
    assert KEY not in printed


def test_an_injected_client_is_used_without_its_auth_or_redirects_and_is_left_open():
    script = Script({"status": 307, "headers": {"location": "/elsewhere"}})
    with httpx2.Client(auth=("a", "b"), follow_redirects=True, headers={"x-mine": "1"}) as pool:
        with script.client(http_client=pool) as client, raises("HTTP_ERROR", status=307):
            client.list_sessions()
        assert not pool.is_closed
    (request,) = script.seen()["requests"]
    assert (request["headers"]["x-mine"], request["headers"]["authorization"]) == (
        "1",
        f"Bearer {KEY}",
    )


def test_an_egress_proxy_is_taken_from_the_environment(monkeypatch):
    lines = []
    with socket.create_server(("127.0.0.1", 0)) as proxy:

        def answer():
            with proxy.accept()[0] as connection:
                lines.append(connection.recv(65536).split(b"\r\n")[0])
                connection.sendall(b'HTTP/1.1 200 OK\r\ncontent-length: 11\r\n\r\n{"data":[]}')

        threading.Thread(target=answer, daemon=True).start()
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        with NexusClient(base_url=UNUSED_URL, api_key=KEY) as client:
            assert client.list_sessions().data == []
    assert lines == [f"GET {UNUSED_URL}/v1/metering/sessions HTTP/1.1".encode()]


def test_the_deadline_holds_against_headers_that_never_end():
    done = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def trickle():
            with listener.accept()[0] as connection:
                connection.sendall(b"HTTP/1.1 200 OK\r\nx-slow: ")
                while not done.wait(0.02):
                    connection.sendall(b"a")

        threading.Thread(target=trickle, daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        client = NexusClient(base_url=url, api_key=KEY, total_timeout_ms=300)
        with raises("TIMEOUT"):
            client.list_sessions()
        done.set()
        client.close()


@pytest.mark.parametrize(
    "step", [{"ack": True, "end": "stall"}, {"ack": True, "trickle_ms": 50}, {"drop": "stall"}]
)
def test_a_connection_is_released_when_its_call_gives_up(step):
    script = Script(step)
    with script.client(total_timeout_ms=500) as client:
        with raises("TIMEOUT" if "drop" in step else "EVIDENCE_ACK_INVALID"):
            client.batch_report_metering_evidence("op", [item("a")])
        eventually(lambda: script.seen()["open"] == 0)


def test_cancelling_a_task_ends_its_request():
    script = Script({"drop": "stall"})

    async def main():
        async with script.client(AsyncNexusClient) as client:
            task = asyncio.create_task(client.list_sessions())
            await asyncio.to_thread(eventually, lambda: script.seen()["open"] == 1)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
            await asyncio.to_thread(eventually, lambda: script.seen()["open"] == 0)

    asyncio.run(main())


def test_a_cursor_that_repeats_ends_the_iteration():
    script = Script({"json": {"data": [], "next_cursor": "same"}})
    with script.client() as client, raises("RESPONSE_INVALID"):
        list(client.iterate_session_events("s"))


def test_a_closed_client_connects_again():
    client = Script(ACK).client()
    for _ in range(2):
        assert not client.report_replay_event("op", **EVENT).duplicate
        client.close()


def test_methods_have_real_signatures_for_mocks():
    fake = mock.create_autospec(NexusClient, instance=True)
    fake.list_session_events("s", limit=1)
    with pytest.raises(TypeError):
        fake.list_session_events()


def test_a_whole_number_stands_for_its_digits_as_a_session_or_a_customer(recorder):
    recorder.session(42, customer_account_id=0).message(role="user")
    assert [(e.session_id, e.customer_account_id) for e in recorder.events(42)] == [("42", "0")]

    script = Script({"status": 404})
    with script.client() as client:
        for call in (
            lambda: client.erase_session(42, customer_account_id=0),
            lambda: client.erase_customer(0),
            lambda: client.search_sessions("bag", session_id=42),
            lambda: client.list_session_events(42, customer_account_id=0),
        ):
            with raises("HTTP_ERROR"):
                call()
        with raises("REQUEST_INVALID"):
            client.erase_customer(True)
    *posted, listed = script.seen()["requests"]
    assert [json.loads(request["body"]) for request in posted] == [
        {"session_id": "42", "customer_account_id": "0"},
        {"customer_account_id": "0"},
        {"text": "bag", "session_id": "42"},
    ]
    assert listed["target"].endswith("?session_id=42&customer_account_id=0")
    for refused in (True, 4.2):
        with raises("REPLAY_EVENT_INVALID"):
            recorder.session(refused)
