import type { SpanStatus } from '@rainlib/nexus-sdk';
import { sql } from 'kysely';
import { accumulate, insertRows } from './insert-rows.js';
import type { Operation } from './operations.js';
import type { Db, Row } from './tables.js';
import { rebuildTraceExtent, type TraceExtent } from './trace-extent.js';

export type Trace = Row<'traces'>;

/** What one commit adds to a trace. */
export interface TraceChange {
  operation: Operation;
  /** A count is negative where a snapshot left that status. */
  totals: TraceExtent &
    Pick<Trace, 'trace_id' | 'session_id' | `${'span' | 'running' | 'failed' | 'cancelled'}_count`>;
  /** The row IDs of the sessions that it brings events of. */
  sessions: Set<number>;
  /** Whether a snapshot took back a name or a time that the trace may have had from it. */
  narrowed: boolean;
}

/** A trace has the first of these statuses whose count is above 0, or else SUCCEEDED. */
const STATUS_COUNTS = [
  ['RUNNING', 'running_count'],
  ['FAILED', 'failed_count'],
  ['CANCELLED', 'cancelled_count'],
] as const;

const { sum, pick } = accumulate('traces');
const statusCases = STATUS_COUNTS.map(
  ([status, count]) => sql`when ${sum(count)} > 0 then ${sql.lit(status)}`,
);
const MERGED = {
  status: sql<SpanStatus>`case ${sql.join(statusCases, sql` `)} else 'SUCCEEDED' end`,
  span_count: sum('span_count'),
  running_count: sum('running_count'),
  failed_count: sum('failed_count'),
  cancelled_count: sum('cancelled_count'),
  session_id: sql<string>`coalesce(nullif(traces.session_id, ''), excluded.session_id)`,
  name: pick('name', 'name_rank', '<'),
  name_rank: pick('name_rank', 'name_rank', '<'),
  started_at: pick('started_at', 'started_instant', '<'),
  started_instant: pick('started_instant', 'started_instant', '<'),
  ended_at: pick('ended_at', 'ended_instant', '>'),
  ended_instant: pick('ended_instant', 'ended_instant', '>'),
};

/** The spans must be written, and their operations locked. */
export async function addToTraces(tx: Db, changes: TraceChange[]): Promise<void> {
  if (changes.length === 0) return;
  const rows = changes.map(({ operation, totals }) => ({
    environment: operation.environment,
    operation: operation.id,
    operation_id: operation.operation_id,
    operation_status: operation.status,
    operation_type: operation.operation_type,
    entry_point: operation.entry_point,
    customer: operation.customer,
    status: STATUS_COUNTS.find(([, count]) => totals[count] > 0)?.[0] ?? ('SUCCEEDED' as const),
    ...totals,
  }));
  const traces = await insertRows(tx, 'traces', rows)
    .onConflict((conflict) =>
      conflict.columns(['environment', 'trace_id', 'operation']).doUpdateSet(MERGED),
    )
    .returning(['id', 'environment', 'trace_id', 'operation'])
    .execute();

  const changeOf = new Map(changes.map((each) => [each.totals.trace_id + each.operation.id, each]));
  const links: Row<'session_traces'>[] = [];
  for (const trace of traces) {
    const { sessions, narrowed } = changeOf.get(trace.trace_id + trace.operation) as TraceChange;
    for (const session of sessions) links.push({ session, trace: trace.id });
    if (narrowed) await rebuildTraceExtent(tx, trace);
  }
  if (links.length === 0) return;
  await insertRows(tx, 'session_traces', links)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A subquery for the row IDs of the traces that have an event of a session. */
export function tracesOfSession(db: Db, environment: number, sessionId: string) {
  const session = db
    .selectFrom('sessions')
    .select('id')
    .where((eb) => eb.and({ environment, session_id: sessionId }));
  return db.selectFrom('session_traces').select('trace').where('session', '=', session);
}
