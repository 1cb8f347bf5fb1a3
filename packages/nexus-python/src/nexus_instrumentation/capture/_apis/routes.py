"""Knows a model call by the end of its path, whatever the host."""

import re
from typing import Literal, NamedTuple

from ..._protocol.ai_events import Json
from .model_apis import ANTHROPIC_MESSAGES, OPENAI_CHAT, OPENAI_RESPONSES, ModelApi

_RETRIEVE = re.compile(r"/responses/[^/]+$")
_CANCEL = re.compile(r"/responses/[^/]+/cancel$")
_NO_MODEL = re.compile(r"/threads/[^/]+/messages$|/count-tokens:rawPredict$")
_VERTEX_CLAUDE = re.compile(
    r"/publishers/anthropic/models/([^/]+):(?:rawPredict|streamRawPredict)$"
)
_UNREADABLE = re.compile(
    r"(?:/completions|/v1/complete"
    r"|:(?:generateContent|streamGenerateContent|rawPredict|streamRawPredict)"
    r"|/model/[^/]+/(?:invoke|invoke-with-response-stream|converse|converse-stream))$"
)


class CallRoute(NamedTuple):
    api: ModelApi
    # The model, where the path names it and the body does not.
    model: str | None = None

    def is_confirmed_by(self, request: Json) -> bool:
        """Other services have a path that ends in `/messages` too."""
        if self.api is not ANTHROPIC_MESSAGES or self.model:
            return True
        return "model" in request and isinstance(request.get("messages"), list)


def find_route(method: str, target: str) -> CallRoute | Literal["look", "unreadable"] | None:
    """A look is at a background response. What is no model call is None."""
    path = target.partition("?")[0].removesuffix("/")
    if method != "POST":
        return "look" if method == "GET" and _RETRIEVE.search(path) else None
    if path.endswith("/chat/completions"):
        return CallRoute(OPENAI_CHAT)
    if path.endswith("/responses"):
        return CallRoute(OPENAI_RESPONSES)
    if _CANCEL.search(path):
        return "look"
    if _NO_MODEL.search(path):
        return None
    if path.endswith("/messages"):
        return CallRoute(ANTHROPIC_MESSAGES)
    if vertex := _VERTEX_CLAUDE.search(path):
        return CallRoute(ANTHROPIC_MESSAGES, vertex[1])
    return "unreadable" if _UNREADABLE.search(path) else None
