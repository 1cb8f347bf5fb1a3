"""Records the calls of an OpenAI or Anthropic client. It imports neither package."""

from .._session.use_session import bind_session, current_session, use_session
from .._tools.capture_tools import capture_tool, capture_tools
from .._tools.run_tool import current_call_id
from ._tap.bedrock_client import capture_bedrock
from ._tap.clients import (
    capture_async_http_client,
    capture_http_client,
    wrap_anthropic,
    wrap_openai,
)

__all__ = [
    "bind_session",
    "capture_async_http_client",
    "capture_bedrock",
    "capture_http_client",
    "capture_tool",
    "capture_tools",
    "current_call_id",
    "current_session",
    "use_session",
    "wrap_anthropic",
    "wrap_openai",
]
