import {
  buildTranscript,
  type ReplayStep,
  type TranscriptEntry,
  toolsOf,
} from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { type Body, viewOf } from '../body.js';
import type { Outline } from './outline.js';

export interface Conversation {
  entries: TranscriptEntry[];
  /** The index of the first event covered. The body just before it has not been read. */
  from: number;
  /** The entry that shows the current event. */
  focus: TranscriptEntry | undefined;
  /** The current entry is a result without its call, or a sub-agent's work without its parent. */
  lacksCause: boolean;
}

function lacksCause(entry: TranscriptEntry, steps: readonly ReplayStep[]): boolean {
  if (toolsOf(entry.view).some((tool) => tool.phase !== 'called')) return true;
  return entry.parent
    ? lacksCause(entry.parent, steps)
    : Boolean(steps[entry.index]?.ai.parentCall);
}

/**
 * The conversation as it stood after the event at `current`. It reaches back only to the nearest
 * unread body: across one, a result could be joined to the wrong call, since call IDs repeat.
 */
export function conversationAt(
  { events, steps, calls, hidden }: Outline,
  current: number,
  bodyOf: (event: SessionEvent) => Body | undefined,
): Conversation {
  const isUnread = (event: SessionEvent, index: number) => !hidden.has(index) && !bodyOf(event);
  const from = events.slice(0, current).findLastIndex(isUnread) + 1;
  const known = steps.slice(0, current + 1).map((step, index) => {
    return index < from ? step : { ...step, view: viewOf(bodyOf(events[index] as SessionEvent)) };
  });
  const entries = buildTranscript(known, calls).filter((entry) => entry.index >= from);
  const focus = entries.findLast(
    ({ indexes, call }) => indexes.includes(current) || call?.ended === current,
  );
  return { entries, from, focus, lacksCause: focus !== undefined && lacksCause(focus, steps) };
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
