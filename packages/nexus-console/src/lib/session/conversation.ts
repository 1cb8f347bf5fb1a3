import { buildTranscript, type TranscriptEntry } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { type Body, viewOf } from '../body.js';
import type { Outline } from './outline.js';

export interface Conversation {
  entries: TranscriptEntry[];
  /** The index of the first event covered. The body just before it has not been read. */
  from: number;
  /** The entry that shows the current event. */
  focus: TranscriptEntry | undefined;
}

/**
 * The conversation as it stood after the event at `current`. It reaches back only to the nearest
 * unread body, and from there on claims only what earlier bodies cannot change.
 */
export function conversationAt(
  { events, steps, calls, hidden, fromStart }: Outline,
  current: number,
  bodyOf: (event: SessionEvent) => Body | undefined,
): Conversation {
  const isUnread = (event: SessionEvent, index: number) => !hidden.has(index) && !bodyOf(event);
  const from = events.slice(0, current).findLastIndex(isUnread) + 1;
  const known = steps.slice(0, current + 1).map((step, index) => {
    return index < from ? step : { ...step, view: viewOf(bodyOf(events[index] as SessionEvent)) };
  });
  const all = buildTranscript(known, { calls, from, fromStart });
  // An earlier call is kept for the outcomes and the work that are linked to it.
  const kept = new Set(
    all.filter(({ index, indexes }) => [index, ...indexes].some((at) => at >= from)),
  );
  for (const { parent } of kept) if (parent) kept.add(parent);
  const entries = all.filter((entry) => kept.has(entry));
  const focus = entries.findLast(({ index, indexes, call }) =>
    [index, ...indexes, call?.ended].includes(current),
  );
  return { entries, from, focus };
}

/** Whether the entries that are drawn fill the pane, and need no earlier body. */
export function isSettled(conversation: Conversation, limit: number): boolean {
  const { entries, from } = conversation;
  const drawn = [...entriesToDraw(conversation, limit)];
  // One entry more than is drawn, because the oldest may be the tail of a streamed message.
  return (
    entries.length > limit && drawn.every((entry) => entry.index >= from && !entry.needsEarlier)
  );
}

/** The last `limit` entries and the current one, with the calls that they are nested under. */
export function entriesToDraw(
  { entries, focus }: Conversation,
  limit: number,
): Set<TranscriptEntry> {
  // A result can answer a call from long before, which is then drawn out of its turn.
  const drawn = new Set([...entries.slice(-limit), ...(focus ? [focus] : [])]);
  for (const { parent } of drawn) if (parent) drawn.add(parent);
  return drawn;
}
