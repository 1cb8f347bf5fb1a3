import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, overload
from urllib.parse import quote, unquote

from .._intake.ids import random_hex
from .._intake.intake import Intake
from .._intake.tapes import tape_of
from .._intake.trace import RecordedEvent, Scope, Trace
from .._protocol.ai_events import (
    AGENT_FIELDS,
    TOOL_SCHEMA,
    Json,
    first_given,
    given,
    message_event,
    model_failed_event,
    tool_step_event,
)
from .._protocol.errors import NexusError
from .._protocol.identifiers import is_short_string
from .._protocol.labels import (
    SESSION_LABELED,
    SESSION_SCORED,
    About,
    GivenLabels,
    about_labels,
    about_score,
    check_labels,
)
from .._protocol.replay_event import quote_identifier
from .._protocol.span import ABSENT, MAX_BODY_BYTES
from .._protocol.to_json_value import to_json_value
from .._runtime.threads import run_deferred
from .._tools.outcomes import is_mcp_failure, outcome_digests, plain_copy
from .._tools.run_tool import ToolRun, parent_span, unfinished_call
from .._tools.tool_calls import ToolCalls, ToolEntry, signature_of

SESSION_HEADER = "nexus-session"

# A mapping, as web frameworks give, or pairs, as in an ASGI scope.
IncomingHeaders = Mapping[Any, Any] | Iterable[tuple[Any, Any]]

# Visible ASCII but for the separator, in which every percent sign begins an escape.
_FIELD = r"(?:[!-$&-:<-~]|%[0-9a-fA-F]{2})*"
_VALUE = re.compile(f"1(?:;{_FIELD}){{4}}|2(?:;{_FIELD}){{6}}")

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


def write_session_header(session_id: str, customer: str, agent: Json) -> str:
    fields = ["1", session_id, customer, "", ""]
    if agent:
        fields = ["2", session_id, customer, *(agent.get(name, "") for name in AGENT_FIELDS)]
    # The same characters as JavaScript's encodeURIComponent leaves alone.
    return ";".join(quote(field, safe="!'()*") for field in fields)


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def read_session_header(headers: IncomingHeaders) -> tuple[str, str, Json] | None:
    """The session ID, the customer and the agent's fields, decoded and not yet checked."""
    pairs = headers.items() if hasattr(headers, "items") else headers
    values = [_text(value) for name, value in pairs if _text(name).lower() == SESSION_HEADER]
    if len(values) != 1 or not _VALUE.fullmatch(values[0]):
        return None
    try:
        _, session_id, customer, *rest = (unquote(f, errors="strict") for f in values[0].split(";"))
    except UnicodeDecodeError:
        return None
    return session_id, customer, {k: v for k, v in zip(AGENT_FIELDS, rest, strict=False) if v}


class EventOptions(TypedDict, total=False):
    """What `Session.record` makes for you unless you give it."""

    event_id: str | None
    occurred_at: str | None
    span_id: str | None
    sequence: int | None


class Session:
    """One trace of a session. When a method returns an event, that is frozen and in the spool.

    No method waits for the network. Threads may share a session.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.session_id = scope.trace.session_id
        self.operation_id = scope.trace.operation_id

    @property
    def trace_id(self) -> str:
        """The trace that this handle's events belong to. A forked child has its own."""
        return self._scope.trace.current_id()

    def message(
        self,
        *,
        role: str,
        content: object = None,
        message_id: str | None = None,
        model: str | None = None,
        usage: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        event = message_event("message.completed", role, content, message_id, model, usage)
        return self._record(*event, options)

    def delta(
        self,
        *,
        role: str,
        content: object = None,
        message_id: str | None = None,
        model: str | None = None,
        usage: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """A piece of a streamed message. Give the pieces and the whole the same `message_id`."""
        event = message_event("message.delta", role, content, message_id, model, usage)
        return self._record(*event, options)

    def model_failed(
        self, *, error: object, model: str | None = None, **options: "Unpack[EventOptions]"
    ) -> RecordedEvent:
        """The error may be an exception."""
        return self._record(*model_failed_event(error, model), options, converts=True)

    def tool_call(
        self,
        *,
        call_id: str,
        name: str,
        arguments: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        payload = {"call_id": call_id, "name": name, "arguments": arguments}
        recorded = self._record("tool.called", TOOL_SCHEMA, payload, options, links={"tool": name})
        signature = signature_of(name, arguments)
        entry = ToolEntry(call_id, name, signature, self._scope.run, span=recorded.span_id)
        with self._scope.remembered(ToolCalls) as tools:
            tools.add(entry)
        return recorded

    def tool_paused(
        self,
        *,
        call_id: str,
        name: str | None = None,
        reason: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """Says that a call waits, as for an approval that a framework asks before the tool runs."""
        entry, span = unfinished_call(self._scope, call_id, name) or (None, None)
        event = tool_step_event("tool.paused", call_id, name, reason)
        links = {"tool": first_given(name, entry and entry.name), "answers": span}
        return self._record(*event, options, converts=True, links=links)

    def tool_result(
        self,
        *,
        call_id: str,
        name: str | None = None,
        result: object = None,
        error: object = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """`tool.completed`, or with an `error` or an MCP result that is one, `tool.failed`.

        Exceptions, dates and other values that are not plain JSON go through `to_json_value`.
        """
        outcome = first_given(error, result)
        plain = plain_copy(outcome)
        if error is None and options.get("event_id") is None and is_mcp_failure(plain):
            result, error = None, result
        found = unfinished_call(self._scope, call_id, name)
        entry, span = found or (ToolEntry(call_id, name, None, self._scope.run), None)
        type = "tool.completed" if error is None else "tool.failed"
        values = {"result": result} if error is None else given(result=result, error=error)
        payload = {"call_id": call_id, **given(name=name), **values}
        links = {"tool": first_given(name, entry.name), "answers": span}
        recorded = self._record(type, TOOL_SCHEMA, payload, options, converts=True, links=links)
        entry.finish(outcome_digests(outcome, plain, error is not None))
        if not found:
            with self._scope.remembered(ToolCalls) as tools:
                tools.add(entry)
        return recorded

    @overload
    def tool(
        self,
        fn: Callable[[], Awaitable[T]],
        *,
        name: str,
        arguments: object = None,
        call_id: str | None = None,
    ) -> Coroutine[Any, Any, T]: ...

    @overload
    def tool(
        self,
        fn: Callable[[], T],
        *,
        name: str,
        arguments: object = None,
        call_id: str | None = None,
    ) -> T: ...

    def tool(
        self,
        fn: Callable[[], Any],
        *,
        name: str,
        arguments: object = None,
        call_id: str | None = None,
    ) -> Any:
        """Runs `fn()`, and records its real outcome and time against the model's call for it.

        Returns what `fn` returns and raises what it raises. If that is awaitable, await this too.
        A generator is recorded when it ends. A fault in recording goes to `on_error`.
        """
        played = (tape := tape_of(self)) and tape.tool(name, arguments, call_id, fn)
        return (played or ToolRun(self._scope, name, arguments, call_id)).run(fn)

    def agent(self, name: str, *, parent_call_id: str | None = None) -> "Session":
        """A handle for one run of a sub-agent, nested under the tool call that started it."""
        quote_identifier(name, "/name")
        # The ID comes from a model, so a bad one costs the nesting and does not raise.
        call_id = parent_call_id if is_short_string(parent_call_id) else None
        parent = call_id and parent_span(self._scope, call_id)
        agent = given(agent=name, parent_call=call_id, run=random_hex(8), parent=parent)
        return Session(Scope(self._scope.trace, agent))

    def headers(self) -> dict[str, str]:
        """The header that lets another of your services record here, by `session_from_headers`."""
        trace, agent = self._scope
        value = "" if trace.is_stand_in else write_session_header(*trace.names, agent)
        return {SESSION_HEADER: value}

    def label(self, labels: GivenLabels, **options: "Unpack[EventOptions]") -> RecordedEvent:
        """Sets labels of the session, by which to filter and group. The latest value stands."""
        return self._record(
            *SESSION_LABELED, ABSENT, options, about=lambda: about_labels(check_labels(labels))
        )

    def score(
        self,
        name: str,
        value: float,
        *,
        comment: str | None = None,
        **options: "Unpack[EventOptions]",
    ) -> RecordedEvent:
        """Scores the session, now or days later. The latest value of a name stands.

        The comment is the event's body, so the capture mode and `redact` apply to it.
        """
        body = {"comment": comment} if comment else ABSENT
        return self._record(*SESSION_SCORED, body, options, about=lambda: about_score(name, value))

    def record(
        self,
        *,
        type: str,
        schema: str,
        payload: object = ABSENT,
        output_digest: str | None = None,
        event_id: str | None = None,
        occurred_at: str | None = None,
        span_id: str | None = None,
        sequence: int | None = None,
    ) -> RecordedEvent:
        """An event of your own type and schema.

        Raises NexusError for a refused event, a full or broken spool, or a closed recorder.
        """
        options = {
            "output_digest": output_digest,
            "event_id": event_id,
            "occurred_at": occurred_at,
            "span_id": span_id,
            "sequence": sequence,
        }
        return self._record(type, schema, payload, options)

    def _record(
        self,
        type: str,
        schema: str,
        payload: object,
        options: Mapping[str, Any],
        converts: bool = False,
        links: Json | None = None,
        about: Callable[[], About] | None = None,
    ) -> RecordedEvent:
        run_deferred()
        trace, ai = self._scope
        if about:
            # It is about the whole session, and no one agent.
            ai = {}
        elif options.get("event_id") is not None:
            # An event that may be recorded twice must be the same, whatever is remembered.
            ai = {name: ai[name] for name in ("agent", "parent_call") if name in ai}
        elif links:
            ai = ai | links
        trace.catch_up()
        rule = trace.intake.capture
        try:
            if converts and MAX_BODY_BYTES[rule.mode]:
                payload = to_json_value(payload)
            capture, kept = rule.apply(self.session_id, type, schema, payload)
            return trace.write(
                type, schema, capture, kept, ai, None, about() if about else None, **options
            )
        except NexusError:
            trace.intake.count_refusal()
            raise


def session_from_headers(intake: Intake, headers: IncomingHeaders) -> Session | None:
    session_id, customer, agent = read_session_header(headers) or ("", "", {})
    if not all(map(is_short_string, agent.values())):
        return None
    try:
        if agent:
            quote_identifier(agent.get("agent", ""), "/name")
            # A header that names no run of its agent starts one.
            agent.setdefault("run", random_hex(8))
        return Session(Scope(Trace(intake, session_id, customer), agent))
    except NexusError:
        # A header that is missing or malformed has a field that a session refuses.
        return None
