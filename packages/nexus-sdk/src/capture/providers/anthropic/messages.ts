import { isJsonObject } from '../../../protocol/json-object.js';
import {
  fieldsOf,
  type MappedEvent,
  mapBlocks,
  roleOf,
  toolEvent,
  withDetails,
} from '../events.js';

/**
 * Maps a block that is a tool call or a result. Server and MCP tools have types of their own,
 * such as `server_tool_use` and `web_search_tool_result`, and new ones keep the endings.
 */
export function mapToolBlock(block: unknown): MappedEvent | undefined {
  if (!isJsonObject(block) || typeof block.type !== 'string') return undefined;
  const { type, ...fields } = block;
  const unusualType = type === 'tool_use' || type === 'tool_result' ? undefined : type;
  if (type.endsWith('tool_use') && typeof fields.id === 'string') {
    const { id, name, input, ...rest } = fields;
    const extra = { type: unusualType, ...rest };
    return toolEvent('tool.called', { id, name, value: input, extra });
  }
  if (type.endsWith('tool_result') && typeof fields.tool_use_id === 'string') {
    const { tool_use_id: id, name, content: value, is_error: isError, ...rest } = fields;
    // A server tool has no `is_error`; it fails with content of a type such as `..._result_error`.
    const failed =
      isError === true || (isJsonObject(value) && String(value.type).endsWith('_error'));
    const extra = { type: unusualType, ...rest };
    return toolEvent(failed ? 'tool.failed' : 'tool.completed', { id, name, value, extra });
  }
  return undefined;
}

/** Maps a message of a Messages API request, or a whole reply. Unknown blocks are kept as they are. */
export function mapAnthropicMessage(message: unknown): MappedEvent[] {
  const { role, content, type, id, model, usage, ...extra } = fieldsOf(message, 'a message');
  const events = mapBlocks(roleOf(role), content, mapToolBlock);
  return withDetails(role, events, { messageId: id, model, usage, extra });
}
