import { parseExactJson, stepOf, threadOf } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, MAX_CONTENT_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { decodeBody } from '../adapters/index.js';
import { findPattern, shownTexts } from '../find-text.js';
import type { SessionSource } from './read-session.js';

/** What Find keeps of an event. */
interface Searchable {
  /** Undefined if the event has no body. */
  text: string | undefined;
  /** For a message or a delta: the stream that it ends or goes on with. */
  stream?: string;
  /** For a delta: what it adds to its message. */
  added?: string;
}

export function toSearchable(event: SessionContent): Searchable {
  const { type, schema } = event.replay;
  // Requests repeat the conversation, so each match would be found again in every later one.
  if (isCallBookkeeping(schema)) return { text: '' };
  if (event.text === undefined) return { text: undefined };
  const value = parseExactJson(event.text);
  const text = [...shownTexts(value)].join('\n');
  const { view } = decodeBody(schema, value);
  if (view.kind !== 'message') return { text };
  const stream = threadOf(stepOf(event)) + (view.messageId ?? '');
  if (type !== 'message.delta') return { text, stream };
  return {
    text,
    stream,
    added: view.parts.map((part) => ('text' in part ? part.text : '')).join(''),
  };
}

export interface LastRead {
  id: string;
  position: number;
}

interface SearchablePage {
  events: Searchable[];
  /** Absent if there was nothing more to read. */
  last?: LastRead;
  /** A late event has sorted among those read before, so their positions are wrong. */
  hasShifted?: true;
}

/** Reads on from the last event read. It goes by position, which a session that grows allows. */
export async function readSearchable(
  { reader, sessionId, scope }: SessionSource,
  last: LastRead | undefined,
  signal: AbortSignal,
): Promise<SearchablePage> {
  const offset = last ? last.position + 1 : 0;
  const options = { ...scope, offset, limit: MAX_CONTENT_PAGE_ROWS, signal };
  const { data } = await reader.listSessionContents(sessionId, options);
  if (last) {
    const there = { ...scope, offset: last.position, limit: 1, signal };
    const [event] = (await reader.listSessionEvents(sessionId, there)).data;
    if (event?.id !== last.id) return { events: [], hasShifted: true };
  }
  const id = data.at(-1)?.id;
  const events = data.map(toSearchable);
  return id === undefined
    ? { events }
    : { events, last: { id, position: offset + data.length - 1 } };
}

/** The positions of the events that hold the query. One split over deltas is found at its last. */
export function findMatches(events: readonly Searchable[], query: string): number[] {
  const pattern = findPattern(query);
  if (!pattern) return [];
  const tails = new Map<string | undefined, string>();
  return events.flatMap(({ text = '', stream, added }, position) => {
    const joined = added === undefined ? '' : (tails.get(stream) ?? '') + added;
    // Too short to hold a match by itself, so that none is counted twice.
    tails.set(stream, joined.slice(Math.max(0, joined.length - query.length + 1)));
    return pattern.test(text) || pattern.test(joined) ? [position] : [];
  });
}
