import {
  foldDeltas,
  joinToolCalls,
  type ReplayView,
  type ToolAt,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import type { Body } from './body.js';

/** A message with its deltas, a tool call with its result, or any other single event. */
export interface Entry {
  /** The position in the session of the event that began it. */
  index: number;
  event: SessionEvent;
  /** The positions of all the events that it shows. */
  indexes: number[];
  /** Undefined if the event has no body to show. */
  view: ReplayView | undefined;
  /** A streamed message that has not been completed so far. */
  partial: boolean;
  /** The results of its tool calls, with their positions in the session. */
  results: Map<ToolView, ToolAt>;
}

export interface Conversation {
  entries: Entry[];
  /** The position of the first event covered. The body just before it has not been read. */
  start: number;
}

function toolsOf(view: ReplayView | undefined): ToolView[] {
  if (view?.kind === 'message') return view.parts.filter((part) => part.kind === 'tool');
  return view?.kind === 'tool' ? [view] : [];
}

/**
 * The conversation as it stood after the event at `current`. It reaches back only to the nearest
 * unread body: across one, a result could be joined to the wrong call, since call IDs repeat.
 */
export function conversationAt(
  events: readonly SessionEvent[],
  current: number,
  bodyOf: (event: SessionEvent) => Body | undefined,
): Conversation {
  const start = events.slice(0, current).findLastIndex((event) => !bodyOf(event)) + 1;
  const steps = events.slice(start, current + 1).map((event) => {
    const body = bodyOf(event);
    return { type: event.replay.type, view: body?.state === 'loaded' ? body.view : undefined };
  });
  const partners = joinToolCalls(steps);
  const isJoinedResult = (part: { kind: string }) =>
    partners.get(part as ToolView)?.view.phase === 'called';

  const entries: Entry[] = [];
  for (const folded of foldDeltas(steps)) {
    let { view } = folded;
    if (view && isJoinedResult(view)) continue;
    if (view?.kind === 'message' && view.parts.some(isJoinedResult)) {
      view = { ...view, parts: view.parts.filter((part) => !isJoinedResult(part)) };
      if (view.parts.length === 0) continue;
    }
    const indexes = folded.indexes.map((step) => start + step);
    const results = new Map<ToolView, ToolAt>();
    for (const call of toolsOf(view)) {
      const result = partners.get(call);
      if (!result) continue;
      results.set(call, { view: result.view, index: start + result.index });
      indexes.push(start + result.index);
    }
    const index = indexes[0] as number;
    const event = events[index] as SessionEvent;
    entries.push({ index, event, indexes, view, partial: folded.partial, results });
  }
  return { entries, start };
}

/** A `*.failed` event, or one whose body, once read, turns out to report a failure. */
export function isFailure(event: SessionEvent, body: Body | undefined): boolean {
  if (event.replay.type.endsWith('.failed')) return true;
  if (body?.state !== 'loaded') return false;
  if (body.view.kind === 'message' && body.view.error !== undefined) return true;
  return toolsOf(body.view).some((tool) => tool.phase === 'failed');
}
