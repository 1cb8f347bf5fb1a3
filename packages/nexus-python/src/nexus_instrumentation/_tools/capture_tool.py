import contextlib
import functools
import inspect
import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar, overload

from .._intake.ambient import Stay, current_stay
from .._intake.tapes import PlayedTool, tape_of
from .._intake.trace import Scope
from .._protocol.ai_events import Json
from .._runtime.deferred import run_deferred
from .._runtime.steps import Watch, wrap_in_kind
from .outcomes import plain_copy
from .run_tool import SameRun, ToolRun, same_run
from .tool_calls import ToolCalls, ToolEntry, latest, preferring, signature_of

F = TypeVar("F", bound=Callable[..., Any])

# The types of what agent frameworks give a tool beside the model's arguments. They hold the
# application's own objects, often with its credentials.
_CONTEXT_TYPE = re.compile(r"(?:Context|ContextWrapper|Runtime|RunnableConfig)\b|\bInjected")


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


def _find_calls(scope: Scope, name: str, given: Json, call_id: object = None) -> list[ToolEntry]:
    """The model's open calls that agree with the most arguments, and differ in none.

    A framework adds defaults and objects of its own to what the model asked for.
    """
    with scope.remembered(ToolCalls) as tools:
        waiting = [each for each in tools.open() if each.name == name]
    waiting = preferring(waiting, lambda each: each.id == call_id)
    agreed = {}
    for entry in waiting:
        keys = entry.signature.keys if entry.signature else None
        same = {key: plain_copy(given.get(key)) for key in keys or ()}
        if keys is not None and entry.signature == signature_of(name, same):
            agreed[entry] = len(keys)
    fitting = preferring(list(agreed), lambda each: each.run == scope.run)
    most = max(map(agreed.__getitem__, fitting), default=0)
    return latest([each for each in fitting if agreed[each] == most])


def _may_be_anothers(stay: Stay, is_asked: bool, name: str, given: Json) -> bool:
    """Whether a task that the block started may be a worker, running another user's tool."""
    block, trace = stay.block, stay.block.session._scope.trace
    blocks = trace.intake.blocks
    is_suspect = block.is_over or block.has_turned_tool_away
    if stay.began_in_this_context() or (is_asked and not is_suspect):
        return False
    others = (each for names, each in blocks.open.copy().items() if names[1] != trace.customer)
    if any(_find_calls(each.session._scope, name, given) for each in others):
        return True
    is_first = not (block.first or block.has_run_tool)
    if is_asked or (is_first and not is_suspect):
        return False
    # A session that has done nothing in its own block may be waiting for this tool.
    is_awaited = not all(b.has_run_tool for b in blocks.waiting_besides(trace.customer).values())
    return is_awaited or (is_suspect and not is_first)


def start_run(
    wrapper: object, name: str, given: Json, call_id: str | None, left_out: Collection[str] = ()
) -> ToolRun | SameRun | PlayedTool | None:
    """Begins a tool's record in the current session, if there is one.

    `wrapper` is one object for each wrapped tool, and tells recursion from a second wrapper.
    """
    stay = current_stay()
    if stay and (same := same_run(wrapper, name, stay.block)):
        return same
    contexts = {key for key, value in given.items() if _CONTEXT_TYPE.search(type(value).__name__)}
    arguments = {k: v for k, v in given.items() if k not in left_out and k not in contexts}
    # Another tool may have passed its own context on, so this ID only chooses among the model's.
    hints = (getattr(given[key], "tool_call_id", None) for key in contexts)
    hint = call_id or next(filter(None, hints), None)
    if (tape := tape_of()) and (played := tape.tool(name, arguments, hint, wrapper)):
        return played
    if not stay or not stay.block.session:
        return None
    block, scope = stay.block, stay.block.session._scope
    run_deferred()
    asked = _find_calls(scope, name, given, hint)
    if any(each.id != asked[0].id or not each.is_same(asked[0]) for each in asked):
        # This run's call is a guess, and so then is that of the run which takes what is left.
        for each in asked:
            each.has_twin = True
    if is_doubted := _may_be_anothers(stay, bool(asked), name, given):
        block.has_turned_tool_away = True
    else:
        outermost = scope.trace.intake.blocks.open.get(scope.trace.names, block)
        block.has_run_tool = outermost.has_run_tool = True
    run = ToolRun(scope, name, arguments, call_id, asked, is_doubted)
    run.nest(wrapper)
    return run


@overload
def capture_tool(function: F, /) -> F: ...


@overload
def capture_tool(*, name: str | None = None, ignore: Collection[str] = ()) -> Callable[[F], F]: ...


def capture_tool(
    function: Any = None, /, *, name: str | None = None, ignore: Collection[str] = ()
) -> Any:
    """Runs each call of a function through `session.tool` of the current session, if there is one.

    `name` is what the model calls the tool, and the function's own name unless given. `ignore`
    names parameters that must not be recorded. A framework's context never is. What is recorded
    inside the function nests under its call, as an agent with the tool's name.
    """
    if function is None:
        return functools.partial(capture_tool, name=name, ignore=ignore)
    signature, tool_name = inspect.signature(function), name or function.__name__
    left_out = {"self", "cls", *([ignore] if isinstance(ignore, str) else ignore)}
    left_out |= {
        key
        for key, each in signature.parameters.items()
        if _CONTEXT_TYPE.search(str(each.annotation))
    }

    def start(args: Any, kwargs: Json) -> ToolRun | SameRun | PlayedTool | None:
        return start_run(function, tool_name, _by_name(signature, args, kwargs), None, left_out)

    def call(*args: Any, **kwargs: Any) -> Any:
        run = start(args, kwargs)
        work = functools.partial(function, *args, **kwargs)
        return run.run(work) if run else work()

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    def watch(args: Any, kwargs: Json) -> contextlib.AbstractContextManager[Watch]:
        run = start(args, kwargs)
        return run.watching() if run else contextlib.nullcontext(Watch())

    return wrap_in_kind(function, call, call_async, watch)
