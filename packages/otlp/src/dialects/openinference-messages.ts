import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import type { Message } from '../part.js';
import {
  blockEvent,
  callEvent,
  messagesOf,
  resultEvent,
  roleName,
  saidIn,
} from '../read/messages.js';
import { isPlaceholder, type SpanReader } from '../read/span-reader.js';
import type { Attributes } from '../wire/records.js';

/** Gathers the attributes `PREFIX.0.x`, `PREFIX.1.x` and so on into a list of `x`. */
export function numbered(attributes: Attributes, prefix: string): Attributes[] {
  const items = new Map<number, Map<string, unknown>>();
  for (const [key, value] of attributes) {
    if (!key.startsWith(prefix)) continue;
    const dot = key.indexOf('.', prefix.length);
    const index = Number(key.slice(prefix.length, dot));
    if (dot === -1 || !Number.isInteger(index)) continue;
    items.set(index, (items.get(index) ?? new Map()).set(key.slice(dot + 1), value));
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

function readCall(call: Attributes): MappedEvent {
  const field = (name: string) => call.get(`tool_call.${name}`);
  return callEvent(field('id'), field('function.name'), field('function.arguments'));
}

function readBlocks(content: Attributes): MappedEvent[] {
  const field = (name: string) => content.get(`message_content.${name}`);
  const type = field('type') ?? 'text';
  // Such a block only marks the place of a call that `tool_calls` lists too.
  if (type === 'tool_use') return [];
  const url = field('image.image.url') ?? field('image.url');
  if (url !== undefined) return [blockEvent({ type: 'image_url', image_url: { url } })];
  const fields = [...content].map(([key, value]) => [key.replace('message_content.', ''), value]);
  return [blockEvent({ type, ...Object.fromEntries(fields) })];
}

function readMessage(message: Attributes, fallbackRole: string): Message[] {
  const field = (name: string) => message.get(`message.${name}`);
  const role = roleName(field('role') ?? fallbackRole);
  const text = field('content');
  // Where there are both, the text repeats the blocks.
  let blocks = numbered(message, 'message.contents.').flatMap(readBlocks);
  if (blocks.length === 0 && text !== undefined && text !== '') {
    blocks = [blockEvent(typeof text === 'string' ? { type: 'text', text } : text)];
  }
  // Anthropic's results come under the user's role.
  if (role === 'tool' || role === 'function' || (role === 'user' && field('tool_call_id'))) {
    const value = text ?? (blocks.length > 0 ? blocks.flatMap(saidIn) : undefined);
    return messagesOf('tool', [resultEvent(field('tool_call_id'), field('name'), value)]);
  }
  const calls = numbered(message, 'message.tool_calls.').map(readCall);
  const legacyName = field('function_call_name');
  if (legacyName) {
    calls.push(callEvent(undefined, legacyName, field('function_call_arguments_json')));
  }
  return messagesOf(role, [...blocks, ...calls]);
}

/** Reads `llm.input_messages.*` or `llm.output_messages.*`. */
export function readFlatMessages(
  attributes: Attributes,
  side: 'input' | 'output',
  reader: SpanReader,
): Message[] | undefined {
  const messages = numbered(attributes, `llm.${side}_messages.`);
  if (messages.length === 0) return undefined;
  if (messages.some((message) => [...message.values()].some(isPlaceholder))) reader.gap('hidden');
  const fallbackRole = side === 'input' ? 'user' : 'assistant';
  return reader.attempt(() => messages.flatMap((message) => readMessage(message, fallbackRole)));
}
