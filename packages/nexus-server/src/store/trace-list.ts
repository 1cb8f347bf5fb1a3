import type { SpanStatus } from '@rainlib/nexus-sdk';
import {
  conditionsOf,
  fewMatches,
  hasFailures,
  ledByRarest,
  startsWith,
  unindexed,
} from './filters.js';
import { mergePages, type Window, windowed } from './keyset.js';
import { storedStatuses } from './operations.js';
import type { Db, Scope } from './tables.js';
import { type Trace, tracesOfSession } from './traces.js';

export interface TraceFilter {
  status?: SpanStatus | undefined;
  operation_status?: SpanStatus[] | undefined;
  entry_point?: string | undefined;
  operation_type?: string | undefined;
  operation_id?: string | undefined;
  q?: string | undefined;
  trace_id?: string | undefined;
  session_id?: string | undefined;
  failed?: boolean | undefined;
  status_reported?: boolean | undefined;
}

const SEARCHED = ['trace_id', 'name', 'operation_id'];

/** The traces that a search finds, or undefined if they are many. */
async function search(db: Db, environment: number, q: string): Promise<number[] | undefined> {
  const found = await Promise.all(
    SEARCHED.map((column) => fewMatches(db, 'traces', environment, column, q)),
  );
  return found.every((ids) => ids !== undefined) ? [...new Set(found.flat())] : undefined;
}

/** The row IDs to look among, where a filter narrows the list to few enough to sort. */
async function candidates(db: Db, environment: number, { session_id, trace_id, q }: TraceFilter) {
  if (session_id !== undefined) return { ids: tracesOfSession(db, environment, session_id) };
  if (trace_id === undefined)
    return { ids: q === undefined ? undefined : await search(db, environment, q) };
  const traces = db.selectFrom('traces').select('id as trace');
  return { ids: traces.where((eb) => eb.and({ environment, trace_id })) };
}

/** Newest first. */
export async function traceRows(
  db: Db,
  { environment, customer }: Scope,
  filter: TraceFilter,
  window: Window,
): Promise<Trace[]> {
  const { q, trace_id, operation_id, entry_point, operation_type, status, failed } = filter;
  const { ids } = await candidates(db, environment, filter);
  if (Array.isArray(ids) && ids.length === 0) return [];
  let query = db.selectFrom('traces').selectAll();
  if (ids) query = query.where('id', 'in', ids);
  if (q !== undefined) {
    query = query.where((eb) => eb.or(SEARCHED.map((name) => unindexed(startsWith(name, q)))));
  }
  if (failed === false) query = query.where(unindexed(hasFailures(false)));
  const statuses = storedStatuses(filter.operation_status, filter.status_reported);
  const pages = statuses.map(async (operation_status) => {
    const labels = { trace_id, operation_id, customer, entry_point, operation_type };
    const conditions = conditionsOf({ ...labels, operation_status, status });
    if (failed) conditions.push(hasFailures(true));
    const filtered = ids
      ? query.where((eb) => eb.and(conditions.map(unindexed)))
      : query.where(await ledByRarest(db, 'traces', environment, conditions));
    return windowed(filtered, ['id'], 'desc', window).execute();
  });
  return mergePages(await Promise.all(pages), window);
}
