// A block of Bedrock's has no `type`: its one key says what it is.

import { isJsonObject } from '../../../protocol/json-object.js';
import { fieldsIn } from '../assembler.js';
import {
  fieldsOf,
  type MappedEvent,
  mapBlocks,
  roleOf,
  type ToolFields,
  toolEvent,
} from '../events.js';

type BedrockTool = ToolFields & { isCall: boolean; failed?: boolean; succeeded?: boolean };

/** Reads a block that is a tool call or a result. */
export function readBedrockTool(block: unknown): BedrockTool | undefined {
  const { toolUse, toolResult } = fieldsIn(block);
  if (isJsonObject(toolUse)) {
    const { toolUseId: id, name, input: value, type, ...extra } = toolUse;
    return { isCall: true, id, name, value, extra };
  }
  if (!isJsonObject(toolResult)) return undefined;
  const { toolUseId: id, content: value, status, type, ...extra } = toolResult;
  const [failed, succeeded] = [status === 'error', status === 'success'];
  return { isCall: false, id, value, failed, succeeded, extra };
}

/** Gives reasoning the form that viewers know. Any other block stays as it is. */
export function readBedrockContent(block: unknown): unknown {
  const { text, signature } = fieldsIn(fieldsIn(fieldsIn(block).reasoningContent).reasoningText);
  return text === undefined ? block : { type: 'thinking', thinking: text, signature };
}

function mapTool(block: unknown): MappedEvent | undefined {
  const tool = readBedrockTool(block);
  if (!tool) return undefined;
  const ending = tool.failed ? 'tool.failed' : 'tool.completed';
  return toolEvent(tool.isCall ? 'tool.called' : ending, tool);
}

export function mapBedrockMessage(message: unknown): MappedEvent[] {
  const { role, content } = fieldsOf(message, 'a message');
  // A cache point says nothing, and applications move it from turn to turn.
  const blocks = Array.isArray(content)
    ? content.filter((block) => !('cachePoint' in fieldsIn(block))).map(readBedrockContent)
    : content;
  return mapBlocks(roleOf(role), blocks, mapTool);
}
