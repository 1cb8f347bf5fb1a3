import { sql } from 'kysely';
import { type Window, windowed } from './keyset.js';
import { FEW_MATCHES, inPrefixRange, startsWith } from './prefix.js';
import type { Db, Row, Scope } from './tables.js';

export interface SessionFilter {
  q?: string | undefined;
  type?: string | undefined;
}

/** The parts that a search finds, or undefined if they are many. */
async function fewMatches(db: Db, environment: number, q: string): Promise<number[] | undefined> {
  const rows = await db
    .selectFrom('session_parts')
    .select('id')
    .where('environment', '=', environment)
    .where(inPrefixRange('session_id', q))
    .orderBy('session_id')
    .limit(sql.lit(FEW_MATCHES + 1))
    .execute();
  return rows.length > FEW_MATCHES ? undefined : rows.map((row) => row.id);
}

/** Latest arrival first. */
export async function sessionRows(
  db: Db,
  { environment, customer }: Scope,
  { q, type }: SessionFilter,
  window: Window,
): Promise<Row<'session_parts'>[]> {
  const ids = q === undefined ? undefined : await fewMatches(db, environment, q);
  if (ids?.length === 0) return [];
  // A part without events is there for a hold or an erasure that came first.
  let query = db.selectFrom('session_parts as p').selectAll('p').where('event_count', '>', 0);
  if (ids) query = query.where('p.id', 'in', ids);
  else if (q !== undefined) query = query.where(startsWith('session_id', q));
  if (customer !== undefined) query = query.where('customer', '=', customer);

  if (type !== undefined && !ids && customer === undefined) {
    const byType = query
      .innerJoin('session_types as t', 't.part', 'p.id')
      .where('t.type', '=', type)
      .where('t.environment', '=', environment);
    return windowed(byType, ['t.recency', 't.part'], 'desc', window).execute();
  }
  if (!ids) query = query.where('environment', '=', environment);
  if (type !== undefined) {
    query = query.where(
      sql<boolean>`exists (select 1 from session_types where part = p.id and type = ${type})`,
    );
  }
  return windowed(query, ['recency', 'id'], 'desc', window).execute();
}
