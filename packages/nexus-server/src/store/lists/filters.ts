import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Db, Tables } from '../tables.js';

// Each filter has an index that is also in list order, and a query can walk only one. So these
// functions look at a bounded number of entries to find the best one, whatever the planner knows.

/** Up to this many matches are cheap to count, and cheap to sort. */
export const FEW_MATCHES = 500;

/** Sorts after every short string. */
const HIGHEST_TEXT = '\u{10FFFF}'.repeat(64);

export type Condition = RawBuilder<SqlBool>;

/** Leaves out what is falsy, so that a test may be written as `isGiven && test`. */
export function allOf(tests: (Condition | false)[]): Condition {
  return sql`${sql.join(tests.filter(Boolean), sql` and `)}`;
}

export function equals(column: string, value: string): Condition {
  return sql`${sql.ref(column)} = ${value}`;
}

export function startsWith(column: string, prefix: string): Condition {
  return sql`${sql.ref(column)} between ${prefix} and ${prefix + HIGHEST_TEXT}`;
}

/** Spelled as the partial indexes of sessions and traces spell it. */
export function hasFailures(failed: boolean): Condition {
  return failed ? sql`failed_count > 0` : sql`failed_count = 0`;
}

/** The same test, in a form for which neither database uses an index. */
export function unindexed(condition: Condition): Condition {
  return sql`(not (${condition})) is not true`;
}

/** Counts no further than `FEW_MATCHES`. Sorting keeps the planner on the filter's own index. */
export async function countMatches(
  db: Db,
  table: keyof Tables,
  environment: number,
  condition: Condition,
  order = 'id',
): Promise<number> {
  const { rows } = await sql<{ matches: number }>`select count(*) as matches from (
    select 1 from ${sql.table(table)} where environment = ${environment} and ${condition}
    order by ${sql.ref(order)} desc limit ${sql.lit(FEW_MATCHES)}) as found`.execute(db);
  return rows[0]?.matches ?? 0;
}

/** The equality tests that have a value. */
export function conditionsOf(filters: Record<string, string | undefined>): Condition[] {
  return Object.entries(filters).flatMap(([column, value]) =>
    value === undefined ? [] : [equals(column, value)],
  );
}

/** All of the conditions, led by the one with the fewest matches, or else by the earliest. */
export async function ledByRarest(
  db: Db,
  table: 'operations' | 'traces',
  environment: number,
  conditions: Condition[],
): Promise<Condition> {
  const counts = await Promise.all(
    conditions.map((each) =>
      conditions.length > 1 ? countMatches(db, table, environment, each) : 0,
    ),
  );
  const rarest = counts.indexOf(Math.min(...counts));
  const tests = conditions.map((each, index) => (index === rarest ? each : unindexed(each)));
  return allOf([sql`environment = ${environment}`, ...tests]);
}

/**
 * The rows whose `column` starts with `prefix`, or undefined if they are many. No index gives both
 * a prefix and list order, so few matches are sorted, and many are picked up along the list.
 */
export async function fewMatches(
  db: Db,
  table: 'traces' | 'session_parts',
  environment: number,
  column: string,
  prefix: string,
): Promise<number[] | undefined> {
  const condition = startsWith(column, prefix);
  const count = await countMatches(db, table, environment, condition, column);
  if (count === FEW_MATCHES) return undefined;
  if (count === 0) return [];
  const query = db.selectFrom(table).select('id').where('environment', '=', environment);
  return (await query.where(condition).orderBy(sql.ref(column)).execute()).map((row) => row.id);
}
