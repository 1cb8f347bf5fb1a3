import {
  buildTranscript,
  isFailure as isFailedStep,
  type ReplayView,
  stepOf,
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
    return stepOf(event, body?.state === 'loaded' ? body.view : undefined);
  });
  const entries = buildTranscript(steps).map(({ index, indexes, view, stream, runs }) => ({
    index: start + index,
    event: events[start + index] as SessionEvent,
    indexes: indexes.map((step) => start + step),
    view,
    partial: stream === 'open',
    results: new Map(
      [...runs].flatMap(([call, { result }]) =>
        result ? [[call, { ...result, index: start + result.index }] as const] : [],
      ),
    ),
  }));
  return { entries, start };
}

/** A `*.failed` event, or one whose body, once read, turns out to report a failure. */
export function isFailure(event: SessionEvent, body: Body | undefined): boolean {
  return isFailedStep(stepOf(event, body?.state === 'loaded' ? body.view : undefined));
}
