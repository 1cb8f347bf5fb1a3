"""What the wrappers do beyond the conversation: whole requests, other hosts, and beside a tap."""

import base64
import json
import struct

import anthropic
import httpx2
import openai
import pytest
from providers import (
    ASK,
    CHAT_CHUNKS,
    MESSAGE,
    MESSAGE_EVENTS,
    WHOLE_CALL,
    ai_of,
    answering,
    completion,
    sse,
    types_in,
)

from nexus_instrumentation.capture import capture_http_client, wrap_anthropic, wrap_openai
from nexus_instrumentation.capture._streams.event_stream import AwsEventStreamReader

REQUEST = {"model": "m", "messages": [ASK]}
OSLO = completion(content="Oslo.")
BUSY = {"status": 503, "headers": {"retry-after-ms": "1"}, "json": {}}


def make(kind, *steps, sent=None, **options):
    return kind(http_client=httpx2.Client(transport=answering(*steps, sent=sent)), **options)


def test_requests_adds_the_whole_call(recorder):
    sent = []
    client = make(openai.OpenAI, OSLO, sent=sent, api_key="k")
    wrapped = wrap_openai(client, recorder.session("s"), requests=True)
    wrapped.chat.completions.create(**REQUEST, temperature=0.5, extra_body={"seat": "7A"})
    _, requested, _, completed = recorder.events()
    assert requested.payload["body"] == json.loads(sent[0].content)
    assert completed.payload["body"] == OSLO["json"]
    assert ai_of(completed).items() > {"finish": "stop", "input_tokens": 5}.items()


@pytest.mark.parametrize("requests", [False, True])
def test_a_client_that_is_wrapped_and_tapped_records_once(recorder, errors, requests):
    tap = capture_http_client(on_error=errors.append, transport=answering(BUSY, OSLO))
    client = openai.OpenAI(api_key="k", http_client=tap)
    wrap_openai(client, recorder.session("s"), requests=requests).chat.completions.create(**REQUEST)
    assert types_in(recorder) == [*WHOLE_CALL[:2], "model.failed", *WHOLE_CALL[1:]]
    assert errors == []


def test_an_azure_request_is_not_changed(recorder):
    sent, reply = [], {"json": {"id": "r", "status": "completed", "output": []}}
    azure = {"azure_endpoint": "https://azure.test", "azure_deployment": "d", "api_version": "v"}
    client = make(openai.AzureOpenAI, reply, sent=sent, api_key="k", **azure)
    for each in (client, wrap_openai(client, recorder.session("s"))):
        each.responses.create(model="m", input="Hello")
    plain, wrapped = ((each.url, each.headers, each.content) for each in sent)
    assert wrapped == plain
    assert types_in(recorder) == ["message.completed"] * 2


def test_bedrock_keeps_its_settings_and_is_recorded(recorder):
    options = {"aws_region": "eu-north-1", "api_key": "k"}
    client = make(anthropic.AnthropicBedrock, {"json": MESSAGE}, **options)
    wrap_anthropic(client, recorder.session("s")).messages.create(**REQUEST, max_tokens=9)
    assert types_in(recorder) == ["message.completed", "message.completed", "tool.called"]

    client = make(anthropic.AnthropicBedrock, {}, aws_region="eu-north-1", aws_profile="prod")
    assert wrap_anthropic(client, recorder.session("s")).aws_profile == "prod"


def test_bedrocks_frames_are_read_however_they_are_cut():
    def frame(payload):
        size = 12 + len(b"headers") + len(payload) + 4
        return struct.pack(">III", size, len(b"headers"), 0) + b"headers" + payload + b"crc!"

    events = [json.dumps(event) for event in MESSAGE_EVENTS]
    wrapped = [{"bytes": base64.b64encode(event.encode()).decode()} for event in events]
    stream = b"".join(frame(json.dumps(each).encode()) for each in [*wrapped, {"message": "slow"}])
    reader = AwsEventStreamReader()
    frames = [data for at in range(0, len(stream), 7) for data in reader.feed(stream[at : at + 7])]
    assert frames == [*events, '{"error":{"message":"slow"}}']


def test_a_background_response_is_finished_by_the_look_that_brings_its_result(recorder):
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
    assert [event.payload["content"] for event in recorder.events()] == ["Count.", "41 puffins."]


def test_a_stream_is_finished_by_its_last_frame_without_a_finish_reason(recorder):
    step = sse(CHAT_CHUNKS[:3])
    step["chunks"].append("data: [DONE]\n\n")
    client = wrap_openai(make(openai.OpenAI, step, api_key="k"), recorder.session("s"))
    for _ in range(2):
        list(client.chat.completions.create(**REQUEST, stream=True))
    assert types_in(recorder) == ["message.completed"] * 4


def test_a_raw_response_is_recorded_unparsed_and_once(recorder):
    client = wrap_openai(make(openai.OpenAI, OSLO, api_key="k"), recorder.session("s"))
    raw = client.chat.completions.with_raw_response.create(**REQUEST)
    assert len(recorder.events()) == 2
    assert raw.parse().id == "r1"
    assert len(recorder.events()) == 2


def test_a_route_that_cannot_be_read_is_told_once(recorder, errors):
    client = make(openai.OpenAI, {"json": {}}, api_key="k")
    wrapped = wrap_openai(client, recorder.session("s"), on_error=errors.append)
    for _ in range(2):
        wrapped.post("/completions", body={"model": "m", "prompt": "The bag"}, cast_to=object)
    assert [error.code for error in errors] == ["CAPTURE_UNSUPPORTED"]


def test_an_error_that_quotes_the_key_is_masked(recorder):
    step = {"status": 401, "json": {"error": {"message": "bad key provider-key"}}}
    client = wrap_openai(make(openai.OpenAI, step, api_key="provider-key"), recorder.session("s"))
    with pytest.raises(openai.AuthenticationError, match="bad key provider-key"):
        client.chat.completions.create(**REQUEST)
    assert "bad key [masked]" in recorder.events()[-1].payload["error"]["message"]


def test_a_replys_own_error_is_kept_as_it_is(recorder):
    error = {"code": "server_error", "message": "it broke"}
    step = {"json": {"id": "r", "status": "failed", "output": [], "error": error}}
    client = wrap_openai(make(openai.OpenAI, step, api_key="k"), recorder.session("s"))
    client.responses.create(model="m", input="Hello")
    assert recorder.events()[-1].payload == {"error": error, "model": "m"}
