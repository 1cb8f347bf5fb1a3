import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { parsed } from '../../../tools/outcomes.js';
import { type Assembler, appendText, entryOf, givenFields, objectsIn } from '../assembler.js';

/** The object under `key`, made on first use. */
function objectAt(holder: JsonObject, key: string): JsonObject {
  if (!isJsonObject(holder[key])) holder[key] = {};
  return holder[key] as JsonObject;
}

function listAt(holder: JsonObject, key: string): unknown[] {
  if (!Array.isArray(holder[key])) holder[key] = [];
  return holder[key] as unknown[];
}

function addDelta(block: JsonObject, kind: string, piece: unknown): void {
  if (kind === 'text') appendText(block, kind, piece);
  else if (kind === 'citation') listAt(block, 'citations').push(piece);
  else if (kind === 'toolUse') appendText(objectAt(block, kind), 'input', givenFields(piece).input);
  else if (kind === 'toolResult') {
    for (const part of objectsIn(piece)) listAt(objectAt(block, kind), 'content').push(part);
  } else if (kind === 'reasoningContent') {
    const reasoning = objectAt(block, kind);
    for (const [key, value] of Object.entries(givenFields(piece))) {
      if (key !== 'text' && key !== 'signature') reasoning[key] = value;
      else appendText(objectAt(reasoning, 'reasoningText'), key, value);
    }
  } else if (isJsonObject(piece)) Object.assign(objectAt(block, kind), givenFields(piece));
  else block[kind] = piece;
}

function finishBlock(block: JsonObject): JsonObject {
  const { toolUse, citations, text = '' } = block;
  // A tool that takes no arguments gets no text, and one whose stream ended inside them only text.
  if (isJsonObject(toolUse)) return { toolUse: { ...toolUse, input: parsed(toolUse.input || {}) } };
  return citations ? { citationsContent: { content: [{ text }], citations } } : block;
}

/** A frame is an object with one member, named for its event. */
export function assembleConverse(): Assembler {
  const blocks = new Map<unknown, JsonObject>();
  const ending: JsonObject = {};
  return {
    add({ contentBlockStart: start, contentBlockDelta: delta, messageStop, metadata }) {
      if (isJsonObject(start)) {
        blocks.set(start.contentBlockIndex, structuredClone(givenFields(start.start)));
      }
      if (isJsonObject(delta)) {
        const block = entryOf(blocks, delta.contentBlockIndex, () => ({}));
        for (const member of Object.entries(givenFields(delta.delta))) addDelta(block, ...member);
      }
      // `p` is padding, which hides the length of a frame's text.
      const { p, ...fields } = givenFields(messageStop ?? metadata);
      Object.assign(ending, fields);
      return isJsonObject(delta);
    },
    reply() {
      const content = blocks.size > 0 ? [...blocks.values()].map(finishBlock) : null;
      return { output: { message: { role: 'assistant', content } }, ...ending };
    },
    isComplete: () => Boolean(ending.stopReason),
    // The tokens come after the reason for stopping.
    isLast: ({ metadata }) => isJsonObject(metadata),
  };
}
