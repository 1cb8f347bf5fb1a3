import { sql } from 'kysely';
import { countMatches, equals, fewMatches, startsWith, unindexed } from './filters.js';
import { type Window, windowed } from './keyset.js';
import type { Db, Row, Scope } from './tables.js';

export interface SessionFilter {
  q?: string | undefined;
  type?: string | undefined;
}

async function isRarerThanCustomer(db: Db, { environment, customer }: Scope, type: string) {
  if (customer === undefined) return true;
  const [ofType, ofCustomer] = await Promise.all([
    countMatches(db, 'session_types', environment, equals('type', type), 'recency'),
    countMatches(db, 'session_parts', environment, equals('customer', customer), 'recency'),
  ]);
  return ofType < ofCustomer;
}

/** Latest arrival first. */
export async function sessionRows(
  db: Db,
  scope: Scope,
  { q, type }: SessionFilter,
  window: Window,
): Promise<Row<'session_parts'>[]> {
  const { environment, customer } = scope;
  const ids =
    q === undefined
      ? undefined
      : await fewMatches(db, 'session_parts', environment, 'session_id', q);
  if (ids?.length === 0) return [];
  // A part without events is there for a hold or an erasure that came first.
  let query = db.selectFrom('session_parts as p').selectAll('p').where('event_count', '>', 0);
  if (q !== undefined) {
    query = ids
      ? query.where('p.id', 'in', ids)
      : query.where(unindexed(startsWith('session_id', q)));
  }
  const byType = type !== undefined && !ids && (await isRarerThanCustomer(db, scope, type));
  if (customer !== undefined) {
    const own = equals('customer', customer);
    query = query.where(ids || byType ? unindexed(own) : own);
  }

  if (byType) {
    const joined = query
      .innerJoin('session_types as t', 't.part', 'p.id')
      .where('t.type', '=', type)
      .where('t.environment', '=', environment);
    return windowed(joined, ['t.recency', 't.part'], 'desc', window).execute();
  }
  if (!ids) query = query.where('environment', '=', environment);
  if (type !== undefined) {
    query = query.where(
      sql<boolean>`(select count(*) from session_types where part = p.id and type = ${type}) > 0`,
    );
  }
  return windowed(query, ['recency', 'id'], 'desc', window).execute();
}
