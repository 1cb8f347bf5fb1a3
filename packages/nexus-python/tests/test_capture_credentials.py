"""A marker in every credential field and header never reaches the spool, by any way in."""

import asyncio
import contextlib
import inspect
import json
import re

import anthropic
import httpx2
import openai
import pytest
from providers import ASK, sse

from nexus_instrumentation import memory_spool
from nexus_instrumentation.capture import (
    capture_async_http_client,
    capture_http_client,
    wrap_anthropic,
    wrap_openai,
)
from nexus_instrumentation.testing import InMemorySender

NAMES = """authorization authorization_token api_key apiKeyString aws_access_key secret_key
    private_key auth_token access_token bearer_token id_token refresh_token session_token
    client_secret password connection_string""".split()  # noqa: SIM905
SERVER = {
    "server_url": "http://MARKER-user:pw@127.0.0.1/MARKER-0123456789abcdefghij?key=MARKER-query",
    "headers": {"x-team": "MARKER-header"},
    "authentication": {"key": "MARKER-source"},
    "credentials": ["MARKER-list"],
    "byok": {"vendor": [{"key": "MARKER-gateway"}]},
    "network_policy": {"domain_secrets": [{"name": "kept", "value": "MARKER-domain"}]},
} | {name: f"MARKER-{name}" for name in NAMES}
UPDATE = {"type": "configuration_update", "tools": {"add": [{"definition": SERVER}]}}
SETTINGS = {"tools": [SERVER], "mcp_servers": [SERVER], "data_sources": [{"parameters": SERVER}]}
HEADERS = ["x-goog-api-key", "proxy-authorization", "cookie", "x-amz-security-token", "x-signature"]


def provider(outcome):
    """It quotes all that it was sent."""

    def answer(request):
        quote = f"{request.url} {dict(request.headers)} {request.content.decode()}"
        secrets = re.findall(r"MARKER-user:pw|MARKER[\w-]+", quote)
        error = {"type": "error", "error": {"message": " ".join(set(secrets)), "code": secrets[0]}}
        if outcome == "broken":
            raise httpx2.ConnectError(error["error"]["message"])
        if outcome == "frame":
            step = sse([error])
            return httpx2.Response(200, headers=step["headers"], content=step["chunks"][0])
        echo = SETTINGS | {"role": "assistant", "content": [UPDATE], "output": [UPDATE]}
        status, body = (401, error) if outcome == "refused" else (200, echo)
        return httpx2.Response(status, json=body)

    return httpx2.MockTransport(answer)


@pytest.mark.parametrize("outcome", ["echoed", "refused", "frame", "broken"])
@pytest.mark.parametrize("way", ["tap", "wrapper", "wrapper without requests"])
@pytest.mark.parametrize(
    "kind", [openai.OpenAI, openai.AsyncOpenAI, anthropic.Anthropic, anthropic.AsyncAnthropic]
)
def test_no_credential_reaches_the_spool(kind, way, outcome, make_recorder, errors):
    spool, rows = memory_spool(), []
    append = spool.append
    spool.append = lambda destination, row: (rows.append(row.item), append(destination, row))
    recorder = make_recorder(InMemorySender(), spool)
    session, transport = recorder.session("s"), provider(outcome)
    is_async, is_openai = "Async" in kind.__name__, "OpenAI" in kind.__name__
    if way == "tap":
        tap = capture_async_http_client if is_async else capture_http_client
        http_client = tap(session, on_error=errors.append, transport=transport)
    else:
        http_client = (httpx2.AsyncClient if is_async else httpx2.Client)(transport=transport)
    client = kind(
        base_url="http://127.0.0.1:9",
        api_key="MARKER-key",
        default_headers={name: f"MARKER-{name}" for name in HEADERS},
        default_query={"code": "MARKER-own-query"},
        http_client=http_client,
        max_retries=0,
    )
    if way != "tap":
        wrap = wrap_openai if is_openai else wrap_anthropic
        client = wrap(client, session, on_error=errors.append, requests=way == "wrapper")

    options = {"model": "m", "extra_body": SETTINGS | {"api_key": "MARKER-top"}}
    with contextlib.suppress(openai.APIError, anthropic.APIError):
        if is_openai:
            reply = client.responses.create(input=[ASK, UPDATE], **options)
        else:
            reply = client.messages.create(messages=[ASK], max_tokens=9, **options)
        if inspect.iscoroutine(reply):
            asyncio.run(reply)
    recorder.close()

    stored = b"".join(rows).decode()
    assert re.findall(r"MARKER[\w-]*", stored) == []
    assert (ASK["content"] in stored, "[masked]" in stored, errors) == (True, True, [])
    last = json.loads(rows[-1])["span"]["name"]
    assert last == ("model.completed" if outcome == "echoed" else "model.failed")
