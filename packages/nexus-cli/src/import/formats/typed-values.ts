// Training data whose blocks are all `{"type", "value"}`, with a call as JSON text in its value.

import { fieldsIn, objectsIn } from '@rainlib/nexus-sdk/internal';
import { textBlock, thinkingBlock, type UnnamedCalls } from '../content.js';
import type { TranscriptFormat } from '../format.js';

function toBlocks(block: unknown, calls: UnnamedCalls | undefined): unknown[] {
  const { type, value, ...rest } = fieldsIn(block);
  if (typeof value !== 'string') return [block];
  if (type === 'text') return [{ ...textBlock(value), ...rest }];
  if (type === 'reasoning') return [{ ...thinkingBlock(value), ...rest }];
  return (type === 'tool_call' && calls?.callsInText(value)) || [block];
}

export const typedValues: TranscriptFormat = {
  name: 'messages with typed values',
  recognises: ({ role, content }) =>
    role !== undefined &&
    objectsIn(content).some(({ type, value }) => type === 'text' && typeof value === 'string'),

  translate(message, calls) {
    if (!Array.isArray(message.content)) return message;
    const caller = message.role === 'tool' ? undefined : calls;
    const content = message.content.flatMap((block) => toBlocks(block, caller));
    if (caller) return { ...message, content };
    // A tool's message has a block for each call that it answers.
    const results = content.map((block) => calls.result({ value: fieldsIn(block).text ?? block }));
    return { ...message, role: 'user', content: results };
  },
};
