import {
  buildTranscript,
  CallReader,
  findGaps,
  findModelCalls,
  foldDeltas,
  type Gap,
  isFailure,
  isHidden,
  notesOf,
  type ReplayStep,
  type ReplayView,
  remembered,
  stepOf,
  type ToolRun,
  type TranscriptEntry,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, REPLY_SCHEMA } from '@rainlib/nexus-sdk/internal';
import { createContext, use } from 'react';
import { type Body, loadedBody, type MissingReason, viewOf } from '../body.js';
import type { Params } from '../route.js';

/** The events that an entry and the work within it stand for. */
interface Extent {
  /** Stays the same when events arrive. */
  key: string;
  first: number;
  last: number;
}

/** A session with all its bodies. Numbers are indexes of `events`. */
export interface Session {
  events: readonly SessionContent[];
  /** How many events come before these, in a session that is too large to be read at once. */
  start: number;
  steps: readonly ReplayStep[];
  /** All but bookkeeping, which only the type filter or a link leads to. */
  shown: readonly number[];
  /** But for those of model calls that were tried again. */
  failures: ReadonlySet<number>;
  /** Each under the first event shown after it. */
  gaps: ReadonlyMap<number, Gap>;
  notes: ReadonlyMap<number, string | undefined>;
  /** The IDs of the model calls whose facts some entry gives. */
  callIds: ReadonlySet<string | undefined>;
  /** Those that are not nested. */
  roots: readonly TranscriptEntry[];
  /** Of every entry, in order. */
  extents: ReadonlyMap<TranscriptEntry, Extent>;
  /** The entry that shows each event. */
  entryAt: ReadonlyMap<number | undefined, TranscriptEntry>;
}

export const bodyOf = remembered((event: SessionContent): Body => {
  const reason = event.contentUnavailable as MissingReason;
  return event.text === undefined ? { state: 'missing', reason } : loadedBody(event, event.text);
});

/** Rebuilds the requests and replies among some events. */
export const callReaderOf = remembered(
  (events: readonly SessionContent[]) =>
    new CallReader(events.filter(({ replay }) => isCallBookkeeping(replay.schema))),
);

function extentsOf(
  entries: readonly TranscriptEntry[],
  events: readonly SessionContent[],
): Map<TranscriptEntry, Extent> {
  const extents = new Map<TranscriptEntry, Extent>();
  /** How many entries each event has begun. A request may begin several. */
  const begun = new Map<number, number>();
  for (const entry of entries) {
    const { index } = entry;
    begun.set(index, (begun.get(index) ?? 0) + 1);
    const key = `${events[index]?.id} ${begun.get(index)}`;
    extents.set(entry, { key, first: index, last: index });
  }
  for (const entry of entries) {
    for (let holder: typeof entry.parent = entry; holder; holder = holder.parent) {
      const extent = extents.get(holder) as Extent;
      for (const index of [entry.index, ...entry.indexes]) {
        extent.first = Math.min(extent.first, index);
        extent.last = Math.max(extent.last, index);
      }
    }
  }
  return extents;
}

/** `restored` has the views that say more than their event's own body. */
export function buildSession(
  events: readonly SessionContent[],
  start = 0,
  restored?: ReadonlyMap<SessionContent, ReplayView>,
): Session {
  const steps = events.map((event) => {
    if (event.replay.schema === REPLY_SCHEMA) return stepOf(event);
    return stepOf(event, restored?.get(event) ?? viewOf(bodyOf(event)));
  });
  const calls = findModelCalls(steps);
  const indexesOf = (test: (step: ReplayStep, index: number) => boolean) =>
    [...steps.keys()].filter((index) => test(steps[index] as ReplayStep, index));
  const shown = indexesOf((step, index) => !isHidden(step, index, calls));
  const retried = new Set([...calls.values()].map((call) => call.isRetried && call.ended));
  const gaps = new Map<number, Gap>();
  for (const [index, gap] of findGaps(steps, start === 0)) {
    let at = index;
    while (at < steps.length - 1 && isHidden(steps[at] as ReplayStep, at, calls)) at += 1;
    gaps.set(at, { from: gaps.get(at)?.from ?? gap.from, to: gap.to });
  }
  const entries = buildTranscript(steps, { fromStart: start === 0 });
  const entryAt = new Map<number | undefined, TranscriptEntry>();
  for (const entry of entries) {
    const { indexes, call } = entry;
    for (const index of indexes) entryAt.set(index, entry);
    for (const index of call ? [call.requested, call.ended] : []) {
      if (!entryAt.has(index)) entryAt.set(index, entry);
    }
  }
  return {
    events,
    start,
    steps,
    shown,
    failures: new Set(indexesOf((step, index) => isFailure(step) && !retried.has(index))),
    gaps,
    notes: notesOf(steps, entries),
    callIds: new Set([...calls.values()].map(({ ai }) => ai.call)),
    roots: entries.filter((entry) => !entry.parent),
    extents: extentsOf(entries, events),
    entryAt,
  };
}

/**
 * The index of the event that the address names, or -1. With none named, Follow is at the end.
 * The reader's place is kept as an event's ID, and so survives late uploads.
 */
export function placeIn({ events, shown }: Session, { event, operation, follow }: Params): number {
  if (!event) return shown.at(follow ? -1 : 0) ?? events.length - 1;
  return events.findIndex(
    ({ replay, operationId }) =>
      replay.eventId === event && operationId === (operation || operationId),
  );
}

/** How an address names an event. Its ID need only be unique within its operation. */
export function addressOf({ events, start }: Session, index: number): Params {
  const own = events[index];
  const event = own?.replay.eventId;
  const isShared = events.some((other) => other !== own && other.replay.eventId === event);
  return { event, operation: isShared || start > 0 ? own?.operationId : undefined };
}

function runAsOf(run: ToolRun, until: number): ToolRun {
  const outcomes = run.outcomes.filter(({ index }) => index <= until);
  const last = run.result ?? run.outcomes.at(-1);
  if (!last || last.index <= until) return { ...run, outcomes };
  const state = outcomes[0]?.kind === 'paused' ? 'paused' : 'unfinished';
  return { state, outcomes, work: run.work };
}

/** An entry as it stood after the event at `until`. The work within it is left as it is. */
export function entryAsOf(
  entry: TranscriptEntry,
  until: number,
  steps: readonly ReplayStep[],
): TranscriptEntry {
  const { index, indexes, copies, runs, failure } = entry;
  const goesOn = (at: number) =>
    at > until && steps[at]?.type.startsWith('message.') && !copies.includes(at);
  const isStreaming = steps[index]?.type === 'message.delta' && indexes.some(goesOn);
  const [soFar] = isStreaming ? foldDeltas(steps.slice(index, until + 1)) : [];
  return {
    ...entry,
    ...(soFar && { view: soFar.view, stream: 'open' }),
    ...(failure && failure.index > until && { failure: undefined, isRetried: false }),
    indexes: indexes.filter((at) => at <= until),
    runs: new Map([...runs].map(([tool, run]) => [tool, runAsOf(run, until)])),
  };
}

/** What each pane knows of the session. It stays the same from one step to the next. */
export interface SessionView {
  session: Session;
  /** More events may come, so what has no end may yet get one. */
  isGrowing: boolean;
  goTo(index: number): void;
  /** Opens the request or the reply that an event holds. */
  openWhole(index: number): void;
}

export const SessionViewContext = createContext<SessionView | undefined>(undefined);

export function useSessionView(): SessionView {
  return use(SessionViewContext) as SessionView;
}
