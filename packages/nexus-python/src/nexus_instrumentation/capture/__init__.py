"""Records the calls of an OpenAI or Anthropic client. It imports neither package."""

from ._wrappers.anthropic import wrap_anthropic
from ._wrappers.openai import wrap_openai

__all__ = ["wrap_anthropic", "wrap_openai"]
