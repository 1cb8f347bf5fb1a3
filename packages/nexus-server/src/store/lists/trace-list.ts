import type { SpanStatus } from '@rainlib/nexus-sdk';
import { type SqlBool, sql } from 'kysely';
import { mergePages, type Window, windowed } from '../keyset.js';
import { storedStatuses } from '../operations.js';
import type { Db, Scope, TraceStatus } from '../tables.js';
import { type Trace, tracesOfSession } from '../traces.js';
import {
  allOf,
  type Condition,
  conditionsOf,
  fewMatches,
  hasFailures,
  ledByRarest,
  startsWith,
  unindexed,
} from './filters.js';

export interface TraceFilter {
  status?: TraceStatus;
  operation_status?: SpanStatus[];
  entry_point?: string;
  operation_type?: string;
  operation_id?: string;
  q?: string;
  trace_id?: string;
  session_id?: string;
  failed?: boolean;
  status_reported?: boolean;
}

const SEARCHED = ['trace_id', 'name', 'operation_id'];
/** A match within this many rows is quicker to walk to than to look up. */
const NEAR_ROWS = 250;

/** The traces that a search finds, or undefined if they are many. */
async function search(db: Db, environment: number, q: string): Promise<number[] | undefined> {
  const found = await Promise.all(
    SEARCHED.map((column) => fewMatches(db, 'traces', environment, column, q)),
  );
  return found.every((ids) => ids !== undefined) ? [...new Set(found.flat())] : undefined;
}

function isFound(q: string): Condition {
  const tests = SEARCHED.map((column) => unindexed(startsWith(column, q)));
  return sql`(${sql.join(tests, sql` or `)})`;
}

/**
 * Moves the window of a search with many matches down to the first, if none is near. Finding that
 * one takes the index alone, where walking to it would read every newer trace.
 */
async function fromFirstMatch(db: Db, environment: number, q: string, window: Window) {
  const before = window.after?.[0] ?? Number.MAX_SAFE_INTEGER;
  const traces = sql`traces where environment = ${environment}`;
  const near = sql`select ${sql.join(SEARCHED.map(sql.ref))} from ${traces} and id < ${before}
    order by id desc limit ${sql.lit(NEAR_ROWS)}`;
  // `+ 0` keeps the planner on the column's index, and off the one in list order.
  const matches = SEARCHED.map(
    (column) => sql`select max(id + 0) as id from ${traces} and ${startsWith(column, q)}
      and id + 0 < ${before}`,
  );
  const { rows } = await sql<{ id: number | null }>`select
    case when not exists (select 1 from (${near}) as near where ${isFound(q)})
    then (select coalesce(max(id), 0) from (${sql.join(matches, sql` union all `)}) as matches)
    end as id`.execute(db);
  const first = rows[0]?.id ?? undefined;
  return first === undefined ? window : { ...window, after: [first + 1] };
}

/** The row IDs to look among, where a filter narrows the list to few enough to sort. */
async function candidates(db: Db, environment: number, { trace_id, q }: TraceFilter) {
  if (trace_id === undefined)
    return { ids: q === undefined ? undefined : await search(db, environment, q) };
  const traces = db.selectFrom('traces').select('id as trace');
  return { ids: traces.where((eb) => eb.and({ environment, trace_id })) };
}

/** A page of a session's traces that pass `tests`. The subquery keeps both planners on its list. */
function pageOfSession(
  db: Db,
  environment: number,
  sessionId: string,
  tests: Condition[],
  window: Window,
) {
  let traces = tracesOfSession(db, environment, sessionId);
  if (tests.length > 0) {
    traces = traces.where(sql<SqlBool>`(select ${allOf(tests)} from traces where id = trace)`);
  }
  const ids = windowed(traces, ['trace'], 'desc', window);
  return db.selectFrom('traces').selectAll().where('id', 'in', ids).execute();
}

/** Newest first. */
export async function traceRows(
  db: Db,
  { environment, customer }: Scope,
  filter: TraceFilter,
  window: Window,
): Promise<Trace[]> {
  const { q, trace_id, session_id, operation_id, entry_point, operation_type, status } = filter;
  const labels = { trace_id, operation_id, customer, entry_point, operation_type };
  const failures = filter.failed ? [hasFailures(true)] : [];
  const conditionSets = storedStatuses(filter.operation_status, filter.status_reported).map(
    (operation_status) => [...conditionsOf({ ...labels, operation_status, status }), ...failures],
  );
  const tests = q === undefined ? [] : [isFound(q)];
  if (filter.failed === false) tests.push(unindexed(hasFailures(false)));

  if (session_id !== undefined) {
    const pages = conditionSets.map((conditions) =>
      pageOfSession(db, environment, session_id, [...tests, ...conditions], window),
    );
    return mergePages(await Promise.all(pages), window);
  }

  const { ids } = await candidates(db, environment, filter);
  if (Array.isArray(ids) && ids.length === 0) return [];
  const query = db
    .selectFrom('traces')
    .selectAll()
    .where((eb) => eb.and(tests));
  const rest = ids || q === undefined ? window : await fromFirstMatch(db, environment, q, window);
  const pages = conditionSets.map(async (conditions) => {
    const filtered = ids
      ? query.where('id', 'in', ids).where((eb) => eb.and(conditions.map(unindexed)))
      : query.where(await ledByRarest(db, 'traces', environment, conditions));
    return windowed(filtered, ['id'], 'desc', rest).execute();
  });
  return mergePages(await Promise.all(pages), window);
}
