import { TOOL_SCHEMA } from '../../protocol/ai-events.js';
import { type MappedEvent, plainText } from '../mappers/events.js';

/** A provider's request, as far as choosing what to record needs it. */
export interface Prompt {
  /** What the provider keeps apart from the messages, such as a system prompt. */
  instructions?: MappedEvent[];
  messages: readonly unknown[];
  roleOf(message: unknown): unknown;
  map(message: unknown): MappedEvent[];
}

/** What a conversation's last call leaves for the next. Without it, the request alone decides. */
export interface LastCall {
  /** The instructions, as JSON text. */
  instructions: string;
  /** How many messages came before the new ones. */
  start: number;
  /** The new events, as JSON text. */
  sent: string[];
  /** How many of them came before a prefill, and the prefill's text. */
  asked: number;
  prefill: string;
  /** Whether the call ended with no whole reply, so that the caller may send the same again. */
  unanswered: boolean;
  /** The IDs of the tool calls in the reply. */
  openCalls: Set<unknown>;
}

type Place = Pick<LastCall, 'start' | 'sent' | 'asked' | 'prefill'>;

/** The messages that follow the opening system ones. */
interface Turns {
  length: number;
  isFromModel(at: number): boolean;
  events(from: number, to?: number): MappedEvent[];
}

export function isResult({ type }: { type: string }): boolean {
  return type === 'tool.completed' || type === 'tool.failed';
}

function isTool({ schema }: MappedEvent): boolean {
  return schema === TOOL_SCHEMA;
}

function textsOf(events: MappedEvent[]): string[] {
  return events.map(({ payload }) => JSON.stringify(payload));
}

/** Where the run of messages that are, or are not, the model's begins, going back from `end`. */
function startOfRun(turns: Turns, end: number, fromModel: boolean): number {
  let start = end;
  while (start > 0 && turns.isFromModel(start - 1) === fromModel) start--;
  return start;
}

/**
 * What lies between the last reply's tool calls and the model's last turn in the request. A loop
 * may put each result right after its call, or add a call of its own in the model's voice.
 */
function sinceOpenCalls(
  turns: Turns,
  start: number,
  tail: MappedEvent[],
  calls: Set<unknown>,
): MappedEvent[] {
  const open = new Set(calls);
  for (const event of tail.filter(isResult)) open.delete(event.payload.call_id);
  const events: MappedEvent[] = [];
  let passed: MappedEvent[] = [];
  for (let at = start - 1; at >= 0 && open.size > 0; at--) {
    const tools = turns.events(at, at + 1).filter(isTool);
    if (tools.length === 0 && !turns.isFromModel(at)) break;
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

/** Whether the model's words from `end` on are its own reply, and not put in its mouth. */
function goesOnWithReply(turns: Turns, start: number, end: number, last?: LastCall): boolean {
  if (end === turns.length) return false;
  if (turns.events(end).some(isTool)) return true;
  if (!last || last.unanswered || last.start !== start) return false;
  if (textsOf(turns.events(start, end)).join() !== last.sent.slice(0, last.asked).join()) {
    return false;
  }
  const closing = plainText(turns.events(end));
  return last.prefill === '' || (closing !== last.prefill && closing.startsWith(last.prefill));
}

/** Whether all before `start` is a greeting that the application wrote, so that no call recorded it. */
function opensWithGreeting(turns: Turns, start: number, last?: LastCall): boolean {
  if (last && !(last.start === 0 && last.unanswered)) return false;
  return startOfRun(turns, start, true) === 0 && !turns.events(0, start).some(isTool);
}

function newTurns(turns: Turns, last: LastCall | undefined): [MappedEvent[], Place] {
  const end = startOfRun(turns, turns.length, true);
  let start = startOfRun(turns, end, false);
  if (goesOnWithReply(turns, start, end, last)) {
    if (!last) return [[], { start, sent: [], asked: 0, prefill: '' }];
    return [sinceOpenCalls(turns, turns.length, [], last.openCalls), last];
  }
  if (opensWithGreeting(turns, start, last)) start = 0;
  const question = turns.events(start, end);
  const closing = turns.events(end);
  const tail = [...question, ...closing];
  const sent = textsOf(tail);
  const place = { start, sent, asked: question.length, prefill: plainText(closing) };
  if (last?.unanswered && last.start === start) {
    const firstNew = sent.findIndex((text, at) => text !== last.sent[at]);
    return [firstNew === -1 ? [] : tail.slice(firstNew), place];
  }
  const earlier = last ? sinceOpenCalls(turns, start, tail, last.openCalls) : [];
  return [[...earlier, ...tail], place];
}

/**
 * The events of a request that no earlier call recorded. A request repeats the conversation so
 * far, and all of it up to the model's last turn was recorded when that turn was.
 */
export function newEvents(
  { instructions: apart = [], messages, roleOf, map }: Prompt,
  last: LastCall | undefined,
): { events: MappedEvent[]; call: LastCall } {
  const firstTurn = messages.findIndex(
    (message) => roleOf(message) !== 'system' && roleOf(message) !== 'developer',
  );
  const opening = firstTurn === -1 ? messages : messages.slice(0, firstTurn);
  const rest = messages.slice(opening.length);
  const turns: Turns = {
    length: rest.length,
    isFromModel: (at) => roleOf(rest[at]) === 'assistant',
    events: (from, to) => rest.slice(from, to).flatMap((message) => map(message)),
  };
  const system = [...apart, ...opening.flatMap((message) => map(message))];
  const instructions = textsOf(system).join();
  const [events, place] = newTurns(turns, last);
  return {
    events: instructions === last?.instructions ? events : [...system, ...events],
    call: { ...place, instructions, unanswered: false, openCalls: new Set() },
  };
}
