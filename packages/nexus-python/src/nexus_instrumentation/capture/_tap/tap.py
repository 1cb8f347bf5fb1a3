import contextlib
from collections.abc import Callable, Iterator
from urllib.parse import unquote

import httpx2

from ..._intake.ambient import current_block, current_block_of
from ..._intake.blocks import Block
from ..._intake.tapes import PlayedReply, TapePlayer, tape_of_call
from ..._intake.trace import Scope
from ..._protocol.ai_events import Json
from ..._runtime.threads import run_deferred
from ..._session.session import Session
from .._calls.call_writer import Settings
from .._calls.claim import Claim, topic_of
from .._calls.model_call import Ending, ModelCall, Request
from .._calls.new_events import Turns
from .._parts.credentials import mask_path, secrets_outside_body
from .._parts.fields import CallBody, decode_body, read_body
from .._parts.json_text import parse_object
from .._providers import MODEL_HEADERS, endpoint_of, error_code_in, find_route, provider_of
from .._providers.plain import PLAIN_API
from .._providers.provider import ModelApi
from .frames import BINARY_STREAM, BareFrameReader, BinaryFrameReader, EventStreamReader
from .reply_readers import (
    ErrorReader,
    MediaReader,
    PlainReader,
    ReplyReader,
    RetrievalReader,
    StreamReader,
    WholeReader,
    connection_failure,
)
from .watch_response import expects_httpx, make_httpx_error, watch_response

# A session, or a function that picks one for each request. With None, the call is not recorded.
SessionSource = Session | Callable[[Json], Session | None]

_NO_SESSION = (
    "CAPTURE_NO_SESSION",
    "a model call had no session; make it inside use_session, and use that as a decorator "
    "for a generator that starts tasks, or bind_session for work in a thread pool",
)
_UNREADABLE = ("CAPTURE_UNSUPPORTED", "a request whose body is not a JSON object is not recorded")
_STREAM_TYPES = ("text/event-stream", "application/x-ndjson", "application/stream+json")
_MEDIA_TYPES = ("audio/", "image/", "video/", "application/octet-stream")
# Among a request's extensions while a tap records it, so that a tap further in leaves it alone.
_IS_TAPPED = "nexus.tapped"
# The mark of a request that a tape has already let through.
_LIVE = "live"


def _text_of(request: httpx2.Request) -> str:
    try:
        return decode_body(request.content)
    except RuntimeError:
        # `RequestNotRead`, of httpx2 or httpx: the body is a stream, which only the provider reads.
        return ""


def _path_of(request: httpx2.Request) -> str:
    return request.url.raw_path.decode().partition("?")[0]


def _is_about_model(request: httpx2.Request) -> bool:
    route, _ = find_route(request.method, _path_of(request)) or (None, None)
    if not route or not route.api:
        return False
    return not route.is_common or route.fits(parse_object(_text_of(request)) or {})


class Exchange:
    """One request, and what is recorded of it. No method raises for a fault in recording."""

    def __init__(
        self,
        request: httpx2.Request,
        source: SessionSource | None,
        settings: Settings,
        tape: TapePlayer | None = None,
    ) -> None:
        """A `tape` that is given answers the request, whatever its path."""
        self.call: ModelCall | None = None
        # What a tape gives in place of sending the request.
        self.played: PlayedReply | None = None
        self._request = request
        self._source = source
        self._settings = settings
        self._retrieval: RetrievalReader | None = None
        self._asks_for_stream = self._is_stream = False
        self._tape = tape
        mark = request.extensions.get(_IS_TAPPED)
        if mark == [_LIVE]:
            return
        if not tape and (tape := tape_of_call(source if isinstance(source, Session) else None)):
            self._tape = tape if _is_about_model(request) else None
        if not tape and not mark:
            with settings.faults:
                self._begin()
        if self._tape:
            self._play(self._tape)

    def _play(self, tape: TapePlayer) -> None:
        """Not guarded, since a fault here must not let the request through to a model."""
        request = self._request
        self.played = tape.answer(request.method, unquote(_path_of(request)), _text_of(request))
        if not self.played and tape.live_session:
            self._source = tape.live_session
            with self._settings.faults:
                self._begin()

    def _begin(self) -> None:
        request, faults = self._request, self._settings.faults
        path = _path_of(request)
        found = find_route(request.method, path)
        if not found or not found[0].api:
            return
        route, model = found
        if route.api and route.is_retrieval:
            scope, block = self._pick({})
            self._retrieval = scope and RetrievalReader(scope, block, route.api, self._settings)
            return
        body, self._is_stream = read_body(_text_of(request)), route.is_stream
        api = route.api if route.fits(body.value if body else {}) else route.otherwise
        if api is PLAIN_API:
            self._begin_call(api, body, model, mask_path(path.removesuffix("/"), []))
        elif api and body:
            self._begin_call(api, body, model)
        elif not body and not route.is_common:
            faults.tell_once(_UNREADABLE)

    def _begin_call(
        self, api: ModelApi, body: CallBody | None, model: str | None, path: str | None = None
    ) -> None:
        """A plain call has a `path`."""
        value = body.value if body else {}
        scope, block = self._pick(value)
        if not scope:
            if not self._tape:
                self._settings.faults.tell_once(_NO_SESSION)
            return
        # A stream that was left a moment ago ended before this call began.
        run_deferred()
        named, self._asks_for_stream = api.read_request(value)
        turns = topic = None
        with self._settings.faults:
            if not path:
                read = Turns(api.read_prompt(value))
                turns, topic = read, topic_of(read)
        # Asked late, since `auth` adds a header on sending. It must not hold the request's body.
        url, headers = str(self._request.url), self._request.headers
        request = Request(
            body,
            model or named or next(filter(None, map(headers.get, MODEL_HEADERS)), None),
            provider_of(self._request.url.host),
            turns,
            lambda: secrets_outside_body(url, headers.multi_items()),
            path,
            endpoint_of(model, self._request.url.path) if model and not path else None,
        )
        self.call = ModelCall(Claim(scope, block, topic), api, self._settings, request)

    def _pick(self, request: Json) -> tuple[Scope | None, Block | None]:
        """The session, and its block if it is only the ambient one."""
        session: object = self._source
        block = current_block()
        if session is None:
            session = block and block.session
        else:
            reads = block and block.reads
            session = session(request) if callable(session) else session
            # A function may only pass on what `current_session` gave it.
            is_passed_on = callable(self._source) and block and block.reads != reads
            is_same = isinstance(session, Session) and current_block_of(session._scope.trace)
            block = block if is_passed_on and is_same else None
        if session is not None and not isinstance(session, Session):
            raise TypeError("capture needs a session from recorder.session(), not its ID")
        if session and session._scope.trace.tape:
            # A function has chosen a tape's session.
            self._tape, session = session._scope.trace.tape, None
        return session._scope if session else None, block

    @contextlib.contextmanager
    def sending(self) -> Iterator[None]:
        # A list, which can be emptied in every copy that the client makes of the extensions.
        call, mark = self.call, [_LIVE if self._tape else True]
        if call or self._retrieval or self._tape:
            self._request.extensions[_IS_TAPPED] = mark
        try:
            yield
        except Exception as error:
            make_httpx_error(error, self._request)
            if call:
                call.end(Ending(failure=connection_failure(error)))
            raise
        except BaseException:
            # A cancellation is the caller's choice, and no failure of the model.
            if call:
                call.leave()
            raise
        finally:
            mark.clear()

    def answered(self, response: httpx2.Response) -> httpx2.Response:
        with self._settings.faults:
            if reader := self.reader_for(response.status_code, response.headers):
                watch_response(response, reader, self._settings.faults)
                self.call = reader.call
        return response

    def reader_for(self, status: int, headers: httpx2.Headers) -> ReplyReader | None:
        kind = headers.get("content-type", "").lower()
        # Some servers give a stream another type, or none.
        is_stream = (
            self._is_stream
            or kind.startswith(_STREAM_TYPES)
            or (self._asks_for_stream and "json" not in kind)
        )
        if self._retrieval and 200 <= status < 300:
            self._retrieval.frames = EventStreamReader() if is_stream else None
            return self._retrieval
        if not (call := self.call):
            return ReplyReader() if expects_httpx(self._request) else None
        call.begin()
        call.status = status
        if status >= 400:
            return ErrorReader(call, status, error_code_in(headers))
        if kind.startswith(BINARY_STREAM):
            return StreamReader(call, BinaryFrameReader())
        is_plain = call.api is PLAIN_API
        if is_plain and kind.startswith(_MEDIA_TYPES):
            return MediaReader(call)
        if is_stream:
            frames = BareFrameReader() if call.api.has_bare_frames else EventStreamReader()
            return StreamReader(call, frames)
        return PlainReader(call) if is_plain else WholeReader(call)
