import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { millisBetween } from './format.js';

export interface WaterfallRow {
  span: MeteringSpanReply;
  depth: number;
  /** Since the start of the trace. */
  offsetMs: number;
  /** Undefined if no length was recorded: for most events, and for a span without an end. */
  durationMs: number | undefined;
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

/**
 * Puts each span under its parent, in order of start. One whose parent is not listed is a root.
 * An event that ends a model call or a tool is a bar that reaches back by its measured duration.
 * Other bookkeeping is left out, but for the span that a link names.
 */
export function layOutWaterfall(
  spans: readonly MeteringSpanReply[],
  linkedSpanId?: string,
): Waterfall {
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
    if (isClutter && span.spanId !== linkedSpanId) return [];
    const parent = listed.has(span.parentSpanId ?? '') ? span.parentSpanId : ownSpan;
    const startMs = millisBetween(reference, startedAt) - (measuredMs ?? 0);
    const durationMs = !replay && endedAt ? millisBetween(startedAt, endedAt) : measuredMs;
    // Durations are rounded, so a bar could otherwise come after the first event within it.
    const order = startMs - (measuredMs === undefined ? 0 : 1);
    return [{ span, parent, startMs, durationMs, order }];
  });
  const ordered = timed.toSorted((a, b) => a.order - b.order);
  const originMs = timed.reduce((least, { startMs }) => Math.min(least, startMs), Infinity);
  const children = new Map<string | undefined, typeof ordered>();
  for (const item of ordered) {
    const siblings = children.get(item.parent) ?? [];
    children.set(item.parent, siblings);
    siblings.push(item);
  }

  const rows = new Map<MeteringSpanReply, WaterfallRow>();
  let totalMs = 0;
  const place = (
    { span, parent, startMs, durationMs }: (typeof ordered)[number],
    depth: number,
  ) => {
    if (rows.has(span)) return;
    const offsetMs = startMs - originMs;
    const isSubAgent = parent === undefined && span.ai?.parentCall !== undefined;
    rows.set(span, { span, depth: depth + Number(isSubAgent), offsetMs, durationMs });
    totalMs = Math.max(totalMs, offsetMs + (durationMs ?? 0));
    for (const child of children.get(span.spanId) ?? []) place(child, depth + 1);
  };
  // The second list catches spans whose parents form a cycle, which no root leads to.
  for (const item of [...(children.get(undefined) ?? []), ...ordered]) place(item, 0);
  return { rows: [...rows.values()], totalMs, hidden: spans.length - rows.size };
}
