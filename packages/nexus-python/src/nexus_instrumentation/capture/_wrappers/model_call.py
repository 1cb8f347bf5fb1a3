import contextlib
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from ..._protocol.errors import NexusError
from ..._protocol.to_json_value import to_json_value
from ..._recorder.deferred import run_deferred
from ..._recorder.error_handler import logger
from ..._recorder.session import CHAT, Session
from .._mappers.events import Json, MappedEvent
from .new_events import LastCall, Prompt, new_events

# A session, or a function that picks one for each request. With None, the call is not recorded.
SessionSource = Session | Callable[[Json], Session | None]
OnError = Callable[[Exception], object]

_last_calls: weakref.WeakKeyDictionary[Session, LastCall] = weakref.WeakKeyDictionary()


def _warn(error: Exception) -> None:
    logger.warning("nexus: could not record part of a model call: %s", error)


class ModelCall:
    """The record of one call to a model. No fault in recording reaches the application."""

    def __init__(self, on_error: OnError | None) -> None:
        self.session: Session | None = None
        self._on_error = on_error or _warn
        self._state = LastCall(0, [])
        self._model: object = None

    @contextlib.contextmanager
    def guard(self) -> Iterator[None]:
        """Hands whatever a step of recording raises to `on_error`."""
        try:
            yield
        except Exception as error:
            # If the application's handler fails too, there is nobody left to tell.
            with contextlib.suppress(Exception):
                self._on_error(error)

    def start(self, source: SessionSource, request: Json, read: Callable[[Json], Prompt]) -> None:
        # A stream that was dropped a moment ago ended before this call began.
        run_deferred()
        with self.guard():
            session: Any = source
            if callable(session) and not hasattr(session, "record"):
                session = session(request)
            if session is None:
                return
            if not hasattr(session, "record"):
                raise TypeError("capture needs a session from recorder.session(), not its ID")
            self.session = session
            self._model = request.get("model")
            events, self._state = new_events(read(request), _last_calls.get(session))
            _last_calls[session] = self._state
            self._record(events)

    def reply(self, events: list[MappedEvent]) -> None:
        self._state.unanswered = False
        for event in events:
            if event.type == "tool.called":
                self._state.open_calls.add(event.payload["call_id"])
            else:
                self._state.open_calls.discard(event.payload.get("call_id"))
        self._record(events)

    def partial_reply(self, events: list[MappedEvent]) -> None:
        """What came of a stream that ended early. Its text is a delta that nothing completes."""
        self._state.unanswered = True
        for type, schema, payload in events:
            marked = payload | {"extra": payload.get("extra", {}) | {"incomplete": True}}
            type = "message.delta" if type == "message.completed" else type
            self._record([MappedEvent(type, schema, marked)])

    def fail(self, error: object) -> None:
        self._state.unanswered = True
        payload = {"error": error} | ({} if self._model is None else {"model": self._model})
        self._record([MappedEvent("model.failed", CHAT, payload)])

    def _record(self, events: list[MappedEvent]) -> None:
        if self.session is None:
            return
        for type, schema, payload in events:
            with self.guard():
                try:
                    self.session.record(type=type, schema=schema, payload=to_json_value(payload))
                except NexusError as error:
                    # A body that is too large or ill-formed still leaves its event in the timeline.
                    if (error.reason or "").startswith("payload_"):
                        self.session.record(type=type, schema=schema)
                    raise
