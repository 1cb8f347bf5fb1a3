// Less of a span's content: what fits its weight, and what stands in for it when it is gone.

import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import { OMITTED_MARKER, reportsFailure } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN, MAX_KEPT_STRING_LENGTH, MAX_SPAN_WEIGHT } from '../limits.js';
import type { Content, Message } from '../part.js';
import { callEvent, resultEvent, saidIn } from './messages.js';

/** About what a parsed value takes in memory, apart from its text. */
const VALUE_WEIGHT = 48;
/** What an event or a snapshot takes on its way to the store, apart from its body. */
const ROW_WEIGHT = 2048;
/** A snapshot, and the two events that open and close a call. */
const ROWS_PER_SPAN = 3;
/** JSON spells these as six characters. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const ESCAPED = /[\0-\x07\x0b\x0e-\x1f]/;
const ESCAPE_LENGTH = 6;

function textWeight(text: string): number {
  return text.length * (ESCAPED.test(text) ? ESCAPE_LENGTH : 1);
}

/** A measure of the memory that a value needs, both parsed and as JSON. */
function weigh(value: unknown): number {
  if (typeof value === 'string') return VALUE_WEIGHT + textWeight(value);
  if (typeof value !== 'object' || value === null) return value === undefined ? 0 : VALUE_WEIGHT;
  let weight = VALUE_WEIGHT;
  if (Array.isArray(value)) for (const item of value) weight += weigh(item);
  else for (const [key, member] of Object.entries(value)) weight += textWeight(key) + weigh(member);
  return weight;
}

/** About how many bytes of memory it takes to turn a span's content into events and store them. */
export function workingWeight(content: Content, skeleton: Content): number {
  const { input = [], output = [], history = [] } = skeleton;
  let rows = ROWS_PER_SPAN;
  for (const { events } of [...input, ...output, ...history]) rows += events.length;
  return weigh(content) + Math.min(rows, 2 * MAX_EVENTS_PER_TURN) * ROW_WEIGHT;
}

function withoutLongStrings(value: unknown): unknown {
  if (typeof value === 'string' && value.length > MAX_KEPT_STRING_LENGTH) {
    return { [OMITTED_MARKER]: { bytes: Buffer.byteLength(value) } };
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutLongStrings);
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, withoutLongStrings(v)]));
}

/** Brings a span's content within its weight, giving up what is least missed first. */
export function fitContent(content: Content): Content {
  if (weigh(content) <= MAX_SPAN_WEIGHT) return content;
  // The provider's own bodies repeat the messages.
  const { request, reply, ...messages } = content;
  if (weigh(messages) <= MAX_SPAN_WEIGHT) return messages;
  const shorter = withoutLongStrings(messages) as Content;
  const kept = weigh(shorter) <= MAX_SPAN_WEIGHT ? shorter : {};
  return { ...kept, gaps: [...(content.gaps ?? []), 'too_large'] };
}

/** Enough of a history's end to hold the model's last turn, and the one before it. */
const KEPT_TURNS = 2;

function bareEvent(event: MappedEvent): MappedEvent {
  const { role, call_id, name } = event.payload;
  const said = saidIn(event) === undefined ? undefined : '';
  if (event.type === 'tool.called') return callEvent(call_id, name, undefined);
  if (event.type === 'message.completed') return { ...event, payload: { role, content: said } };
  const failed = event.type === 'tool.failed' || reportsFailure(saidIn(event));
  return resultEvent(call_id, name, said, failed);
}

function bare({ role, events }: Message): Message {
  return { role, events: events.slice(0, MAX_EVENTS_PER_TURN + 1).map(bareEvent) };
}

function bareEnd(messages: Message[] | undefined): Message[] | undefined {
  if (!messages) return undefined;
  const turns = messages.flatMap(({ role }, at) =>
    role === 'assistant' && messages[at - 1]?.role !== role ? [at] : [],
  );
  const start = Math.max(turns.at(-KEPT_TURNS) ?? 0, messages.length - MAX_EVENTS_PER_TURN);
  const prompt = start > 0 && messages[0]?.role === 'system' ? [messages[0]] : [];
  return [...prompt, ...messages.slice(start)].map(bare);
}

/**
 * Content without its text: the roles, tool names and call IDs that decide which events it gives.
 * It stands in for content that policy, erasure or retention took while its span was waiting.
 */
export function skeletonOf({ system, input, output, history, gaps }: Content): Content {
  return {
    system: bareEnd(system),
    input: bareEnd(input),
    output: output?.slice(0, MAX_EVENTS_PER_TURN).map(bare),
    history: bareEnd(history),
    gaps,
  };
}
