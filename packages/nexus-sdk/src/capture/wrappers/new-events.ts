import type { MappedEvent } from '../mappers/events.js';

/** A provider's request, as far as choosing what to record needs it. */
export interface Prompt {
  /** A system prompt that the provider keeps apart from the messages. */
  instructions?: MappedEvent[];
  messages: readonly unknown[];
  isFromModel(message: unknown): boolean;
  map(message: unknown): MappedEvent[];
}

/** What a session's last call leaves for the next. Without it, the request alone decides. */
export interface LastCall {
  /** How many messages came before the new ones. */
  start: number;
  /** The new events, as JSON text. */
  sent: string[];
  /** Whether the call ended with no whole reply, so that the caller may send the same again. */
  unanswered: boolean;
  /** The IDs of the tool calls in the reply. */
  openCalls: Set<unknown>;
}

function isResult({ type }: MappedEvent): boolean {
  return type === 'tool.completed' || type === 'tool.failed';
}

/**
 * What lies between the last reply's tool calls and the model's last turn in the request. A loop
 * may put each result right after its call, or add a call of its own in the model's voice.
 */
function sinceOpenCalls(
  prompt: Prompt,
  start: number,
  tail: MappedEvent[],
  calls: Set<unknown>,
): MappedEvent[] {
  const open = new Set(calls);
  for (const event of tail.filter(isResult)) open.delete(event.payload.call_id);
  const events: MappedEvent[] = [];
  let passed: MappedEvent[] = [];
  for (let at = start - 1; at >= 0 && open.size > 0; at--) {
    const message = prompt.messages[at];
    const tools = prompt.map(message).filter(({ schema }) => schema === 'ai.tool.v1');
    if (tools.length === 0 && !prompt.isFromModel(message)) break;
    for (const event of tools.reverse()) {
      const id = event.payload.call_id;
      if (isResult(event) && open.delete(id)) {
        events.unshift(event, ...passed);
        passed = [];
      } else if (!calls.has(id)) passed.unshift(event);
    }
  }
  return events;
}

/** Where the messages after the model's last turn begin. */
function findStart({ messages, isFromModel, map }: Prompt, last: LastCall | undefined): number {
  const start = messages.findLastIndex(isFromModel) + 1;
  if (start === 0 || start < messages.length) return start;
  // The request ends in the model's voice: either a reply to go on with, or words put in its mouth.
  const before = messages.slice(0, -1).findLastIndex(isFromModel) + 1;
  const isReply =
    (last?.start === before && !last.unanswered) ||
    map(messages.at(-1)).some(({ schema }) => schema === 'ai.tool.v1');
  return isReply ? start : before;
}

/**
 * The events of a request that no earlier call recorded. A request repeats the conversation so
 * far, and all of it up to the model's last turn was recorded when that turn was.
 */
export function newEvents(
  prompt: Prompt,
  last: LastCall | undefined,
): { events: MappedEvent[]; call: LastCall } {
  const start = findStart(prompt, last);
  const tail = prompt.messages.slice(start).flatMap((message) => prompt.map(message));
  const events = start === 0 ? [...(prompt.instructions ?? []), ...tail] : tail;
  const sent = events.map(({ payload }) => JSON.stringify(payload));
  const call: LastCall = { start, sent, unanswered: false, openCalls: new Set() };

  if (last?.unanswered && last.start === start) {
    const firstNew = sent.findIndex((text, at) => text !== last.sent[at]);
    return { events: firstNew === -1 ? [] : events.slice(firstNew), call };
  }
  const earlier = last ? sinceOpenCalls(prompt, start, tail, last.openCalls) : [];
  return { events: [...earlier, ...events], call };
}
