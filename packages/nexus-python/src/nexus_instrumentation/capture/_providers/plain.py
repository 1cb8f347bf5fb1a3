"""A plain call is one to a model's API that has no folder here.

It is kept with its path, status and tokens, and no conversation is made of it.
"""

from typing import Any

from ..._protocol.ai_events import OMITTED_MARKER, Json, first_given
from .events import given_fields, objects_in
from .provider import ModelApi, Prompt, Provider, Route, Summary

_MODEL_IN_PATH = (
    "/(?:models|endpoints)/([^/:]+):"
    "(?:embedContent|batchEmbedContents|predict|predictLongRunning|rawPredict|streamRawPredict)"
)
# Only models have these paths.
_MODEL_PATH = (
    "/(?:v1/(?:completions|complete|embeddings|moderations)"
    "|audio/(?:speech|transcriptions|translations)|images/(?:generations|edits|variations)"
    "|(?:language|embedding|reranking|image|video|speech|transcription)-model)"
)
# Other services have these too, so the request must name a model.
_COMMON_PATH = (
    "/(?:completions|embeddings|embed|rerank|moderations|ocr|videos|interactions"
    "|(?:api|v1|v2)/(?:chat|generate))"
)
# Bedrock adds its counts to a frame.
_USAGE_MEMBERS = ("amazon-bedrock-invocationMetrics", "usage", "usageMetadata", "meta")
_VECTOR = {OMITTED_MARKER: {"reason": "vector"}}


def without_vectors(value: Any, name: str = "", is_inside: bool = False) -> Any:
    """A vector is a list of numbers, or those in base64."""
    if isinstance(value, dict):
        return {
            key: without_vectors(each, key, is_inside or "embedding" in key.lower())
            for key, each in value.items()
        }
    if isinstance(value, list):
        if is_inside and value and type(value[0]) in (int, float):
            return _VECTOR
        return [without_vectors(each, name, is_inside) for each in value]
    is_encoded = is_inside and name in ("embedding", "embeddings", "base64")
    return _VECTOR if is_encoded and isinstance(value, str) else value


def _model_of(request: Json) -> object:
    return first_given(request.get("model"), request.get("agent"))


def _summarize(reply: Json) -> Summary:
    frames = objects_in(reply["frames"]) if isinstance(reply.get("frames"), list) else [reply]
    # Gemini's interactions stream the whole under a name.
    bodies = [given_fields(first_given(each.get("interaction"), each)) for each in frames[::-1]]
    usages = objects_in([body.get(name) for body in bodies for name in _USAGE_MEMBERS])
    # Ollama's counts stand in the body itself.
    usage = given_fields((usages or bodies or [{}])[0])
    model = next((body["model"] for body in bodies if body.get("model")), None)
    # The AI SDK's gateway has one count for embeddings.
    return Summary(model, None, {"input_tokens": usage.get("tokens")} | usage)


class _Frames:
    def __init__(self) -> None:
        self._frames: list[Json] = []

    def add(self, frame: Json) -> bool:
        self._frames.append(frame)
        return True

    def reply(self) -> Json:
        return {"frames": self._frames}

    def is_complete(self) -> bool:
        return True


PLAIN_API = ModelApi(
    "plain",
    lambda request: (_model_of(request), request.get("stream") is True),
    lambda request: Prompt([], lambda message: [], []),
    lambda reply: [],
    _summarize,
    _Frames,
    lambda data, frame: False,
    has_bare_frames=True,
    # Nothing repeats a request for embeddings, and a few would displace the bodies of a chat.
    may_be_repeated=lambda names: "messages" in names,
)

PLAIN = Provider(
    routes=[
        Route(_MODEL_IN_PATH, PLAIN_API),
        Route(f"/openai/deployments/([^/]+)(?:{_MODEL_PATH}|{_COMMON_PATH})", PLAIN_API),
        Route(_MODEL_PATH, PLAIN_API),
        Route(
            _COMMON_PATH, PLAIN_API, lambda body: isinstance(_model_of(body), str), is_common=True
        ),
    ],
    finish_words={},
    # Of Ollama, Gemini's interactions, Cohere, Bedrock's `invoke`, and the AI SDK's gateway.
    usage_paths={
        "input_tokens": [
            *("prompt_eval_count", "total_input_tokens", "billed_units.input_tokens"),
            *("inputTokenCount", "inputTextTokenCount", "prompt_token_count", "inputTokens.total"),
        ],
        "cached_tokens": ["total_cached_tokens"],
        "output_tokens": [
            *("eval_count", "total_output_tokens", "billed_units.output_tokens"),
            *("outputTokenCount", "generation_token_count", "outputTokens.total"),
        ],
        "reasoning_tokens": ["total_thought_tokens"],
    },
    left_out={
        "total_input_tokens": ["total_tool_use_tokens"],
        "total_output_tokens": ["total_thought_tokens"],
    },
)
