import { sql } from 'kysely';
import { accumulate } from './accumulate.js';
import { insertRows } from './insert-rows.js';
import type { Operation } from './operations.js';
import type { Db, Row, Scope } from './tables.js';

/** What one batch adds to a session. */
export interface SessionChange {
  totals: Pick<
    Row<'session_parts'>,
    | 'session_id'
    | `${'event' | 'failed'}_count`
    | `${'first' | 'last'}_${'at' | 'instant'}`
    | 'recency'
  >;
  types: Set<string>;
}

/** Where a batch's events go in their session. */
export interface SessionSlot {
  session: number;
  part: number;
  nextArrival: number;
  erased: boolean;
}

const { sum, pick } = accumulate('session_parts');
const MERGED = {
  event_count: sum('event_count'),
  failed_count: sum('failed_count'),
  first_at: pick('first_at', 'first_instant', '<'),
  first_instant: pick('first_instant', 'first_instant', '<'),
  last_at: pick('last_at', 'last_instant', '>'),
  last_instant: pick('last_instant', 'last_instant', '>'),
  recency: sql<number>`excluded.recency`,
};

/** Creates and locks sessions in the order given, and adds `arrivals` to the counter of each. */
export function lockSessions(
  tx: Db,
  rows: Pick<Row<'sessions'>, 'environment' | 'session_id' | 'arrivals'>[],
): Promise<Row<'sessions'>[]> {
  return insertRows(tx, 'sessions', rows)
    .onConflict((conflict) =>
      conflict
        .columns(['session_id', 'environment'])
        .doUpdateSet({ arrivals: accumulate('sessions').sum('arrivals') }),
    )
    .returningAll()
    .execute();
}

async function addTypes(tx: Db, rows: Row<'session_types'>[]): Promise<void> {
  // Types that this batch lacks move up the list with their session too.
  const moved = await tx
    .updateTable('session_types')
    .set({ recency: sql`(select recency from session_parts where id = session_types.part)` })
    .where('part', 'in', [...new Set(rows.map((row) => row.part))])
    .returning(['part', 'type'])
    .execute();
  const known = new Set(moved.map(({ part, type }) => `${part} ${type}`));
  const added = rows.filter(({ part, type }) => !known.has(`${part} ${type}`));
  if (added.length > 0) await insertRows(tx, 'session_types', added).execute();
}

/**
 * Counts events into their sessions, and gives each session's slot by its ID. The locks last until
 * the commit, so arrival numbers become visible in order; they are taken sorted, so none deadlock.
 */
export async function addToSessions(
  tx: Db,
  { environment, customer }: Operation,
  changes: Map<string, SessionChange>,
): Promise<Map<string, SessionSlot>> {
  const slots = new Map<string, SessionSlot>();
  if (changes.size === 0) return slots;
  const changeOf = (id: string) => changes.get(id) as SessionChange;
  const sessions = await lockSessions(
    tx,
    [...changes.keys()]
      .sort()
      .map((id) => ({ environment, session_id: id, arrivals: changeOf(id).totals.event_count })),
  );
  const partRows = sessions.map(({ id, session_id }) => ({
    session: id,
    environment,
    customer,
    ...changeOf(session_id).totals,
  }));
  const parts = await insertRows(tx, 'session_parts', partRows)
    .onConflict((conflict) =>
      conflict.columns(['environment', 'session_id', 'customer']).doUpdateSet(MERGED),
    )
    .returning(['id', 'session', 'erased'])
    .execute();

  const partOf = new Map(parts.map((part) => [part.session, part]));
  const typeRows: Row<'session_types'>[] = [];
  for (const { id, session_id, arrivals, erased } of sessions) {
    const part = partOf.get(id) as (typeof parts)[number];
    const { totals, types } = changeOf(session_id);
    const { event_count, recency } = totals;
    slots.set(session_id, {
      session: id,
      part: part.id,
      nextArrival: arrivals - event_count,
      erased: erased + part.erased > 0,
    });
    for (const type of types) typeRows.push({ part: part.id, type, environment, recency });
  }
  await addTypes(tx, typeRows);
  return slots;
}

/** The row ID of a session that has an event within the scope. */
export async function findSession(
  db: Db,
  scope: Scope,
  sessionId: string,
): Promise<number | undefined> {
  const part = await db
    .selectFrom('session_parts')
    .select('session')
    .where((eb) => eb.and({ ...scope, session_id: sessionId }))
    .where('event_count', '>', 0)
    .executeTakeFirst();
  return part?.session;
}
