import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { DURATION_CLASSES } from '../duration-class.js';
import { sortableTime } from '../instant.js';
import { beyond, type Window, windowed } from '../keyset.js';
import type { Db, Row, Scope } from '../tables.js';
import {
  type Condition,
  countMatches,
  equals,
  FEW_MATCHES,
  fewMatches,
  hasFailures,
  unindexed,
} from './filters.js';
import { rowsByBlock } from './session-blocks.js';
import { type SessionFilter, sessionTests } from './session-filter.js';

type Part = Row<'session_parts'>;

/** How much further each round of `rowsInPeriod` looks than the one before. */
const ROUND_GROWTH = 8;
/** Sorting reads the index alone, so a round lets it take this many times the rows that it walks. */
const SORTED_PER_WALKED = 64;

/** Every session that passes one filter, in list order, along the index with the fewest. */
async function rarestList(db: Db, { environment, customer }: Scope, filter: SessionFilter) {
  const parts = db.selectFrom('session_parts as p').where('p.environment', '=', environment);
  const ofParts = (condition: Condition) => ({
    count: () => countMatches(db, 'session_parts', environment, condition, 'recency'),
    query: parts.where(condition),
    order: ['p.recency', 'p.id'],
  });
  const ofType = (type: string) => ({
    count: () => countMatches(db, 'session_types', environment, equals('type', type), 'recency'),
    query: db
      .selectFrom('session_parts as p')
      .innerJoin('session_types as t', 't.part', 'p.id')
      .where('t.type', '=', type)
      .where('t.environment', '=', environment) as unknown as typeof parts,
    order: ['t.recency', 't.part'],
  });
  const lists = [
    customer !== undefined && ofParts(equals('customer', customer)),
    filter.failed === true && ofParts(hasFailures(true)),
    filter.type !== undefined && ofType(filter.type),
  ].filter((list) => list !== false);
  const counts = await Promise.all(lists.map((list) => (lists.length > 1 ? list.count() : 0)));
  return lists[counts.indexOf(Math.min(...counts))] ?? ofParts(sql`true`);
}

/** For each duration class, the range of the time index in which the period's sessions lie. */
function periodRanges(environment: number, { since, until }: SessionFilter): Condition[] {
  return DURATION_CLASSES.map((longest, index) => {
    const bounded = until !== undefined && Number.isFinite(longest);
    return sql`p.duration_class = ${sql.lit(index)} and p.environment = ${environment}
      and p.last_instant >= ${sortableTime(since)}
      ${bounded ? sql`and p.last_instant <= ${sortableTime(until, longest)}` : sql``}`;
  });
}

function unionOver(ranges: Condition[], columns: string, test: Condition) {
  const selects = ranges.map(
    (range) => sql`select ${sql.raw(columns)} from session_parts p where ${range} and ${test}`,
  );
  return sql.join(selects, sql` union all `);
}

function rowsAmong(db: Db, ids: number[] | RawBuilder<number>, tests: Condition, window: Window) {
  const query = db.selectFrom('session_parts as p').selectAll('p').where('p.id', 'in', ids);
  return windowed(query.where(tests), ['recency', 'id'], 'desc', window).execute();
}

/** A page of a period's sessions, or undefined if more than `most` would have to be sorted. */
async function sortPeriod(
  db: Db,
  scope: Scope,
  filter: SessionFilter,
  window: Window,
  most: number,
) {
  const ranges = periodRanges(scope.environment, filter);
  const inRanges = unionOver(ranges, 'p.id', sql`true`);
  const excess = await sql`${inRanges} limit 1 offset ${sql.lit(most)}`.execute(db);
  if (excess.rows.length > 0) return undefined;
  const tests = sessionTests(scope.customer, filter);
  const later = window.after
    ? unindexed(beyond(['recency', 'id'], 'desc', window.after))
    : sql`true`;
  const matches = unionOver(ranges, 'p.recency + 0 as recency, p.id', sql`${tests} and ${later}`);
  const ids = sql<number>`(select id from (${matches}) as matches
    order by recency desc, id desc limit ${sql.lit(window.limit)})`;
  return rowsAmong(db, ids, tests, { after: undefined, limit: window.limit });
}

/**
 * A period has no index in list order. Walking the list is quick if its sessions are recent, and
 * sorting them is quick if they are few, so each round tries both ways, with a growing allowance.
 */
async function rowsInPeriod(db: Db, scope: Scope, filter: SessionFilter, window: Window) {
  // A period that has an end is seldom recent.
  const few = filter.until && (await sortPeriod(db, scope, filter, window, FEW_MATCHES));
  if (few) return few;
  const { query, order } = await rarestList(db, scope, filter);
  const tests = sessionTests(scope.customer, filter);
  for (let allowance = FEW_MATCHES; ; allowance *= ROUND_GROWTH) {
    const recency = sql.ref<number>(order[0] as string);
    const floor = await windowed(query, order, 'desc', { ...window, limit: 1 })
      .select(recency.as('recency'))
      .offset(sql.lit(allowance))
      .executeTakeFirst();
    const walk = query
      .selectAll('p')
      .where(tests)
      .where(recency, '>=', floor?.recency ?? 0);
    const rows = await windowed(walk, order, 'desc', window).execute();
    if (!floor || rows.length === window.limit) return rows;
    const sorted = await sortPeriod(db, scope, filter, window, allowance * SORTED_PER_WALKED);
    if (sorted) return sorted;
  }
}

/** The parts that an ID or its start names, or undefined if there is neither or they are many. */
async function namedParts(db: Db, environment: number, { session_id, q }: SessionFilter) {
  if (session_id !== undefined) {
    return sql<number>`(select id from session_parts
      where environment = ${environment} and session_id = ${session_id})`;
  }
  if (q === undefined) return undefined;
  return fewMatches(db, 'session_parts', environment, 'session_id', q);
}

/** The row IDs of at least the parts that pass the filter, in order. It reads only an index. */
export async function candidateParts(
  db: Db,
  { environment, customer }: Scope,
  filter: SessionFilter,
): Promise<number[]> {
  const { session_id, since, until } = filter;
  let ranges = [sql<SqlBool>`p.environment = ${environment}`];
  if (session_id !== undefined) ranges = [sql`${ranges[0]} and p.session_id = ${session_id}`];
  else if (customer) ranges = [sql`${ranges[0]} and p.customer = ${customer}`];
  else if (since ?? until) ranges = periodRanges(environment, filter);
  const { rows } = await sql<{ id: number }>`${unionOver(ranges, 'p.id', sql`true`)}`.execute(db);
  return rows.map((row) => row.id).sort((a, b) => a - b);
}

/** Latest arrival first. */
export async function sessionRows(
  db: Db,
  scope: Scope,
  filter: SessionFilter,
  window: Window,
): Promise<Part[]> {
  const tests = sessionTests(scope.customer, filter);
  const ids = await namedParts(db, scope.environment, filter);
  if (ids) return Array.isArray(ids) && ids.length === 0 ? [] : rowsAmong(db, ids, tests, window);
  const { q, type, failed, since, until } = filter;
  const isNarrowed = failed || (scope.customer ?? type ?? since) !== undefined;
  if (!isNarrowed && (q ?? until) !== undefined) {
    return rowsByBlock(db, scope.environment, filter, tests, window);
  }
  if (since ?? until) return rowsInPeriod(db, scope, filter, window);
  const { query, order } = await rarestList(db, scope, filter);
  return windowed(query.selectAll('p').where(tests), order, 'desc', window).execute();
}
