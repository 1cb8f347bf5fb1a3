"""Gemini's `generateContent`, from Google's own API and on Vertex."""

from ...._protocol.ai_events import Json
from ..events import given_fields, objects_in
from ..provider import ModelApi, Prompt, Provider, Route, Summary
from .messages import as_list, gemini_role, map_gemini_message, map_gemini_reply, respelled
from .stream import ContentAssembler

_FILTERED = (
    *("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"),
    *("IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION"),
)


def _read_prompt(request: Json) -> Prompt:
    fields = respelled(request)
    system, token = fields.get("systemInstruction"), fields.get("continuationToken")
    parts = system.get("parts") if isinstance(system, dict) else system
    instructions = map_gemini_message({"role": "system", "parts": parts})
    contents = as_list(fields.get("contents"))
    return Prompt(contents, map_gemini_message, instructions, gemini_role, token, bool(token))


def _summarize(reply: Json) -> Summary:
    first = (objects_in(reply.get("candidates")) or [{}])[0]
    is_blocked = given_fields(reply.get("promptFeedback")).get("blockReason")
    return Summary(
        reply.get("modelVersion"),
        "SAFETY" if is_blocked else first.get("finishReason"),
        reply.get("usageMetadata"),
        first.get("continuationToken"),
    )


_GENERATE = ModelApi(
    "gemini.generate",
    lambda request: (request.get("model"), False),
    _read_prompt,
    map_gemini_reply,
    _summarize,
    ContentAssembler,
    lambda data, frame: False,
    has_bare_frames=True,
)

GEMINI = Provider(
    # Before the model stands `models`, `tunedModels` or, on Vertex, `endpoints`.
    routes=[
        Route("/([^/:]+):generateContent", _GENERATE),
        Route("/([^/:]+):streamGenerateContent", _GENERATE, is_stream=True),
    ],
    finish_words={
        "STOP": "stop",
        "MAX_TOKENS": "length",
        "CONTINUATION": "length",
        **dict.fromkeys(_FILTERED, "filtered"),
    },
    usage_paths={
        "input_tokens": ["promptTokenCount"],
        "cached_tokens": ["cachedContentTokenCount"],
        # A reply that ran out of tokens while it thought has only the second.
        "output_tokens": ["candidatesTokenCount", "thoughtsTokenCount"],
        "reasoning_tokens": ["thoughtsTokenCount"],
    },
    left_out={
        "promptTokenCount": ["toolUsePromptTokenCount"],
        "candidatesTokenCount": ["thoughtsTokenCount"],
    },
    total="totalTokenCount",
)
