"""A recorder for your tests, which needs no server and no file."""

from ._recorder.in_memory import InMemoryRecorder, InMemorySender, SentEvent

__all__ = ["InMemoryRecorder", "InMemorySender", "SentEvent"]
