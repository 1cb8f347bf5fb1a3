import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { millisBetween } from './format.js';

export interface WaterfallRow {
  span: MeteringSpanReply;
  depth: number;
  /** Since the start of the trace. */
  offsetMs: number;
  /** Undefined while the span is running. */
  durationMs: number | undefined;
}

export interface Waterfall {
  rows: WaterfallRow[];
  totalMs: number;
}

/** Puts each span under its parent, in order of start. One whose parent is not listed is a root. */
export function layOutWaterfall(spans: readonly MeteringSpanReply[]): Waterfall {
  const ordered = spans.toSorted((a, b) => millisBetween(b.startedAt, a.startedAt));
  const origin = ordered[0]?.startedAt ?? '';
  const listed = new Set(ordered.map((span) => span.spanId));
  const children = new Map<string | undefined, MeteringSpanReply[]>();
  for (const span of ordered) {
    const parent = listed.has(span.parentSpanId ?? '') ? span.parentSpanId : undefined;
    const siblings = children.get(parent) ?? [];
    children.set(parent, siblings);
    siblings.push(span);
  }

  const rows = new Map<MeteringSpanReply, WaterfallRow>();
  let totalMs = 0;
  const place = (span: MeteringSpanReply, depth: number) => {
    if (rows.has(span)) return;
    const offsetMs = millisBetween(origin, span.startedAt);
    const durationMs = span.endedAt ? millisBetween(span.startedAt, span.endedAt) : undefined;
    rows.set(span, { span, depth, offsetMs, durationMs });
    totalMs = Math.max(totalMs, offsetMs + (durationMs ?? 0));
    for (const child of children.get(span.spanId) ?? []) place(child, depth + 1);
  };
  // The second list catches spans whose parents form a cycle, which no root leads to.
  for (const span of [...(children.get(undefined) ?? []), ...ordered]) place(span, 0);
  return { rows: [...rows.values()], totalMs };
}
