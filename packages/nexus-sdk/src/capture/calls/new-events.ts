import { isResult, TOOL_SCHEMA } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { textDigest } from '../../protocol/sha256.js';
import { type MappedEvent, plainText } from '../providers/events.js';
import { storedApi } from '../providers/index.js';
import type { Prompt } from '../providers/provider.js';

function digestsOf(events: MappedEvent[]): string[] {
  return events.map(({ payload }) => textDigest(JSON.stringify(payload)));
}

/** Only text and call IDs, since frameworks reshape all else of a message that they send again. */
export function gist(events: MappedEvent[], idMember: 'call_id' | 'name' = 'call_id'): string {
  const callIds = events.flatMap(({ payload }) => payload[idMember] ?? []);
  return textDigest(`${JSON.stringify(callIds)}${plainText(events)}`);
}

/** A request's conversation: its instructions, and the messages that follow them. */
export class Turns {
  readonly instructions: MappedEvent[];
  readonly instructionsDigest: string;
  readonly length: number;
  readonly follows: unknown;
  readonly resumes: boolean;
  readonly #prompt: Prompt;
  readonly #messages: readonly unknown[];
  readonly #gists = new Map<string, string>();

  constructor(prompt: Prompt) {
    const { instructions: apart = [], messages, roleOf, map } = prompt;
    const firstTurn = messages.findIndex(
      (message) => roleOf(message) !== 'system' && roleOf(message) !== 'developer',
    );
    const opening = firstTurn === -1 ? messages : messages.slice(0, firstTurn);
    this.#prompt = prompt;
    this.#messages = messages.slice(opening.length);
    this.instructions = [...apart, ...opening.flatMap((message) => map(message))];
    this.instructionsDigest = textDigest(digestsOf(this.instructions).join());
    this.length = this.#messages.length;
    this.follows = prompt.follows;
    this.resumes = prompt.resumes ?? false;
  }

  isFromModel(at: number): boolean {
    return this.#prompt.roleOf(this.#messages[at]) === 'assistant';
  }

  events(from: number, to?: number): MappedEvent[] {
    return this.#messages.slice(from, to).flatMap((message) => this.#prompt.map(message));
  }

  /** Both whose call it is and what is new in it are told by the same few runs. */
  gist(from: number, to: number): string {
    const known = this.#gists.get(`${from}-${to}`) ?? gist(this.events(from, to));
    this.#gists.set(`${from}-${to}`, known);
    return known;
  }

  /** Where the run of messages that are, or are not, the model's begins, going back from `end`. */
  startOfRun(end: number, fromModel: boolean): number {
    let start = end;
    while (start > 0 && this.isFromModel(start - 1) === fromModel) start--;
    return start;
  }
}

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

/** A call that got a whole reply, by which a later request shows what has been said since. */
export interface Answered {
  /** How many messages its request had. */
  length: number;
  /** The gist of its question, and of its reply. */
  question: string;
  reply: string;
  openCalls: Set<unknown>;
}

export interface NewEvents {
  /** The instructions, if they have changed. */
  instructions: MappedEvent[];
  /** What came between a known reply and the model's last turn. */
  history: MappedEvent[];
  /** What follows that turn. */
  events: MappedEvent[];
  /** The request's tool calls that the results among those may answer. */
  calls: MappedEvent[];
  call: LastCall;
}

/** A reply that lies further back than this is not looked for. */
const MAX_TURNS_BACK = 64;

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

/** Where, in the model's run from `from` to `to`, the reply of an answered call ends, if it is one. */
function endOfKnownReply(
  turns: Turns,
  from: number,
  to: number,
  answered: readonly Answered[],
): { end: number; call: Answered } | undefined {
  const question = turns.gist(turns.startOfRun(from, false), from);
  const asked = answered.filter((call) => call.question === question);
  for (let end = to; asked.length > 0 && end > Math.max(from, to - MAX_TURNS_BACK); end--) {
    const reply = turns.gist(from, end);
    const call = asked.find((each) => each.reply === reply);
    if (call) return { end, call };
  }
  // An application may reshape the reply, so its place counts too.
  const call = asked.find(({ length }) => length === from);
  return call && { end: to, call };
}

/** All that stands between the latest reply that is known and `start`, and where that reply is. */
function sinceKnownReply(
  turns: Turns,
  start: number,
  answered: readonly Answered[],
): { events: MappedEvent[]; from: number } | undefined {
  for (let to = start, back = 0; to > 0 && answered.length > 0 && back < MAX_TURNS_BACK; back++) {
    const from = turns.startOfRun(to, true);
    const known = endOfKnownReply(turns, from, to, answered);
    if (known) {
      // A loop may put each result right after its call, and so some of the reply's calls later.
      const apart = new Set(known.call.openCalls);
      for (const { payload } of turns.events(from, known.end)) apart.delete(payload.call_id);
      const events = turns
        .events(known.end, start)
        .filter(({ type, payload }) => !(type === 'tool.called' && apart.delete(payload.call_id)));
      return { events, from };
    }
    to = turns.startOfRun(from, false);
  }
  return undefined;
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

/**
 * The events of a request that no earlier call recorded. A request repeats the conversation so
 * far, and what came before a reply was recorded when that reply was.
 */
export function newEvents(
  turns: Turns,
  last: LastCall | undefined,
  answered: readonly Answered[] = [],
): NewEvents {
  const { instructionsDigest } = turns;
  const instructions = instructionsDigest === last?.instructions ? [] : turns.instructions;
  function result(
    place: Place,
    events: MappedEvent[],
    from: number,
    history: MappedEvent[] = [],
  ): NewEvents {
    const hasResults = history.some(isResult) || events.some(isResult);
    const calls = hasResults ? turns.events(from).filter(({ type }) => type === 'tool.called') : [];
    const call = {
      ...place,
      instructions: instructionsDigest,
      unanswered: false,
      openCalls: new Set(),
    };
    return { instructions, history, events, calls, call };
  }

  const end = turns.startOfRun(turns.length, true);
  let start = turns.startOfRun(end, false);
  const lastTurn = turns.startOfRun(start, true);
  if (goesOnWithReply(turns, start, end, last)) {
    if (!last) return result({ start, sent: [], asked: 0 }, [], lastTurn);
    return result(last, sinceOpenCalls(turns, turns.length, [], last.openCalls), lastTurn);
  }
  if (opensWithGreeting(turns, start, last)) start = 0;
  const question = turns.events(start, end);
  const closing = turns.events(end);
  const tail = [...question, ...closing];
  const sent = digestsOf(tail);
  const text = plainText(closing);
  const prefill = text ? { length: text.length, digest: textDigest(text) } : undefined;
  const place = { start, sent, asked: question.length, prefill };
  if (turns.resumes) return result(place, [], lastTurn);
  if (last?.unanswered && last.start === start) {
    const firstNew = sent.findIndex((digest, at) => digest !== last.sent[at]);
    return result(place, firstNew === -1 ? [] : tail.slice(firstNew), lastTurn);
  }
  const since = sinceKnownReply(turns, start, answered);
  if (since) return result(place, tail, since.from, since.events);
  const earlier = last ? sinceOpenCalls(turns, start, tail, last.openCalls) : [];
  return result(place, [...earlier, ...tail], lastTurn);
}

/** The conversation in a stored request, if its `api` is known. Throws if it has another shape. */
export function storedTurns(name: unknown, request: JsonObject): Turns | undefined {
  const prompt = storedApi(name)?.readPrompt(request);
  return prompt && new Turns(prompt);
}
