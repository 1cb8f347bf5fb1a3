"""Records functions and frameworks' tools. Each kind is known by its shape, so none is imported."""

import contextlib
import copy
import functools
import importlib
import inspect
import re
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar
from typing import Any, Literal, TypeVar, overload

from .._intake.ambient import Stay, current_stay
from .._intake.tapes import PlayedTool, tape_of
from .._intake.trace import Scope
from .._protocol.ai_events import Json
from .._runtime.steps import Watch, wrap_in_kind
from .._runtime.threads import holding, run_deferred
from .outcomes import parsed, plain_copy, reports_failure
from .run_tool import SameRun, ToolRun, same_run
from .tool_calls import ToolCalls, ToolEntry, latest, preferring, signature_of

F = TypeVar("F", bound=Callable[..., Any])

# The types of what agent frameworks give a tool beside the model's arguments. They hold the
# application's own objects, often with its credentials.
_CONTEXT_TYPE = re.compile(r"(?:Context|ContextWrapper|Runtime|RunnableConfig)\b|\bInjected")

Tools = TypeVar("Tools")

# LangChain tells a tool's `run` of the model's call, and only its `_run` sees the real outcome.
_langchain_call: ContextVar[tuple[object, str | None]] = ContextVar("nexus_langchain_call")
# The Agents SDK's context of the call that is being run, and its record.
_agents_call: ContextVar[tuple[object, object]] = ContextVar("nexus_agents_call")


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


class ToolFailure(Exception):
    """A failure that a framework caught, and of which only its words are known."""


def _as_arguments(given: object) -> Json:
    return given if isinstance(given, dict) else {"input": given}


def _run(tool: object, name: str, given: object, call_id: str | None, fn: Callable[[], Any]) -> Any:
    run = start_run(tool, name, _as_arguments(given), call_id)
    return run.run(fn) if run else fn()


def _langchain_tool(tool: Any) -> Any:
    captured, kind = tool.model_copy(), type(tool)
    # The rest of the input is injected by the application, and may hold its secrets.
    names = set(tool.args)

    def around(fn: Callable[[], Any]) -> Any:
        given, call_id = _langchain_call.get(({}, None))
        if isinstance(given, dict):
            given = {key: value for key, value in given.items() if key in names}
        return _run(tool, tool.name, given, call_id, fn)

    def run(tool_input: object, *args: Any, **kwargs: Any) -> Any:
        with holding(_langchain_call, (tool_input, kwargs.get("tool_call_id"))):
            return kind.run(captured, tool_input, *args, **kwargs)

    async def arun(tool_input: object, *args: Any, **kwargs: Any) -> Any:
        with holding(_langchain_call, (tool_input, kwargs.get("tool_call_id"))):
            return await kind.arun(captured, tool_input, *args, **kwargs)

    # These two are what LangChain asks each class of tool to implement. It reads their signatures.
    @functools.wraps(tool._run)
    def work(*args: Any, **kwargs: Any) -> Any:
        return around(functools.partial(tool._run, *args, **kwargs))

    @functools.wraps(tool._arun)
    async def work_async(*args: Any, **kwargs: Any) -> Any:
        return await around(functools.partial(tool._arun, *args, **kwargs))

    vars(captured).update(run=run, arun=arun, _run=work, _arun=work_async)
    return captured


def _watch_errors(tool: Any) -> Literal["seen", "default words", "hidden"]:
    """Has the application's error function tell the record. Says what becomes of an error."""
    sdk = importlib.import_module("agents.tool")
    if not hasattr(sdk, "resolve_function_tool_failure_error_function"):
        return "hidden"
    if (describe := sdk.resolve_function_tool_failure_error_function(tool)) is None:
        return "seen"
    if describe is sdk.default_tool_error_function:
        # The SDK keeps errors out of its traces for as long as the default is in place.
        return "default words"

    def watched(context: object, error: Exception) -> Any:
        running, run = _agents_call.get((None, None))
        if running is context and isinstance(run, (ToolRun, SameRun)):
            run.fail(error)
        return describe(context, error)

    sdk.set_function_tool_failure_error_function(tool, watched)
    return "seen"


class _AgentsInvoker:
    """Passes for the Agents SDK's own invoker, which it asks to check arguments for an approval."""

    def __init__(self, tool: Any) -> None:
        self._tool, self._name, self._invoke = tool, tool.name, tool.on_invoke_tool
        self._errors = _watch_errors(tool)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        # A plain function has nothing to ask, and `inspect` would look for its code.
        return type(self) if hasattr(self._invoke, "__code__") else self._invoke.__class__

    def __getattr__(self, name: str) -> Any:
        # Through these, a copy of the tool would get the bare invoker back.
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(object.__getattribute__(self, "_invoke"), name)

    async def __call__(self, context: Any, arguments: str) -> Any:
        has_run = False
        call_id = getattr(context, "tool_call_id", None)
        run = start_run(self._tool, self._name, _as_arguments(parsed(arguments or "{}")), call_id)
        if isinstance(run, ToolRun):
            # A formatter takes the place of the default words, and only the SDK can call it.
            config = getattr(context, "run_config", None)
            has_formatter = getattr(config, "tool_error_formatter", None) is not None
            is_hidden = self._errors != "seen" if has_formatter else self._errors == "hidden"
            run.may_hide_error = is_hidden

        async def invoke() -> Any:
            nonlocal has_run
            has_run = True
            with holding(_agents_call, (context, run)):
                result = await self._invoke(context, arguments)
            if isinstance(result, str) and reports_failure(result):
                raise ToolFailure(result)
            return result

        try:
            return await (run.run(invoke) if run else invoke())
        except ToolFailure as failure:
            return str(failure)
        except Exception as error:
            if has_run:
                raise
            # A tape raised it in place of the function, whose errors the SDK puts into words.
            sdk = importlib.import_module("agents.tool")
            describe = sdk.maybe_invoke_function_tool_failure_error_function
            words = await describe(function_tool=self._tool, context=context, error=error)
            if words is None:
                raise
            return words


def _agents_tool(tool: Any) -> Any:
    captured = copy.copy(tool)
    captured.on_invoke_tool = _AgentsInvoker(captured)
    return captured


def _pydantic_tool(tool: Any) -> Any:
    async def call(given: Json, context: Any) -> Any:
        work = functools.partial(tool.function_schema.call, given, context)
        return await _run(tool, context.tool_name or tool.name, given, context.tool_call_id, work)

    captured = copy.copy(tool)
    captured.function_schema = copy.copy(tool.function_schema)
    captured.function_schema.call = call
    return captured


@functools.cache
def _pydantic_toolset() -> Any:
    base: Any = importlib.import_module("pydantic_ai.toolsets").WrapperToolset

    class CapturedToolset(base):  # type: ignore[misc]
        async def call_tool(self, name: str, tool_args: Json, ctx: Any, tool: Any) -> Any:
            work = functools.partial(self.wrapped.call_tool, name, tool_args, ctx, tool)
            return await _run(id(self), name, tool_args, ctx.tool_call_id, work)

    return CapturedToolset


def _capture(tool: Any, name: str | None = None) -> Any:
    if hasattr(tool, "params_json_schema"):
        return _agents_tool(tool)
    if hasattr(tool, "tool_call_schema"):
        return _langchain_tool(tool)
    if hasattr(tool, "function_schema"):
        return _pydantic_tool(tool)
    if hasattr(tool, "visit_and_replace"):
        return _pydantic_toolset()(tool)
    # Anything else is run by the provider, or only describes a tool.
    is_function = callable(tool) and not isinstance(tool, type)
    name = name or getattr(tool, "__name__", None)
    return capture_tool(name=name)(tool) if is_function and name else tool


def capture_tools(tools: Tools) -> Tools:
    """`capture_tool` for tools that are already made. Gives copies, in the same shape.

    Takes a list, a dict or just one of: functions, tools of LangChain, the OpenAI Agents SDK or
    Pydantic AI, and Pydantic AI's toolsets, such as an MCP server.
    """
    captured: Any
    if isinstance(tools, Mapping):
        captured = {name: _capture(tool, name) for name, tool in tools.items()}
    elif isinstance(tools, (list, tuple)):
        captured = type(tools)(map(_capture, tools))
    elif (captured := _capture(tools)) is tools:
        raise TypeError(f"capture_tools needs a list of tools, not {type(tools).__name__}")
    return captured  # type: ignore[no-any-return]
