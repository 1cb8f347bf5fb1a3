import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, TypeVar, overload

from .._protocol.ai_events import Json
from .._protocol.to_json_value import to_json_value
from .ambient import current_session
from .deferred import run_deferred
from .session import Session
from .tool_calls import read_arguments

F = TypeVar("F", bound=Callable[..., Any])


def _by_name(signature: inspect.Signature, args: Any, kwargs: Json) -> Json:
    try:
        arguments = dict(signature.bind(*args, **kwargs).arguments)
    except TypeError:
        # The function is about to raise this itself, which is an outcome worth recording.
        return dict(kwargs)
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments |= arguments.pop(name, {})
    return arguments


def _plain_or_none(value: object) -> object:
    try:
        return to_json_value(value)
    except Exception:
        return None


def _find_call(session: Session, name: str, arguments: Json) -> str | None:
    """The model's open call that agrees with the most arguments, and differs in none.

    A framework adds defaults and objects of its own to what the model asked for.
    """
    run_deferred()
    with session._scope.conversation() as conversation:
        waiting = [
            (each.id, each.arguments) for each in conversation.tools.open() if each.name == name
        ]
    best, most = None, -1
    for call_id, text in waiting:
        asked = read_arguments(text)
        if not isinstance(asked, dict) or len(asked) <= most:
            continue
        if all(_plain_or_none(arguments.get(key)) == value for key, value in asked.items()):
            best, most = call_id, len(asked)
    return best


@overload
def capture_tool(function: F, /) -> F: ...


@overload
def capture_tool(*, name: str | None = None, ignore: Collection[str] = ()) -> Callable[[F], F]: ...


def capture_tool(
    function: Any = None, /, *, name: str | None = None, ignore: Collection[str] = ()
) -> Any:
    """Runs each call of a function through `session.tool` of the current session, if there is one.

    `name` is what the model calls the tool, and the function's own name unless given. `ignore`
    names parameters that must not be recorded, such as a framework's context.
    """
    if function is None:
        return functools.partial(capture_tool, name=name, ignore=ignore)
    signature, tool_name = inspect.signature(function), name or function.__name__
    left_out = {"self", "cls", *([ignore] if isinstance(ignore, str) else ignore)}

    def call(*args: Any, **kwargs: Any) -> Any:
        session = current_session()
        if session is None:
            return function(*args, **kwargs)
        given = _by_name(signature, args, kwargs)
        return session.tool(
            lambda: function(*args, **kwargs),
            name=tool_name,
            arguments={key: value for key, value in given.items() if key not in left_out},
            call_id=_find_call(session, tool_name, given),
        )

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    return functools.wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)
