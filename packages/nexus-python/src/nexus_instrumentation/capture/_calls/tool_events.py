"""Leaves out the tool events of a request or reply that the session has recorded already."""

from ..._protocol.ai_events import AiEvent
from ..._recorder.tool_calls import ToolCalls, ToolEntry, arguments_text


def _close(tools: ToolCalls, call_id: object) -> None:
    tools.entries = [each for each in tools.entries if each.id != call_id or each.state != "open"]


def unrecorded_of_request(tools: ToolCalls, events: list[AiEvent]) -> list[AiEvent]:
    kept = []
    for event in events:
        if event.is_tool_result:
            call_id = event.payload["call_id"]
            _close(tools, call_id)
            if any(each.id == call_id and each.state == "done" for each in tools.entries):
                continue
        kept.append(event)
    return kept


def _begun_ahead(tools: ToolCalls, asked: ToolEntry, since: float) -> ToolEntry | None:
    """The call that `session.tool` recorded while the reply that asks for it was still coming."""
    for each in tools.entries:
        if each.recorded_at is None or each.recorded_at < since:
            continue
        if each.asks(asked.name, asked.arguments) if each.has_random_id else each.id == asked.id:
            return each
    return None


def unrecorded_of_reply(tools: ToolCalls, events: list[AiEvent], since: float) -> list[AiEvent]:
    """Opens the reply's calls. `since` is when the model was called."""
    kept = []
    of_this_reply = set()
    for event in events:
        payload, begun = event.payload, None
        if event.is_tool_result:
            _close(tools, payload["call_id"])
        elif event.type == "tool.called":
            arguments = arguments_text(payload["arguments"])
            asked = ToolEntry(payload["call_id"], "open", payload.get("name"), arguments)
            begun = _begun_ahead(tools, asked, since)
            entry = begun or tools.add(asked)
            entry.id, entry.recorded_at = asked.id, None
            of_this_reply.add(entry)
            tools.entries = [e for e in tools.entries if e.id != asked.id or e in of_this_reply]
        if not begun:
            kept.append(event)
    return kept
