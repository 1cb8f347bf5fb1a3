import { isJsonObject, type JsonObject } from '../../../protocol/json-object.js';
import { parseObject } from '../../parts/call-body.js';
import { type Assembler, appendText, entryOf, givenFields, objectsIn } from '../assembler.js';

/** Strings that some servers repeat whole in every chunk. All others come piece by piece. */
const WHOLE_KEYS = new Set(['role', 'id', 'type', 'name']);
/** Azure opens with a chunk in which these are empty. */
const HEAD_KEYS = new Set(['id', 'model', 'created']);

interface Choice {
  index: unknown;
  message: JsonObject;
  calls: JsonObject[];
  callAt: Map<unknown, JsonObject>;
  lastCall?: JsonObject;
  /** Such as `logprobs`. */
  others: JsonObject;
  finishReason?: unknown;
}

/** Text joins the text block that ends the list, or begins one. */
function appendToBlocks(blocks: unknown[], text: string): void {
  const last = blocks.at(-1);
  if (isJsonObject(last) && last.type === 'text' && typeof last.text === 'string') {
    blocks[blocks.length - 1] = { ...last, text: last.text + text };
  } else if (text !== '') blocks.push({ type: 'text', text });
}

function mergeDelta(target: JsonObject, delta: JsonObject): JsonObject {
  for (const [key, value] of Object.entries(givenFields(delta))) {
    const earlier = target[key];
    if (WHOLE_KEYS.has(key)) target[key] ||= value;
    else if (typeof value === 'string') {
      // A model may send its content as blocks while it thinks, and then as plain text.
      if (Array.isArray(earlier)) appendToBlocks(earlier, value);
      else appendText(target, key, value);
    } else if (Array.isArray(value)) {
      const list = Array.isArray(earlier) ? earlier : [];
      if (typeof earlier === 'string') appendToBlocks(list, earlier);
      for (const item of value) list.push(item);
      target[key] = list;
    } else if (isJsonObject(value)) {
      target[key] = mergeDelta(isJsonObject(earlier) ? earlier : {}, value);
    } else target[key] = value;
  }
  return target;
}

/** Some servers give every call the same index, or none, and some give no ID either. */
function beginsAnother(call: JsonObject, piece: JsonObject, isNumbered: boolean): boolean {
  const sofar = givenFields(call.function);
  const { name, arguments: args } = givenFields(piece.function);
  if (piece.id && call.id) return piece.id !== call.id && (!isNumbered || Boolean(name));
  if (!name || !sofar.name) return false;
  if (name !== sofar.name) return true;
  return Boolean(args) && typeof sofar.arguments === 'string' && !!parseObject(sofar.arguments);
}

function addCall(choice: Choice, { index = null, ...piece }: JsonObject): void {
  let call =
    index === null
      ? (choice.calls.find(({ id }) => id && id === piece.id) ?? choice.lastCall)
      : choice.callAt.get(index);
  if (!call || beginsAnother(call, piece, index !== null)) {
    call = {};
    choice.calls.push(call);
  }
  choice.callAt.set(index, call);
  choice.lastCall = mergeDelta(call, piece);
}

function toChoice({ index, message, calls, others, finishReason }: Choice): JsonObject {
  // A stream opens with empty content even where the whole reply has none.
  const isPadding = message.content === '' && (calls.length > 0 || message.refusal);
  return {
    index,
    message: {
      role: 'assistant',
      content: null,
      ...message,
      ...(isPadding ? { content: null } : {}),
      ...(calls.length > 0 && { tool_calls: calls }),
    },
    ...others,
    finish_reason: finishReason || null,
  };
}

function hasOutput(delta: JsonObject): boolean {
  return Object.entries(delta).some(
    ([key, value]) => key !== 'role' && value !== '' && !(Array.isArray(value) && !value.length),
  );
}

export function assembleCompletion(): Assembler {
  const head: JsonObject = {};
  const choices = new Map<unknown, Choice>();

  function addChoice(piece: JsonObject): boolean {
    const { index = 0, delta, finish_reason, logprobs, message, ...rest } = givenFields(piece);
    const begin = (): Choice => ({ index, message: {}, calls: [], callAt: new Map(), others: {} });
    const choice = entryOf(choices, index, begin);
    const given = givenFields(delta);
    const { tool_calls: calls, ...fields } = given;
    mergeDelta(choice.message, fields);
    for (const call of objectsIn(calls)) addCall(choice, call);
    Object.assign(mergeDelta(choice.others, { logprobs }), rest);
    choice.finishReason ||= finish_reason;
    return hasOutput(given);
  }

  return {
    add(chunk) {
      // `obfuscation` is random padding that hides the length of each chunk.
      const { choices: pieces, obfuscation, ...fields } = givenFields(chunk);
      for (const key in fields) if (!HEAD_KEYS.has(key) || !head[key]) head[key] = fields[key];
      return objectsIn(pieces).map(addChoice).includes(true);
    },
    reply: () => ({
      ...head,
      object: 'chat.completion',
      choices: [...choices.values()].map(toChoice),
    }),
    lastData: '[DONE]',
    isComplete: () => choices.size > 0 && [...choices.values()].every((one) => one.finishReason),
  };
}
