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

/** A loop may put each result right after its call, so that some precede the last model message. */
function earlierResults(prompt: Prompt, start: number, open: Set<unknown>): MappedEvent[] {
  const results: MappedEvent[] = [];
  for (let at = start - 1; at >= 0 && open.size > 0; at--) {
    const message = prompt.messages[at];
    const events = prompt.map(message).filter(({ schema }) => schema === 'ai.tool.v1');
    if (events.length === 0 && !prompt.isFromModel(message)) break;
    for (const event of events.reverse()) {
      if (open.delete(event.payload.call_id) && isResult(event)) results.unshift(event);
    }
  }
  return results;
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
  const open = new Set(last?.openCalls);
  for (const event of tail.filter(isResult)) open.delete(event.payload.call_id);
  return { events: [...earlierResults(prompt, start, open), ...events], call };
}
