import type { SpanStatus } from '@rainlib/nexus-sdk';
import type { Instant } from '@rainlib/nexus-sdk/internal';
import type { SessionChange } from '../../store/sessions.js';
import type { TraceChange } from '../../store/traces.js';
import type { Write } from './plan.js';

/** Lifts the earliest instant, in year 1, above zero; the latest then has twelve digits. */
const SECONDS_OFFSET = 100_000_000_000;

/** Text that sorts as the instant does, to the nanosecond. */
export function sortable({ seconds, nanos }: Instant): string {
  return String(seconds + SECONDS_OFFSET).padStart(12, '0') + String(nanos).padStart(9, '0');
}

let lastRecency = 0;

/** The time in microseconds, never the same twice, so that it orders arrivals within a batch. */
function nextRecency(): number {
  lastRecency = Math.max(lastRecency + 1, Date.now() * 1000);
  return lastRecency;
}

export function sessionChanges(writes: Write[]): Map<string, SessionChange> {
  const changes = new Map<string, SessionChange>();
  for (const { report } of writes) {
    if (!report.replay) continue;
    const { sessionId, type } = report.replay;
    const at = report.span.started_at;
    const instant = sortable(report.startedAt);
    const change = changes.get(sessionId) ?? {
      totals: {
        session_id: sessionId,
        event_count: 0,
        failed_count: 0,
        first_at: at,
        first_instant: instant,
        last_at: at,
        last_instant: instant,
        recency: 0,
      },
      types: new Set(),
    };
    changes.set(sessionId, change);
    const { totals } = change;
    totals.event_count++;
    if (type.endsWith('.failed')) totals.failed_count++;
    if (instant < totals.first_instant) [totals.first_at, totals.first_instant] = [at, instant];
    if (instant > totals.last_instant) [totals.last_at, totals.last_instant] = [at, instant];
    totals.recency = nextRecency();
    change.types.add(type);
  }
  return changes;
}

function countStatus(change: TraceChange, status: SpanStatus, step: 1 | -1): void {
  change.span_count += step;
  if (status === 'RUNNING') change.running_count += step;
  if (status === 'FAILED') change.failed_count += step;
  if (status === 'CANCELLED') change.cancelled_count += step;
}

export function traceChanges(writes: Write[]): TraceChange[] {
  const changes = new Map<string, TraceChange>();
  for (const { report, stored } of writes) {
    const { trace_id, name, status, started_at, ended_at = '' } = report.span;
    const started_instant = sortable(report.startedAt);
    const ended_instant = report.endedAt ? sortable(report.endedAt) : '';
    const change = changes.get(trace_id) ?? {
      trace_id,
      name,
      span_count: 0,
      running_count: 0,
      failed_count: 0,
      cancelled_count: 0,
      started_at,
      started_instant,
      ended_at,
      ended_instant,
    };
    changes.set(trace_id, change);
    if (stored) countStatus(change, stored.status, -1);
    countStatus(change, status, 1);
    if (started_instant < change.started_instant) {
      Object.assign(change, { name, started_at, started_instant });
    }
    if (ended_instant > change.ended_instant) Object.assign(change, { ended_at, ended_instant });
  }
  return [...changes.values()];
}
