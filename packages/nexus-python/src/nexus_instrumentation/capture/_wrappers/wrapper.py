"""Records one call for each call of a client's method, however many attempts that makes."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..._protocol.ai_events import Json
from ..._protocol.to_json_value import to_json_value
from .._apis.model_apis import OPENAI_RESPONSES
from .._apis.routes import CallRoute, find_route
from .._calls.body_watchers import BodyWatcher, FrameWatcher, LookWatcher, TextWatcher
from .._calls.faults import Faults
from .._calls.model_call import Ending, ModelCall
from .._calls.replies import record_look, record_reply
from .._calls.session_source import SessionSource, pick_scope
from .._streams.event_stream import AwsEventStreamReader, EventStreamReader
from .._tap.tap import UNREADABLE, WrappedCall, wrapped_call
from .._tap.watch_response import watch_response
from .client_values import body_of, with_lists

# Where the clients keep their credentials, which an error may quote.
_KEY_ATTRIBUTES = ("api_key", "auth_token", "access_token")


class _ClientFrameWatcher(FrameWatcher):
    """Waits, after an error frame, for the error that the client makes of it."""

    _failure: Json | None = None

    def _on_error_frame(self, failure: Json) -> None:
        self._failure = self._failure or failure

    def _end(self, failure: Json | None) -> None:
        super()._end(self._failure or failure)

    def leave(self) -> None:
        if self._failure is None:
            super().leave()
            return
        # A client closes the response while its error is on the way to the caller.
        error = sys.exc_info()[1]

        def ending() -> Ending:
            failure = to_json_value(error) if isinstance(error, Exception) else self._failure
            return self._so_far()._replace(failure=failure)

        self._call.end_later(ending)


class MethodCall:
    """One call of `post` or `get` that is recorded."""

    def __init__(self, call: ModelCall, arguments: Json, is_look: bool) -> None:
        self._wrapped = WrappedCall(call)
        self._call = call
        self._is_look = is_look
        self._is_stream = bool(arguments.get("stream"))
        self._is_answered = False
        if not self._is_stream:
            options = arguments.get("options") or {}
            self._own_parser: Callable[[object], object] | None = options.get("post_parser")
            # Not the bound method: Bedrock's client deep-copies its options, and would copy `self`.
            arguments["options"] = {**options, "post_parser": lambda data: self._on_parsed(data)}

    @contextlib.contextmanager
    def sending(self) -> Iterator[None]:
        outer = wrapped_call.get()
        wrapped_call.set(None if self._is_look else self._wrapped)
        try:
            yield
        except BaseException as error:
            # After a reply, it is the caller's own parser that failed, and not the model.
            if self._takes_answer() and not self._is_look:
                self._fail(error)
            raise
        finally:
            wrapped_call.set(outer)

    def _fail(self, error: BaseException) -> None:
        def ending() -> Ending:
            return Ending(failure=to_json_value(error))

        if isinstance(error, GeneratorExit):
            # The garbage collector is closing a coroutine that was never finished.
            self._call.end_later(ending)
        else:
            with self._call.faults:
                self._call.end(ending())

    def returned(self, result: Any) -> None:
        """Watches a stream, or a response that the caller asked to have unparsed."""
        if not self._takes_answer():
            return
        with self._call.faults:
            response = getattr(result, "http_response", None) or result.response
            self._call.http_request = response.request
            watch_response(response, self._watcher_for(response), self._call.faults)

    def _on_parsed(self, data: object) -> object:
        """Sees the reply before the `parse` helpers add to it."""
        if self._takes_answer():
            with self._call.faults:
                (record_look if self._is_look else record_reply)(self._call, body_of(data))
        return self._own_parser(data) if callable(self._own_parser) else data

    def _takes_answer(self) -> bool:
        is_first, self._is_answered = not self._is_answered, True
        return is_first and not self._wrapped.is_tapped

    def _watcher_for(self, response: Any) -> BodyWatcher:
        if not self._is_stream:
            return (LookWatcher if self._is_look else TextWatcher)(self._call)
        is_aws = "amazon.eventstream" in response.headers.get("content-type", "")
        reader = AwsEventStreamReader() if is_aws else EventStreamReader()
        return _ClientFrameWatcher(self._call, reader)


class Wrapper:
    def __init__(self, source: SessionSource, faults: Faults, keeps_bodies: bool) -> None:
        self._source = source
        self._faults = faults
        self._keeps_bodies = keeps_bodies

    def begin(
        self, client: object, method: str, path: object, arguments: Json
    ) -> MethodCall | None:
        """May replace members of `arguments`, though never what is sent."""
        route = find_route(method, str(path))
        if isinstance(route, CallRoute):
            # Not guarded: what the caller's own iterator raises is the caller's to see.
            arguments["body"] = with_lists(arguments.get("body"))
        with self._faults:
            if isinstance(route, CallRoute):
                return self._begin_call(client, route, arguments)
            if route == "unreadable":
                self._faults.tell_once("CAPTURE_UNSUPPORTED", UNREADABLE)
            is_look = route == "look" and not arguments.get("stream")
            if is_look and (scope := pick_scope(self._source, {})):
                call = ModelCall(scope, OPENAI_RESPONSES, self._faults, self._keeps_bodies)
                return MethodCall(call, arguments, is_look=True)
        return None

    def _begin_call(self, client: object, route: CallRoute, arguments: Json) -> MethodCall | None:
        extra = (arguments.get("options") or {}).get("extra_json") or {}
        body = body_of({**(arguments["body"] or {}), **extra})
        if body is None or not route.is_confirmed_by(body.value):
            return None
        scope = pick_scope(self._source, body.value)
        if scope is None:
            return None
        call = ModelCall(scope, route.api, self._faults, self._keeps_bodies)
        keys = (getattr(client, name, None) for name in _KEY_ATTRIBUTES)
        call.secrets += [key for key in keys if isinstance(key, str)]
        call.start(body, route.model)
        return MethodCall(call, arguments, is_look=False)
