import { parseExactJson, stepOf, threadOf } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { decodeBody } from '../adapters/index.js';
import { findPattern, shownTexts } from '../find-text.js';

/** What Find keeps of an event. */
export interface Searchable {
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
