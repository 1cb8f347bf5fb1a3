import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { thinkingBlock, toolCall, toolResult } from '../content.js';
import type { TranscriptFormat } from '../format.js';
import { fieldsIn, objectsIn } from '../values.js';
import { readMessages } from './message-list.js';

/** A block has no `type`: its one key says what it is. */
const BLOCK_KEYS = ['text', 'toolUse', 'toolResult', 'reasoningContent'];

/** Viewers read `{"text"}` as it is, and a transcript without tools is already stored so. */
function toBlock(block: unknown): unknown {
  const { toolUse, toolResult: result, reasoningContent } = fieldsIn(block);
  if (toolUse) {
    const { toolUseId: id, name, input, type, ...extra } = fieldsIn(toolUse);
    return toolCall({ id, name, value: input, extra });
  }
  if (result) {
    const { toolUseId: id, content, status, type, ...extra } = fieldsIn(result);
    const [failed, succeeded] = [status === 'error', status === 'success'];
    return toolResult({ id, value: content, failed, succeeded, extra });
  }
  const { text, signature } = fieldsIn(fieldsIn(reasoningContent).reasoningText);
  return text === undefined ? block : { ...thinkingBlock(text), signature };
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
  read: (source, notes) => readMessages(source, notes, translate),
};
