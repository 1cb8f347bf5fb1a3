"""A wrapped client is the same client with a tap: on other hosts, and beside another tap."""

import gc
import json

import anthropic
import httpx2
import openai
import pytest
from providers import (
    ASK,
    CHAT_CHUNKS,
    LOCAL,
    MESSAGE,
    WHOLE_CALL,
    ai_of,
    answering,
    completion,
    sse,
    types_in,
)
from support import raises

from nexus_instrumentation.capture import capture_http_client, wrap_anthropic, wrap_openai

REQUEST = {"model": "m", "messages": [ASK]}
OSLO = completion(content="Oslo.")
BUSY = {"status": 503, "headers": {"retry-after-ms": "1"}, "json": {}}


def make(kind, *steps, sent=None, **options):
    options = options if "azure_endpoint" in options else {"base_url": LOCAL} | options
    return kind(http_client=httpx2.Client(transport=answering(*steps, sent=sent)), **options)


def test_the_whole_call_is_recorded(recorder):
    sent = []
    client = make(openai.OpenAI, OSLO, sent=sent, api_key="k")
    wrapped = wrap_openai(client, recorder.session("s"))
    wrapped.chat.completions.create(**REQUEST, temperature=0.5, extra_body={"seat": "7A"})
    _, requested, _, completed = recorder.events()
    assert requested.payload["body"] == json.loads(sent[0].content)
    assert completed.payload["body"] == OSLO["json"]
    assert ai_of(completed).items() > {"finish": "stop", "input_tokens": 5}.items()


@pytest.mark.parametrize("requests", [False, True])
def test_a_client_that_is_wrapped_and_tapped_records_once(recorder, errors, requests):
    tap = capture_http_client(on_error=errors.append, transport=answering(BUSY, OSLO))
    client = openai.OpenAI(api_key="k", base_url=LOCAL, http_client=tap)
    wrap_openai(client, recorder.session("s"), requests=requests).chat.completions.create(**REQUEST)
    assert types_in(recorder) == [*WHOLE_CALL[:2], "model.failed", *WHOLE_CALL[1:]]
    assert errors == []
    requested = recorder.events()[1]
    assert (requested.payload is not None, requested.span["content_capture"]) == (
        (True, "FULL") if requests else (False, "DISABLED")
    )
    assert recorder.events()[0].payload == ASK


@pytest.mark.parametrize("how", ["transport", "base", "wrapper"])
def test_a_tap_over_a_tap_records_once_in_the_outer_session(recorder, how):
    inner = capture_http_client(recorder.session("inner"), transport=answering(OSLO))
    outer = recorder.session("outer")
    if how == "wrapper":
        client = wrap_openai(openai.OpenAI(api_key="k", base_url=LOCAL, http_client=inner), outer)
    else:
        options = {"transport": httpx2.MockTransport(inner.send), "base": lambda: inner}
        tap = capture_http_client(outer, **{how: options[how]})
        client = openai.OpenAI(api_key="k", base_url=LOCAL, http_client=tap)
    client.chat.completions.create(**REQUEST)
    assert [(e.session_id, e.type) for e in recorder.events()] == [("outer", t) for t in WHOLE_CALL]


def test_a_request_that_is_sent_again_is_recorded_again(recorder):
    tap = capture_http_client(recorder.session("s"), transport=answering(OSLO))
    request = httpx2.Request("POST", f"{LOCAL}/chat/completions", json=REQUEST)
    tap.send(request), tap.send(request)
    assert types_in(recorder) == WHOLE_CALL * 2


def test_the_clients_own_connections_and_timeout_are_used_and_outlive_the_copy(recorder):
    sent = []
    own = httpx2.Client(transport=answering(OSLO, sent=sent), timeout=7, headers={"via": "own"})
    client = openai.OpenAI(api_key="k", base_url=LOCAL, http_client=own)
    wrap_openai(client, recorder.session("s")).chat.completions.create(**REQUEST)
    assert (sent[0].headers["via"], sent[0].extensions["timeout"]["read"]) == ("own", 7)

    client = openai.OpenAI(api_key="k", base_url=LOCAL)
    wrap_openai(client, recorder.session("s"))
    gc.collect()
    assert not client.is_closed()
    wrap_openai(client, recorder.session("s")).close()
    assert client.is_closed()


@pytest.mark.parametrize("kind", [openai.OpenAI, anthropic.Anthropic])
def test_the_http_client_is_found_whatever_its_package_calls_it(recorder, kind):
    sent = []
    client = make(kind, {"json": {}}, sent=sent, api_key="k")
    vars(client)["_renamed"] = vars(client).pop("_client")
    wrap_openai(client, recorder.session("s")).post("/v1/embeddings", body={}, cast_to=object)
    assert (len(sent), types_in(recorder)) == (1, ["model.requested", "model.completed"])


def test_what_is_no_client_is_refused(recorder):
    with raises("CONFIG_INVALID"):
        wrap_openai({}, recorder.session("s"))


def test_an_azure_request_is_not_changed(recorder):
    sent, reply = [], {"json": {"id": "r", "status": "completed", "output": []}}
    azure = {"azure_endpoint": "http://127.0.0.1:9", "azure_deployment": "d", "api_version": "v"}
    client = make(openai.AzureOpenAI, reply, sent=sent, api_key="k", **azure)
    for each in (client, wrap_openai(client, recorder.session("s"))):
        each.responses.create(model="m", input="Hello")
    plain, wrapped = ((each.url, each.headers, each.content) for each in sent)
    assert wrapped == plain
    assert types_in(recorder) == WHOLE_CALL


HOSTS = {
    "AnthropicBedrock": {"aws_region": "eu-north-1", "api_key": "k"},
    "AnthropicVertex": {"region": "eu", "project_id": "p", "access_token": "k"},
    "AnthropicFoundry": {"api_key": "k"},
    "Anthropic": {"api_key": "k"},
}


@pytest.mark.parametrize("host", HOSTS)
def test_claude_is_recorded_on_each_host_and_its_request_is_not_changed(recorder, host):
    sent = []
    client = make(getattr(anthropic, host), {"json": MESSAGE}, sent=sent, **HOSTS[host])
    wrapped = wrap_anthropic(client, recorder.session("s"))
    for each in (client, wrapped, wrapped.with_options(max_retries=1)):
        each.messages.create(**REQUEST, max_tokens=9)
    plain, *others = ((each.url, each.headers, each.content) for each in sent)
    assert others == [plain] * 2
    assert types_in(recorder) == [*WHOLE_CALL[:3], "tool.called", "model.completed"] * 2


def test_bedrock_keeps_its_profile(recorder):
    client = make(anthropic.AnthropicBedrock, {}, aws_region="eu-north-1", aws_profile="prod")
    assert wrap_anthropic(client, recorder.session("s")).aws_profile == "prod"


def test_a_background_response_is_finished_by_the_retrieval_that_brings_its_result(recorder):
    said = {"type": "message", "role": "assistant", "content": "41 puffins."}
    job = {"id": "r", "background": True, "status": "queued", "output": []}
    steps = [
        {"json": job},
        {"json": job},
        {"json": job | {"status": "completed", "output": [said]}},
    ]
    client = wrap_openai(make(openai.OpenAI, *steps, api_key="k"), recorder.session("s"))
    client.responses.create(model="m", input="Count.", background=True)
    for _ in range(3):
        client.responses.retrieve("r")
    assert [event.payload["content"] for event in recorder.events()[::2]] == [
        "Count.",
        "41 puffins.",
    ]
    assert types_in(recorder) == WHOLE_CALL


def test_a_background_stream_that_is_resumed_while_still_open_is_one_call(recorder):
    said = {"type": "message", "role": "assistant", "content": "41 puffins."}
    job = {"id": "r", "background": True, "status": "queued", "output": []}
    done = {
        "type": "response.completed",
        "response": job | {"status": "completed", "output": [said]},
    }
    steps = [sse([{"type": "response.created", "response": job}]), sse([done])]
    client = wrap_openai(make(openai.OpenAI, *steps, api_key="k"), recorder.session("s"))
    with client.responses.create(model="m", input="Count.", background=True, stream=True) as first:
        next(first)
        list(client.responses.retrieve("r", stream=True, starting_after=0))
    assert types_in(recorder) == WHOLE_CALL
    assert len({ai_of(event)["call"] for event in recorder.events()}) == 1


def test_a_stream_is_finished_by_its_last_frame_without_a_finish_reason(recorder):
    step = sse(CHAT_CHUNKS[:3])
    step["chunks"].append("data: [DONE]\n\n")
    client = wrap_openai(make(openai.OpenAI, step, api_key="k"), recorder.session("s"))
    for _ in range(2):
        list(client.chat.completions.create(**REQUEST, stream=True))
    assert types_in(recorder) == WHOLE_CALL * 2


def test_a_raw_response_is_recorded_unparsed_and_once(recorder):
    client = wrap_openai(make(openai.OpenAI, OSLO, api_key="k"), recorder.session("s"))
    raw = client.chat.completions.with_raw_response.create(**REQUEST)
    assert types_in(recorder) == WHOLE_CALL
    assert raw.parse().id == "r1"
    assert types_in(recorder) == WHOLE_CALL


def test_a_route_with_no_conversation_is_a_plain_call(recorder, errors):
    client = make(openai.OpenAI, {"json": {}}, api_key="k")
    wrapped = wrap_openai(client, recorder.session("s"), on_error=errors.append)
    wrapped.post("/completions", body={"model": "m", "prompt": "The bag"}, cast_to=object)
    assert (types_in(recorder), errors) == (["model.requested", "model.completed"], [])


def test_an_error_that_quotes_the_key_is_masked(recorder):
    step = {"status": 401, "json": {"error": {"message": "bad key provider-key"}}}
    client = wrap_openai(make(openai.OpenAI, step, api_key="provider-key"), recorder.session("s"))
    with pytest.raises(openai.AuthenticationError, match="bad key provider-key"):
        client.chat.completions.create(**REQUEST)
    assert "bad key [masked]" in recorder.events()[-1].payload["error"]["message"]


def test_a_replys_own_error_is_a_failure(recorder):
    error = {"code": "server_error", "message": "it broke"}
    step = {"json": {"id": "r", "status": "failed", "output": [], "error": error}}
    client = wrap_openai(make(openai.OpenAI, step, api_key="k"), recorder.session("s"))
    client.responses.create(model="m", input="Hello")
    assert recorder.events()[-1].payload == {
        "error": {"name": "ProviderError"} | error,
        "model": "m",
    }
