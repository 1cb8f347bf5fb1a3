import type { JsonObject } from '../../protocol/json-object.js';
import { listOf } from '../mappers/events.js';
import { type Assembler, appendText, entryOf, givenFields } from './assembler.js';

function addDelta(block: JsonObject, { type, citation, ...fields }: JsonObject): void {
  if (citation) block.citations = [...listOf(block.citations, 'citations'), citation];
  // Each kind of delta names the field that it extends, so kinds added later are kept too.
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value === 'string') appendText(block, key, value);
    else Object.assign(block, { [key]: value });
  }
}

function finishBlock({ partial_json: json, ...block }: JsonObject): JsonObject {
  if (!json) return block;
  try {
    return { ...block, input: JSON.parse(String(json)) };
  } catch {
    // The stream ended inside the arguments, so their text is all there is.
    return { ...block, input: json };
  }
}

export function assembleMessage(): Assembler {
  let message: JsonObject = { role: 'assistant' };
  const blocks = new Map<unknown, JsonObject>();
  return {
    add({ type, index, delta, usage, ...event }) {
      if (type === 'message_start') {
        // The client's own helpers build their message inside these objects.
        message = structuredClone(givenFields(event.message));
        for (const block of listOf(message.content, 'content')) {
          blocks.set(blocks.size, givenFields(block));
        }
      } else if (type === 'content_block_start') {
        blocks.set(index, structuredClone(event.content_block as JsonObject));
      } else if (type === 'content_block_delta') {
        addDelta(
          entryOf(blocks, index, () => ({})),
          givenFields(delta),
        );
      } else if (type === 'message_delta') {
        const totals = { ...givenFields(message.usage), ...givenFields(usage) };
        message = { ...message, ...givenFields(event), ...givenFields(delta), usage: totals };
      }
    },
    reply: () => ({
      ...message,
      content: blocks.size > 0 ? [...blocks.values()].map(finishBlock) : null,
    }),
    isComplete: () => Boolean(message.stop_reason),
  };
}
