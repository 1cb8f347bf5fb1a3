import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { parsed } from '../../../tools/outcomes.js';
import { type Assembler, appendText, entryOf, givenFields, objectsIn } from '../assembler.js';

function addDelta(block: JsonObject, { type, citation, ...fields }: JsonObject): void {
  if (citation) block.citations = [...objectsIn(block.citations), citation];
  // Each kind of delta names the field that it extends, so kinds added later are kept too.
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value === 'string') appendText(block, key, value);
    else block[key] = value;
  }
}

/** If the stream ended inside the arguments, their text is all there is. */
function finishBlock({ partial_json: json, ...block }: JsonObject): JsonObject {
  return json && typeof json === 'string' ? { ...block, input: parsed(json) } : block;
}

export function assembleMessage(): Assembler {
  let message: JsonObject = { role: 'assistant' };
  const blocks = new Map<unknown, JsonObject>();
  /** A stream opens with a stand-in for its output tokens. */
  let hasCount = true;
  let hasLeftOut = false;
  return {
    add({ type, index, delta, usage, ...event }) {
      if (type === 'message_start') {
        // A client's own helpers build their message inside these objects.
        message = structuredClone(givenFields(event.message));
        message.role ??= 'assistant';
        hasCount = false;
        for (const block of objectsIn(message.content)) blocks.set(blocks.size, givenFields(block));
      } else if (type === 'content_block_start' && isJsonObject(event.content_block)) {
        const block = structuredClone(event.content_block);
        blocks.set(index, block);
        // The model that began refused, and another goes on.
        if (block.type === 'fallback') message.model = givenFields(block.to).model ?? message.model;
      } else if (type === 'content_block_delta') {
        const block = entryOf(blocks, index, () => ({}));
        addDelta(block, givenFields(delta));
      } else if (type === 'content_block_stop' && event.incomplete === true) {
        blocks.delete(index);
        hasLeftOut = true;
      } else if (type === 'message_delta') {
        hasCount = true;
        const totals = { ...givenFields(message.usage), ...givenFields(usage) };
        message = { ...message, ...givenFields(event), ...givenFields(delta), usage: totals };
      }
      return type === 'content_block_delta';
    },
    reply() {
      const { output_tokens, ...input } = givenFields(message.usage);
      const hasContent = blocks.size > 0 || hasLeftOut;
      return {
        ...message,
        ...(!hasCount && output_tokens !== undefined && { usage: input }),
        content: hasContent ? [...blocks.values()].map(finishBlock) : null,
      };
    },
    isComplete: () => Boolean(message.stop_reason),
    isLast: ({ type }) => type === 'message_stop',
  };
}
