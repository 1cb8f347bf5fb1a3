import type { SessionEvent } from '@rainlib/nexus-sdk';
import { REPLY_SCHEMA } from '@rainlib/nexus-sdk/internal';
import { useEffect } from 'react';
import { type Conversation, isSettled } from '../lib/session/conversation.js';
import type { SessionSource } from '../lib/session/read-session.js';
import type { SessionView } from '../lib/session/session-view.js';

/** Enough that the next step finds its body there, without reading what nobody asked to see. */
const READ_AHEAD = 3;

/** Earlier bodies are asked for this many at a time, until the conversation pane is full. */
const READ_BEHIND = 8;

/** A long stream, or a call far before its result, is read in chunks of this many events. */
const CHUNK_EVENTS = 200;

/** Asks for the current event's body, the next few, and those that the conversation needs. */
export function useReadAhead(
  source: SessionSource,
  { outline, start, bodies, current }: SessionView,
  stops: readonly number[],
  conversation: Conversation,
  entryLimit: number,
): void {
  const { events, hidden } = outline;
  const { entries, from } = conversation;
  const isFull = isSettled(conversation, entryLimit);
  useEffect(() => bodies.keepOnly(events), [bodies, events]);
  useEffect(() => {
    const shown = [...events.keys()].filter((index) => !hidden.has(index));
    const ahead = stops.filter((stop) => stop > current).slice(0, READ_AHEAD);
    const behind = isFull ? [] : shown.filter((index) => index < from).slice(-READ_BEHIND);
    // Those that the conversation covers are known, but one that failed is to be tried again.
    const covered = shown.filter((index) => index >= from && index < current);
    // A request may hold messages that no other event has.
    const requests = [...hidden].filter(
      (index) => index >= from && index < current && events[index]?.replay.schema !== REPLY_SCHEMA,
    );
    const indexes = [current, ...ahead, ...behind.reverse(), ...covered, ...requests];
    bodies.want(indexes.map((index) => events[index] as SessionEvent));
  }, [bodies, events, hidden, current, stops, from, isFull]);

  const isFar = entries.length > entryLimit || events[from - 1]?.replay.type === 'message.delta';
  const chunk = !isFull && isFar && from > 0 ? Math.floor((start + from - 1) / CHUNK_EVENTS) : -1;
  useEffect(() => {
    if (chunk < 0) return;
    const { reader, sessionId, scope } = source;
    const reading = new AbortController();
    const page = {
      ...scope,
      offset: chunk * CHUNK_EVENTS,
      limit: CHUNK_EVENTS,
      signal: reading.signal,
    };
    reader.listSessionContents(sessionId, page).then(
      ({ data }) => bodies.add(data.filter((row) => row.replay.schema !== REPLY_SCHEMA)),
      // The single reads go on meanwhile, and report what fails.
      () => {},
    );
    return () => reading.abort();
  }, [source, bodies, chunk]);
}
