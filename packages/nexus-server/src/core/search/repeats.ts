// One message may be stored many times: in its own event, in the history that another process
// recorded, and in every request that sent it. Of those, one gives the hit. Which one follows from
// the session's bodies alone, so that every page of a search agrees without a memory of the others.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isResult, REQUEST_SCHEMA } from '@rainlib/nexus-sdk/internal';
import { bodiesAround, type ScannedBody } from '../../store/lists/body-scan.js';
import { aiOf } from '../../store/stored-event.js';
import { type EventTexts, memberText, type Passage, replayOf } from './event-text.js';

/** How far to look around an event. Past that it gives a hit, since a repeat is better than a loss. */
const MAX_BODIES_AROUND = 20_000;
const MAX_BYTES_AROUND = 67_108_864;

/** Of the events that hold a text, the one whose kind is first here has it, and then the earliest. */
const KINDS = ['original', 'relayed', 'history', 'sent', 'request'] as const;

/** An event that matches, and the keys under which it is compared with others. */
interface Holder {
  event: Pick<ScannedBody, 'span' | 'operation'>;
  kind: (typeof KINDS)[number];
  holds: string[];
  /** It is a repeat if another event has each of these. An original has none. */
  needs: string[];
}

function holderOf(event: ScannedBody, { role, json }: Passage, texts: string[]): Holder {
  const replay = replayOf(event);
  const ai = aiOf(event);
  const callId = memberText(json, 'call_id');
  // A system prompt is left out of most searches, so it cannot stand for anything else.
  const said = texts.map((text) => `${role === 'system' ? role : 'text'} ${text.trim()}`);
  const results = isResult(replay) ? said.map((text) => `result ${callId} ${text}`) : [];
  const outcome = ai.answers === undefined ? `outcome ${callId}` : `answers ${ai.answers}`;
  const holds = isResult(replay) ? [...said, ...results, outcome, `outcome ${callId}`] : said;
  const as = (kind: Holder['kind'], needs: string[]) => {
    return { event: { span: event.span, operation: event.operation }, kind, holds, needs };
  };
  if (replay.schema === REQUEST_SCHEMA) return as('request', said);
  if (replay.type === 'tool.sent') return as('sent', [outcome]);
  if (ai.source === 'history') return as('history', said);
  if (ai.call === undefined) return as('original', []);
  // Each process that takes a turn records the instructions, and the results that it has not seen.
  if (role === 'system') return as('history', said);
  return isResult(replay) && ai.answers ? as('relayed', results) : as('original', []);
}

function precedes(a: Holder, b: Holder): boolean {
  return (KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.event.span - b.event.span) < 0;
}

/** What has been read of one customer's part of a session. */
interface Reading {
  first: Map<string, Holder>;
  unread: AsyncGenerator<ScannedBody>;
}

/** Leaves out the matches of one search request that another event stands for. */
export class Repeats {
  readonly #parts = new Map<number, Reading>();

  constructor(readonly texts: EventTexts) {}

  /** The snippet of a match in the event's searched text, unless other events stand for each. */
  async snippetOfNew(event: ScannedBody, passage: Passage): Promise<string | undefined> {
    const { json } = passage;
    const { db, scan, matcher } = this.texts;
    const texts = matcher.textsIn(json);
    if (texts.length === 0) return undefined;
    const holder = holderOf(event, passage, texts);
    if (holder.kind === 'original') return matcher.snippet(json);
    const reading = this.#parts.get(event.part) ?? {
      first: new Map<string, Holder>(),
      unread: bodiesAround(db, scan, event, MAX_BODIES_AROUND),
    };
    this.#parts.set(event.part, reading);
    const isTaken = (key: string) => {
      const other = reading.first.get(key);
      if (!other || !precedes(other, holder)) return false;
      // Within one process, the same ID and result again is another call.
      return holder.kind !== 'relayed' || other.event.operation !== event.operation;
    };
    const needs = [...holder.needs];
    do {
      while (needs.length > 0 && isTaken(needs.at(-1) as string)) needs.pop();
    } while (needs.length > 0 && (await this.#readNext(reading)));
    if (needs.length === 0) return undefined;
    // A request's first match may be one that another event has.
    const own = holder.kind === 'request' ? JSON.stringify(texts[needs.length - 1]) : json;
    return matcher.snippet(own);
  }

  async #readNext({ first, unread }: Reading): Promise<boolean> {
    if (this.texts.bytes >= MAX_BYTES_AROUND) return false;
    const { done, value: event } = await unread.next();
    if (done) return false;
    await yieldToOthers();
    for (const passage of await this.texts.read(event)) {
      const texts = this.texts.matcher.textsIn(passage.json);
      if (texts.length === 0) continue;
      const holder = holderOf(event, passage, texts);
      for (const key of holder.holds) {
        const other = first.get(key);
        if (!other || precedes(holder, other)) first.set(key, holder);
      }
    }
    return true;
  }
}
