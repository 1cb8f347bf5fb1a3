import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { fieldsOf, listOf } from '../mappers/events.js';
import { type Assembler, appendText, entryOf, givenFields } from './assembler.js';

/** Strings that some servers repeat whole in every chunk. All others come piece by piece. */
const WHOLE_KEYS = new Set(['role', 'id', 'type', 'name']);

interface Choice {
  message: JsonObject;
  calls: Map<unknown, JsonObject>;
  lastCall?: unknown;
  finishReason?: unknown;
}

function mergeDelta(target: JsonObject, delta: JsonObject): JsonObject {
  for (const [key, value] of Object.entries(givenFields(delta))) {
    if (key === '__proto__') continue;
    const earlier = target[key];
    if (WHOLE_KEYS.has(key)) target[key] ||= value;
    else if (typeof value === 'string') appendText(target, key, value);
    else if (Array.isArray(value))
      target[key] = Array.isArray(earlier) ? [...earlier, ...value] : value;
    else if (isJsonObject(value))
      target[key] = mergeDelta(isJsonObject(earlier) ? earlier : {}, value);
    else target[key] = value;
  }
  return target;
}

function addCall(choice: Choice, piece: unknown): void {
  const { index, ...call } = fieldsOf(piece, 'a tool call');
  // Some compatible servers number no call, and tell them apart by ID alone.
  choice.lastCall = index ?? (call.id || choice.lastCall);
  mergeDelta(
    entryOf(choice.calls, choice.lastCall, () => ({})),
    call,
  );
}

function toChoice({ message, calls, finishReason }: Choice): JsonObject {
  // A stream opens with empty content even where the whole reply has none.
  const isPadding = message.content === '' && (calls.size > 0 || message.refusal);
  return {
    message: {
      role: 'assistant',
      ...message,
      ...(isPadding ? { content: null } : {}),
      tool_calls: [...calls.values()],
    },
    finish_reason: finishReason,
  };
}

export function assembleCompletion(): Assembler {
  const head: JsonObject = {};
  const choices = new Map<unknown, Choice>();
  return {
    add(chunk) {
      head.id ||= chunk.id;
      head.model ||= chunk.model;
      head.usage = chunk.usage ?? head.usage;
      for (const piece of listOf(chunk.choices, 'choices')) {
        const { index, delta, finish_reason: finishReason } = fieldsOf(piece, 'a choice');
        const choice = entryOf(choices, index, (): Choice => ({ message: {}, calls: new Map() }));
        const { tool_calls: calls, ...fields } = givenFields(delta);
        mergeDelta(choice.message, fields);
        for (const call of listOf(calls, 'tool_calls')) addCall(choice, call);
        choice.finishReason ||= finishReason;
      }
    },
    reply: () => ({ ...head, choices: [...choices.values()].map(toChoice) }),
    isComplete: () => choices.size > 0 && [...choices.values()].every((one) => one.finishReason),
  };
}
