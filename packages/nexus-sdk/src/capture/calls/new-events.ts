import { isResult, TOOL_SCHEMA } from '../../protocol/ai-events.js';
import { textDigest } from '../../protocol/sha256.js';
import { type MappedEvent, plainText } from '../providers/events.js';
import { digestsOf, type Turns } from './turns.js';

/** What a conversation's last call leaves for the next. Without it, the request alone decides. */
export interface LastCall {
  /** A digest of the instructions. */
  instructions: string;
  /** How many messages came before the new ones. */
  start: number;
  /** A digest of each new event. */
  sent: string[];
  /** How many of them came before a prefill, and the prefill's text, if it has any. */
  asked: number;
  prefill?: { length: number; digest: string } | undefined;
  /** Whether the call ended with no whole reply, so that the caller may send the same again. */
  unanswered: boolean;
  /** The IDs of the tool calls in the reply. */
  openCalls: Set<unknown>;
}

type Place = Pick<LastCall, 'start' | 'sent' | 'asked' | 'prefill'>;

function isTool({ schema }: MappedEvent): boolean {
  return schema === TOOL_SCHEMA;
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
  if (digestsOf(turns.events(start, end)).join() !== last.sent.slice(0, last.asked).join()) {
    return false;
  }
  const closing = plainText(turns.events(end));
  if (!last.prefill) return true;
  const { length, digest } = last.prefill;
  return closing.length > length && textDigest(closing.slice(0, length)) === digest;
}

/** Whether all before `start` is a greeting that the application wrote, so that no call recorded it. */
function opensWithGreeting(turns: Turns, start: number, last?: LastCall): boolean {
  if (last && !(last.start === 0 && last.unanswered)) return false;
  return turns.startOfRun(start, true) === 0 && !turns.events(0, start).some(isTool);
}

function newTurns(turns: Turns, last: LastCall | undefined): [MappedEvent[], Place] {
  const end = turns.startOfRun(turns.length, true);
  let start = turns.startOfRun(end, false);
  if (goesOnWithReply(turns, start, end, last)) {
    if (!last) return [[], { start, sent: [], asked: 0 }];
    return [sinceOpenCalls(turns, turns.length, [], last.openCalls), last];
  }
  if (opensWithGreeting(turns, start, last)) start = 0;
  const question = turns.events(start, end);
  const closing = turns.events(end);
  const tail = [...question, ...closing];
  const sent = digestsOf(tail);
  const text = plainText(closing);
  const prefill = text ? { length: text.length, digest: textDigest(text) } : undefined;
  const place = { start, sent, asked: question.length, prefill };
  if (last?.unanswered && last.start === start) {
    const firstNew = sent.findIndex((digest, at) => digest !== last.sent[at]);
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
  turns: Turns,
  last: LastCall | undefined,
): { events: MappedEvent[]; call: LastCall } {
  const instructions = turns.instructionsDigest;
  const [events, place] = newTurns(turns, last);
  return {
    events: instructions === last?.instructions ? events : [...turns.instructions, ...events],
    call: { ...place, instructions, unanswered: false, openCalls: new Set() },
  };
}
