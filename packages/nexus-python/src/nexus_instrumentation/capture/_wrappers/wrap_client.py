import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from ..._protocol.errors import invalid_config
from .._mappers.events import Json
from .model_call import ModelCall, OnError, SessionSource
from .provider_api import ProviderApi, StreamWatcher, as_sent, record_reply, with_lists
from .watch_stream import is_stream, watch_stream

Client = TypeVar("Client")


def wrap_client(
    client: Client, apis: Mapping[str, ProviderApi], source: SessionSource, on_error: OnError | None
) -> Client:
    """A copy of a client that records its model calls, and shares the client's connections.

    The client is left as it is, so one client can serve many sessions at once. Every method and
    helper of the copy reaches the network through `post`, so that is the one place to watch.
    """
    kind: Any = type(client)
    if not (hasattr(kind, "copy") and hasattr(kind, "post")):
        raise invalid_config("client", "must be a client of the openai or anthropic package")

    @contextlib.contextmanager
    def recording(path: str, arguments: Json) -> Iterator[None]:
        api = apis.get(str(path).partition("?")[0])
        if api is None:
            yield
        else:
            with _record_call(ModelCall(on_error), api, source, arguments):
                yield

    def copy(**options: Any) -> Any:
        # The class's method gives a plain client, so a copy wrapped again records each call once.
        return wrap_client(kind.copy(view, **options), apis, source, on_error)

    def post(path: str, **arguments: Any) -> Any:
        with recording(path, arguments):
            return kind.post(view, path, **arguments)

    async def async_post(path: str, **arguments: Any) -> Any:
        with recording(path, arguments):
            return await kind.post(view, path, **arguments)

    view: Any = kind.copy(client)
    view.post = async_post if inspect.iscoroutinefunction(kind.post) else post
    view.copy = view.with_options = copy
    # Some clients make their resources at once, and those have taken the plain `post`.
    for name, resource in list(vars(view).items()):
        if getattr(resource, "_client", None) is view and hasattr(resource, "_post"):
            setattr(view, name, type(resource)(view))
    wrapped: Client = view
    return wrapped


@contextlib.contextmanager
def _record_call(
    call: ModelCall, api: ProviderApi, source: SessionSource, arguments: Json
) -> Iterator[None]:
    options = arguments.get("options") or {}
    own_parser: Callable[[object], object] | None = options.get("post_parser")
    answered = False

    def on_parsed(data: object) -> object:
        """Sees the reply when the caller asks for it, before `parse` helpers add to it."""
        nonlocal answered
        if not answered:
            answered = True
            with call.guard():
                if is_stream(data):
                    watch_stream(data, StreamWatcher(call, api))
                else:
                    record_reply(call, api, as_sent(data))
        return own_parser(data) if callable(own_parser) else data

    # Not guarded: what the caller's own iterator raises is the caller's to see.
    body = arguments["body"] = with_lists(arguments.get("body"))
    with call.guard():
        request = as_sent(body or {}) | as_sent(options.get("extra_json") or {})
        call.start(source, request, api.read_prompt)
    if call.session is not None:
        arguments["options"] = {**options, "post_parser": on_parsed}
    try:
        yield
    except BaseException as error:
        # After a reply, it is the caller's own parser that failed, and not the model.
        if not answered:
            call.fail(error)
        raise
