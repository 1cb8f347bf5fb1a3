import {
  type JsonObject,
  objectsIn,
  readBedrockContent,
  readBedrockTool,
} from '@rainlib/nexus-sdk/internal';
import { toolCall, toolResult } from '../content.js';
import type { TranscriptFormat } from '../format.js';

/** A block has no `type`: its one key says what it is. */
const BLOCK_KEYS = ['text', 'toolUse', 'toolResult', 'reasoningContent'];

function toBlock(block: unknown): unknown {
  const tool = readBedrockTool(block);
  if (!tool) return readBedrockContent(block);
  return tool.isCall ? toolCall(tool) : toolResult(tool);
}

function translate(message: JsonObject): unknown {
  const { content } = message;
  return Array.isArray(content) ? { ...message, content: content.map(toBlock) } : message;
}

export const bedrock: TranscriptFormat = {
  name: 'Bedrock Converse',
  recognises: ({ role, content }) =>
    role !== undefined &&
    objectsIn(content).some((block) => !block.type && BLOCK_KEYS.some((key) => key in block)),
  translate,
};
