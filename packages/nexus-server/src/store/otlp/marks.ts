import { type Insertable, sql } from 'kysely';
import { insertMissing, overwrite, upsertRows } from '../insert-rows.js';
import type { Db, Row, Tables } from '../tables.js';

export type Link = Row<'otlp_links'>;

/** The holds and erasures on these sessions. `customer` is null where one covers the whole session. */
export async function marksOn(db: Db, environment: number, sessionIds: string[]) {
  if (sessionIds.length === 0) return [];
  const marked = (table: 'sessions' | 'session_parts', customer: string) =>
    db
      .selectFrom(table)
      .select(['session_id', 'held', 'erased', sql.raw<string | null>(customer).as('customer')])
      .where('environment', '=', environment)
      .where('session_id', 'in', sessionIds)
      .where(sql<boolean>`held + erased > 0`);
  return marked('session_parts', 'customer').unionAll(marked('sessions', 'null')).execute();
}

export async function addLink(tx: Db, link: Insertable<Tables['otlp_links']>): Promise<void> {
  await insertMissing(tx, 'otlp_links', [link]);
}

/** The links that have these values. One that is undefined may be any. */
export function linksWith(db: Db, values: Partial<Link>): Promise<Link[]> {
  const links = db.selectFrom('otlp_links').selectAll().orderBy('trace_id');
  return links.where((eb) => eb.and(values)).execute();
}

export async function setHolding(tx: Db, links: Link[], holding: 0 | 1): Promise<void> {
  const ids = links.map((link) => link.id);
  await tx.updateTable('otlp_links').set({ holding }).where('id', 'in', ids).execute();
}

export async function noteCustomerErased(tx: Db, row: Row<'otlp_erasures'>): Promise<void> {
  const changes = overwrite('at');
  await upsertRows(tx, 'otlp_erasures', [row], ['environment', 'customer'], changes).execute();
}

/** When each of these customers was last erased, for those who were. */
export async function erasureTimes(db: Db, environment: number, customers: string[]) {
  if (customers.length === 0) return new Map<string, number>();
  const query = db.selectFrom('otlp_erasures').select(['customer', 'at']);
  const rows = await query
    .where('environment', '=', environment)
    .where('customer', 'in', customers)
    .execute();
  return new Map(rows.map(({ customer, at }) => [customer, at]));
}
