import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass

import httpx2

from ..._recorder.ambient import current_session
from .._apis.model_apis import OPENAI_RESPONSES
from .._apis.routes import CallRoute, find_route
from .._calls.body_watchers import BodyWatcher, ErrorWatcher, FrameWatcher, LookWatcher, TextWatcher
from .._calls.failure import connection_failure
from .._calls.faults import Faults, OnError
from .._calls.model_call import Ending, ModelCall
from .._calls.session_source import SessionSource, pick_scope
from .._parts.call_body import CallBody, decode_body, read_body
from .._streams.event_stream import EventStreamReader
from .watch_response import watch_response

_NO_SESSION = (
    "a model call had no session; make it inside use_session, and use that as a decorator "
    "for work in a thread pool or for a generator that starts tasks"
)
UNREADABLE = (
    "a model call was not recorded; capture reads OpenAI's chat completions and responses, "
    "and Anthropic's messages"
)


@dataclass
class WrappedCall:
    """A call that a wrapper has started. A tap further in records the rest of it, in its place."""

    call: ModelCall
    is_tapped: bool = False


wrapped_call: ContextVar[WrappedCall | None] = ContextVar("nexus_wrapped_call", default=None)


def _read_request(request: httpx2.Request) -> CallBody | None:
    try:
        return read_body(decode_body(request.content))
    except RuntimeError:
        # `RequestNotRead`, of httpx2 or httpx: the body is a stream, which only the provider reads.
        return None


class Exchange:
    """One request, with its call unless it is not recorded. No method raises for itself."""

    def __init__(self, call: ModelCall | None = None, is_look: bool = False) -> None:
        self._call = call
        self._is_look = is_look

    @contextlib.contextmanager
    def sending(self) -> Iterator[None]:
        call = None if self._is_look else self._call
        try:
            yield
        except Exception as error:
            if call:
                call.end(Ending(failure=connection_failure(error)))
            raise
        except BaseException:
            # A cancellation is the caller's choice, and no failure of the model.
            if call:
                call.end_later(lambda: Ending(is_abandoned=True))
            raise

    def answered(self, response: httpx2.Response) -> httpx2.Response:
        if call := self._call:
            with call.faults:
                if watcher := self._watcher_for(call, response):
                    watch_response(response, watcher, call.faults)
        return response

    def _watcher_for(self, call: ModelCall, response: httpx2.Response) -> BodyWatcher | None:
        kind = response.headers.get("content-type", "").lower()
        # Some servers give a stream another type, or none.
        is_stream = kind.startswith("text/event-stream") or (call.streams and "json" not in kind)
        if self._is_look:
            return LookWatcher(call) if response.is_success and not is_stream else None
        if response.status_code >= 400:
            return ErrorWatcher(call, response.status_code)
        return FrameWatcher(call, EventStreamReader()) if is_stream else TextWatcher(call)


class Tap:
    """Decides which requests of an HTTP client are recorded, and in which session."""

    def __init__(self, source: SessionSource | None, on_error: OnError | None) -> None:
        self._source = (lambda _: current_session()) if source is None else source
        self._faults = Faults(on_error)

    def begin(self, request: httpx2.Request) -> Exchange:
        with self._faults:
            route = find_route(request.method, request.url.raw_path.decode())
            if isinstance(route, CallRoute):
                return Exchange(self._begin_call(route, request))
            if route == "look" and (scope := pick_scope(self._source, {})):
                return Exchange(
                    ModelCall(scope, OPENAI_RESPONSES, self._faults, True), is_look=True
                )
            if route == "unreadable" and not wrapped_call.get():
                self._faults.tell_once("CAPTURE_UNSUPPORTED", UNREADABLE)
        return Exchange()

    def _begin_call(self, route: CallRoute, request: httpx2.Request) -> ModelCall | None:
        body = _read_request(request)
        if not route.is_confirmed_by(body.value if body else {}):
            return None
        if body is None:
            message = "a request whose body is not a JSON object is not recorded"
            self._faults.tell_once("CAPTURE_UNSUPPORTED", message)
            return None
        wrapped = wrapped_call.get()
        if wrapped and not wrapped.is_tapped:
            wrapped.is_tapped, call = True, wrapped.call
            call.keep_bodies(body)
        elif scope := wrapped.call.scope if wrapped else pick_scope(self._source, body.value):
            call = ModelCall(scope, route.api, self._faults, keeps_bodies=True)
            call.start(body, route.model)
        else:
            self._faults.tell_once("CAPTURE_NO_SESSION", _NO_SESSION)
            return None
        call.http_request = request
        return call
