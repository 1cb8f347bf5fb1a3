import {
  buildTranscript,
  describeDoubt,
  listAt,
  notesOf,
  type ReplayView,
  stepOf,
} from '@rainlib/nexus-replay-view';
import type { MeteringSpanReply, SessionEvent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { millisBetween } from './format.js';

/** Its end may be in another trace of the session, as when another process resumes a tool. */
const UNFINISHED = 'unfinished in this trace';

export interface WaterfallRow {
  span: MeteringSpanReply;
  depth: number;
  /** Since the start of the trace. */
  offsetMs: number;
  /** Undefined if no length was recorded: for most events, and for a span without an end. */
  durationMs: number | undefined;
  /** What a reader must know beside its name, such as that it has no end. */
  note: string | undefined;
}

export interface WaterfallOptions {
  /** The span that a link names. */
  linkedSpanId?: string | undefined;
  /** The trace has more spans than these. */
  hasMore?: boolean;
  /** The bodies that have been read. Events with links need none. */
  viewOf?(span: MeteringSpanReply): ReplayView | undefined;
}

export interface Waterfall {
  rows: WaterfallRow[];
  totalMs: number;
  /** How many bookkeeping events have no row. */
  hidden: number;
}

/**
 * An event that was made from an OpenTelemetry span already has that span as its bar. A model
 * call is named for its span, and a tool's result occurs at the instant that its span ends.
 */
function spanFinder(
  spans: readonly MeteringSpanReply[],
): (event: MeteringSpanReply) => string | undefined {
  const snapshots = spans.filter((span) => !span.replay);
  const ids = new Set(snapshots.map((span) => span.spanId));
  const tools = snapshots.filter((span) => span.kind === 'TOOL');
  const toolsByEnd = new Map(tools.map((span) => [span.endedAt, span.spanId]));
  return ({ ai, startedAt }) => {
    if (ai?.call !== undefined) return ids.has(ai.call) ? ai.call : undefined;
    return ai?.durationMs === undefined ? undefined : toolsByEnd.get(startedAt);
  };
}

/** For each event, the tool call that it answers or works for, and its note. */
function readEvents(
  spans: readonly MeteringSpanReply[],
  { viewOf, hasMore }: WaterfallOptions,
): Map<MeteringSpanReply, { call: string | undefined; note: string | undefined }> {
  const events = (spans.filter((span) => span.replay) as SessionEvent[]).sort(
    (a, b) => millisBetween(b.startedAt, a.startedAt) || a.replay.sequence - b.replay.sequence,
  );
  // With other bodies, the rows would change with the one that the reader selects.
  const isTool = (event: SessionEvent) => event.replay.type.startsWith('tool.');
  const steps = events.map((event) => stepOf(event, isTool(event) ? viewOf?.(event) : undefined));
  const entries = buildTranscript(steps);
  const notes = notesOf(steps, entries);
  // By index, and for the bookkeeping that has no entry by its model call.
  const calls = new Map<number | string | undefined, number | undefined>();
  for (const entry of entries) {
    const { index, indexes, parent, runs, call } = entry;
    const { ai } = events[index] as SessionEvent;
    for (const at of indexes) calls.set(at, at !== index && runs.size > 0 ? index : parent?.index);
    if (entry.failure) calls.set(entry.failure.index, parent?.index);
    if (ai?.call) calls.set(ai.call, parent?.index);
    if (entry.lacksParent === 'untold') notes.set(index, describeDoubt(entry).at(-1));
    if (hasMore) continue;
    if (call && call.ended === undefined) notes.set(call.requested ?? index, UNFINISHED);
    if ([...runs.values()].some(({ state }) => state === 'unfinished'))
      notes.set(index, UNFINISHED);
  }
  return new Map(
    events.map((event, index) => {
      const call = events[calls.get(calls.has(index) ? index : event.ai?.call) ?? -1];
      return [event, { call: call?.spanId, note: notes.get(index) }];
    }),
  );
}

/**
 * Puts each span under its parent, in order of start. One whose parent is not listed is a root.
 * A tool call is the parent of its outcomes, and of the events of the agents that it started.
 * An event that ends a model call or a tool is a bar that reaches back by its measured duration.
 * Other bookkeeping is left out, but for the span that a link names.
 */
export function layOutWaterfall(
  spans: readonly MeteringSpanReply[],
  options: WaterfallOptions = {},
): Waterfall {
  const events = readEvents(spans, options);
  const listed = new Set(spans.map((span) => span.spanId));
  const reference = spans[0]?.startedAt ?? '';
  const callsWithBars = new Set(
    spans.flatMap(({ ai }) => (ai?.durationMs === undefined ? [] : (ai.call ?? []))),
  );
  const spanOfEvent = spanFinder(spans);
  const timed = spans.flatMap((span) => {
    const { replay, ai, startedAt, endedAt } = span;
    const ownSpan = replay && spanOfEvent(span);
    const measuredMs = replay && !ownSpan ? ai?.durationMs : undefined;
    const isCovered = ownSpan !== undefined || callsWithBars.has(ai?.call ?? '');
    const isClutter =
      replay && isCallBookkeeping(replay.schema) && isCovered && measuredMs === undefined;
    if (isClutter && span.spanId !== options.linkedSpanId) return [];
    const parent = listed.has(span.parentSpanId ?? '')
      ? span.parentSpanId
      : (ownSpan ?? events.get(span)?.call);
    const startMs = millisBetween(reference, startedAt) - (measuredMs ?? 0);
    const durationMs = !replay && endedAt ? millisBetween(startedAt, endedAt) : measuredMs;
    // Durations are rounded, so a bar could otherwise come after the first event within it.
    const order = startMs - (measuredMs === undefined ? 0 : 1);
    return [{ span, parent, startMs, durationMs, order }];
  });
  const ordered = timed.toSorted((a, b) => a.order - b.order);
  const originMs = timed.reduce((least, { startMs }) => Math.min(least, startMs), Infinity);
  const children = new Map<string | undefined, typeof ordered>();
  for (const item of ordered) listAt(children, item.parent).push(item);

  const rows = new Map<MeteringSpanReply, WaterfallRow>();
  let totalMs = 0;
  const place = ({ span, startMs, durationMs }: (typeof ordered)[number], depth: number) => {
    if (rows.has(span)) return;
    const offsetMs = startMs - originMs;
    rows.set(span, { span, depth, offsetMs, durationMs, note: events.get(span)?.note });
    totalMs = Math.max(totalMs, offsetMs + (durationMs ?? 0));
    for (const child of children.get(span.spanId) ?? []) place(child, depth + 1);
  };
  // The second list catches spans whose parents form a cycle, which no root leads to.
  for (const item of [...(children.get(undefined) ?? []), ...ordered]) place(item, 0);
  return { rows: [...rows.values()], totalMs, hidden: spans.length - rows.size };
}
