import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { textBlock, thinkingBlock, UnnamedCalls } from '../content.js';
import { listUnder, type TranscriptFormat } from '../format.js';
import type { Notes } from '../notes.js';
import { fieldsIn, isGiven } from '../values.js';
import { readMessages } from './message-list.js';

/** Older clients send results under a role of their own, and a request may leave the role out. */
const ROLES = new Map<unknown, string>([
  ['model', 'assistant'],
  ['function', 'user'],
  ['tool', 'user'],
]);

/** The REST API spells fields in camel case. Python spells them in snake case, nulls and all. */
function respelled(value: unknown): JsonObject {
  const given = Object.entries(fieldsIn(value)).filter(([, member]) => member !== null);
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, first) => first.toUpperCase());
  return Object.fromEntries(given.map(([name, member]) => [camelCase(name), member]));
}

function toBlock(part: unknown, at: number, calls: UnnamedCalls, notes: Notes): unknown {
  if (typeof part === 'string') return textBlock(part);
  const { text, thought, functionCall, functionResponse, ...unused } = respelled(part);
  if ((text ?? functionCall ?? functionResponse) === undefined) return unused;
  notes.dropped(unused);
  if (functionCall) {
    const { id, name, args, ...extra } = respelled(functionCall);
    return calls.call(at, { id, name, value: args, extra });
  }
  if (functionResponse) {
    const { id, name, response, ...extra } = respelled(functionResponse);
    // The API reserves the key `error` for a call that failed.
    const failed = isGiven(fieldsIn(response).error) && fieldsIn(response).error !== false;
    return calls.result({ id, name, value: response, failed, extra });
  }
  return thought ? thinkingBlock(text) : textBlock(text);
}

export const gemini: TranscriptFormat = {
  name: 'Gemini contents',
  recognises: ({ parts, content }) =>
    content === undefined &&
    Array.isArray(parts) &&
    parts.some((part) => !('type' in fieldsIn(part))),
  unwrap: listUnder('contents', 'history'),

  read({ entries, fields }, notes) {
    const calls = new UnnamedCalls();
    const toContent = (parts: unknown, at: number) =>
      [parts].flat().map((part) => toBlock(part, at, calls, notes));
    const { systemInstruction, system_instruction: snakeCase, config, ...others } = fields;
    const { systemInstruction: configured, ...settings } = respelled(config);
    const prompt = systemInstruction ?? snakeCase ?? configured;
    const system = prompt ? toContent(fieldsIn(prompt).parts ?? prompt, 0) : others.system;
    const source = { entries, fields: { ...others, config: settings, system } };
    return readMessages(source, notes, (message, at) => {
      const { role, parts, ...rest } = message;
      if (!parts) return message;
      return { ...rest, role: ROLES.get(role) ?? role ?? 'user', content: toContent(parts, at) };
    });
  },
};
