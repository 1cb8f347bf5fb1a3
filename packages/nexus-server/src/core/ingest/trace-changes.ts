import type { SpanStatus } from '@rainlib/nexus-sdk';
import { sortableTime } from '../../store/instant.js';
import type { NewSpan } from '../../store/spans.js';
import { extentOf, widenExtent } from '../../store/trace-extent.js';
import { type TraceChange, traceKey } from '../../store/traces.js';
import type { Write } from './plan.js';

const NO_SPANS = {
  span_count: 0,
  running_count: 0,
  failed_count: 0,
  cancelled_count: 0,
  unfinished_count: 0,
};

function countStatus({ totals }: TraceChange, status: SpanStatus, step: 1 | -1): void {
  totals.span_count += step;
  if (status === 'RUNNING') totals.running_count += step;
  if (status === 'FAILED') totals.failed_count += step;
  if (status === 'CANCELLED') totals.cancelled_count += step;
}

/** The usual replacement only gives a span its end, which can be folded in like a new span. */
function narrows(old: NewSpan, next: NewSpan): boolean {
  return (
    old.name !== next.name ||
    old.parent_span_id !== next.parent_span_id ||
    old.started_at !== next.started_at ||
    sortableTime(old.ended_at) > sortableTime(next.ended_at)
  );
}

export function traceChanges(written: { write: Write; row: NewSpan }[]): TraceChange[] {
  const changes = new Map<string, TraceChange>();
  for (const { write, row } of written) {
    const { operation, report, stored } = write;
    const key = traceKey(row.trace_id, operation.id);
    const extent = extentOf(row);
    const change = changes.get(key) ?? {
      operation,
      totals: { trace_id: row.trace_id, session_id: '', ...NO_SPANS, ...extent },
      sessions: new Set(),
      narrowed: false,
    };
    changes.set(key, change);
    widenExtent(change.totals, extent);
    countStatus(change, row.status, 1);
    if (!report.repeatsFailure) change.totals.failed_count += row.failure;
    change.totals.session_id ||= report.replay?.sessionId ?? '';
    if (row.session !== null) change.sessions.add(row.session);
    if (!stored) continue;
    countStatus(change, stored.status, -1);
    change.narrowed ||= narrows(stored, row);
  }
  return [...changes.values()];
}
