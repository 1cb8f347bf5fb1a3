from ...._protocol.ai_events import AiEvent
from ..events import fields_of, map_blocks, role_of, take, take_details, tool_event, with_details


def _map_tool_block(block: object) -> AiEvent | None:
    """Server and MCP tools have types of their own, and new ones keep the endings."""
    if not isinstance(block, dict) or not isinstance(block.get("type"), str):
        return None
    fields = dict(block)
    kind = fields.pop("type")
    unusual = {"type": None if kind in ("tool_use", "tool_result") else kind}
    name = take(fields, "name")
    if kind.endswith("tool_use") and isinstance(fields.get("id"), str):
        call_id, arguments = take(fields, "id"), take(fields, "input")
        return tool_event("tool.called", call_id, name, arguments, unusual | fields)
    if kind.endswith("tool_result") and isinstance(fields.get("tool_use_id"), str):
        call_id, content = take(fields, "tool_use_id"), take(fields, "content")
        # A server tool has no `is_error`; it fails with content of a type like `..._result_error`.
        failed = take(fields, "is_error") is True or (
            isinstance(content, dict) and str(content.get("type")).endswith("_error")
        )
        outcome = "tool.failed" if failed else "tool.completed"
        return tool_event(outcome, call_id, name, content, unusual | fields)
    return None


def map_anthropic_message(message: object) -> list[AiEvent]:
    """Maps a message of a request, or a whole reply. Unknown blocks are kept as they are."""
    fields = fields_of(message, "a message")
    role = role_of(take(fields, "role"))
    take(fields, "type")
    events = map_blocks(role, take(fields, "content"), _map_tool_block)
    return with_details(role, events, take_details(fields), fields)
