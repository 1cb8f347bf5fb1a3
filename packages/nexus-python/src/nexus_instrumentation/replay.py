"""The pure builder: it checks an event and gives the span to send, with no I/O."""

from ._protocol.replay_event import replay_event_span

__all__ = ["replay_event_span"]
