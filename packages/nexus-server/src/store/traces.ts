import type { SpanStatus } from '@rainlib/nexus-sdk';
import { sql } from 'kysely';
import { accumulate } from './accumulate.js';
import { conditionsOf, fewMatches, ledByRarest, startsWith, unindexed } from './filters.js';
import { insertRows } from './insert-rows.js';
import { type Window, windowed } from './keyset.js';
import type { Operation } from './operations.js';
import type { Db, Row, Scope } from './tables.js';

export type Trace = Row<'traces'>;

/** What one batch adds to a trace. A count is negative where a snapshot left that status. */
export type TraceChange = Pick<
  Trace,
  | 'trace_id'
  | 'name'
  | `${'span' | 'running' | 'failed' | 'cancelled'}_count`
  | `${'started' | 'ended'}_${'at' | 'instant'}`
>;

export interface TraceFilter {
  status?: SpanStatus | undefined;
  operation_status?: SpanStatus[] | undefined;
  entry_point?: string | undefined;
  operation_type?: string | undefined;
  operation_id?: string | undefined;
  q?: string | undefined;
}

/** A trace has the first of these statuses that any of its spans has, or else SUCCEEDED. */
const STATUS_COUNTS = [
  ['RUNNING', 'running_count'],
  ['FAILED', 'failed_count'],
  ['CANCELLED', 'cancelled_count'],
] as const;

const SEARCHED = ['trace_id', 'name', 'operation_id'];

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
  name: pick('name', 'started_instant', '<'),
  started_at: pick('started_at', 'started_instant', '<'),
  started_instant: pick('started_instant', 'started_instant', '<'),
  ended_at: pick('ended_at', 'ended_instant', '>'),
  ended_instant: pick('ended_instant', 'ended_instant', '>'),
};

export async function addToTraces(
  tx: Db,
  operation: Operation,
  changes: TraceChange[],
): Promise<void> {
  const rows = changes.map((change) => ({
    environment: operation.environment,
    operation: operation.id,
    operation_id: operation.operation_id,
    operation_status: operation.status,
    operation_type: operation.operation_type,
    entry_point: operation.entry_point,
    customer: operation.customer,
    status: STATUS_COUNTS.find(([, count]) => change[count] > 0)?.[0] ?? ('SUCCEEDED' as const),
    ...change,
  }));
  await insertRows(tx, 'traces', rows)
    .onConflict((conflict) =>
      conflict.columns(['environment', 'trace_id', 'operation']).doUpdateSet(MERGED),
    )
    .execute();
}

/** The traces that a search finds, or undefined if they are many. */
async function search(db: Db, environment: number, q: string): Promise<number[] | undefined> {
  const found = await Promise.all(
    SEARCHED.map((column) => fewMatches(db, 'traces', environment, column, q)),
  );
  return found.every((ids) => ids !== undefined) ? [...new Set(found.flat())] : undefined;
}

/** Newest first. */
export async function traceRows(
  db: Db,
  { environment, customer }: Scope,
  { q, operation_status: statuses, operation_id, entry_point, operation_type, status }: TraceFilter,
  window: Window,
): Promise<Trace[]> {
  const ids = q === undefined ? undefined : await search(db, environment, q);
  if (ids?.length === 0) return [];
  let query = db.selectFrom('traces').selectAll();
  if (ids) query = query.where('id', 'in', ids);
  else if (q !== undefined) {
    query = query.where((eb) => eb.or(SEARCHED.map((name) => unindexed(startsWith(name, q)))));
  }
  // An index is in order within one status, so each status is read by itself and then merged.
  const pages = (statuses ?? [undefined]).map(async (operation_status) => {
    const labels = { operation_id, customer, entry_point, operation_type };
    const conditions = conditionsOf({ ...labels, operation_status, status });
    const filtered = ids
      ? query.where((eb) => eb.and(conditions.map(unindexed)))
      : query.where(await ledByRarest(db, 'traces', environment, conditions));
    return windowed(filtered, ['id'], 'desc', window).execute();
  });
  return (await Promise.all(pages))
    .flat()
    .sort((a, b) => b.id - a.id)
    .slice(0, window.limit);
}
