"""Records the calls of an OpenAI or Anthropic client. It imports neither package."""

from .._recorder.ambient import current_session
from .._recorder.capture_tool import capture_tool
from .._recorder.run_tool import current_call_id
from .._recorder.use_session import use_session
from ._tap.clients import capture_async_http_client, capture_http_client
from ._wrappers.wrap_client import wrap_anthropic, wrap_openai

__all__ = [
    "capture_async_http_client",
    "capture_http_client",
    "capture_tool",
    "current_call_id",
    "current_session",
    "use_session",
    "wrap_anthropic",
    "wrap_openai",
]
