"""The two packages come from one generator, so one function wraps the clients of both."""

import copy
import functools
import inspect
from typing import Any, TypeVar

from ..._protocol.errors import invalid_config
from .._calls.faults import Faults, OnError
from .._calls.session_source import SessionSource
from .wrapper import Wrapper

Client = TypeVar("Client")


def _watched(view: Any, method: str, wrapper: Wrapper) -> Any:
    # The class's method, so that a view that is wrapped again records each call once.
    send = getattr(type(view), method.lower())

    def call(path: str, **arguments: Any) -> Any:
        watch = wrapper.begin(view, method, path, arguments)
        if watch is None:
            return send(view, path, **arguments)
        with watch.sending():
            result = send(view, path, **arguments)
        watch.returned(result)
        return result

    async def call_async(path: str, **arguments: Any) -> Any:
        watch = wrapper.begin(view, method, path, arguments)
        if watch is None:
            return await send(view, path, **arguments)
        with watch.sending():
            result = await send(view, path, **arguments)
        watch.returned(result)
        return result

    return call_async if inspect.iscoroutinefunction(send) else call


def _wrap(client: Client, wrapper: Wrapper) -> Client:
    """Every method of a client reaches the network through its public `post` or `get`."""
    kind: Any = type(client)
    if not all(hasattr(kind, name) for name in ("copy", "post", "get")):
        raise invalid_config("client", "must be a client of the openai or anthropic package")
    # The client's own `copy` loses some settings, such as an AWS profile or an Azure deployment.
    view: Any = copy.copy(client)
    view.post, view.get = _watched(view, "POST", wrapper), _watched(view, "GET", wrapper)
    view.copy = view.with_options = lambda **options: _wrap(kind.copy(view, **options), wrapper)
    # A resource, such as `client.chat`, is tied to the client that made it.
    for name, member in list(vars(view).items()):
        if isinstance(getattr(kind, name, None), functools.cached_property):
            delattr(view, name)
        elif any(base.__name__.endswith("APIResource") for base in type(member).__mro__):
            setattr(view, name, type(member)(view))
    wrapped: Client = view
    return wrapped


def wrap_openai(
    client: Client,
    session: SessionSource,
    *,
    on_error: OnError | None = None,
    requests: bool = False,
) -> Client:
    """A copy of an `openai` client, blocking or async, that records completions and responses.

    `session` may be a function that picks one for each request, or None to leave it unrecorded.
    `on_error` hears of anything that could not be recorded; the default logs a warning.
    `requests` also records each whole request and reply, as `capture_http_client` does.
    """
    return _wrap(client, Wrapper(session, Faults(on_error), requests))


def wrap_anthropic(
    client: Client,
    session: SessionSource,
    *,
    on_error: OnError | None = None,
    requests: bool = False,
) -> Client:
    """`wrap_openai` for a client of the `anthropic` package."""
    return _wrap(client, Wrapper(session, Faults(on_error), requests))
