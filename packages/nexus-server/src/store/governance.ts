import { type SelectQueryBuilder, sql } from 'kysely';
import { type Window, windowed } from './keyset.js';
import { lockSessions, NO_USAGE } from './sessions.js';
import { HOLDS } from './spans.js';
import type { Db, Row, Scope, Tables } from './tables.js';

type Marks = Partial<Pick<Row<'sessions'>, 'held' | 'erased'>>;

/** A session, or one customer's part of it, locked against ingest. */
export interface Governed {
  session: Row<'sessions'>;
  /** The parts within the scope. */
  parts: Row<'session_parts'>[];
  customer: string | undefined;
}

/** Creates what is missing, because a hold or an erasure may come before the first event. */
export async function lockGoverned(tx: Db, scope: Scope, sessionId: string): Promise<Governed> {
  const { environment, customer } = scope;
  const named = { environment, session_id: sessionId };
  const [session] = (await lockSessions(tx, [{ ...named, arrivals: 0 }])) as [Row<'sessions'>];
  if (customer !== undefined) {
    const totals = { event_count: 0, failed_count: 0, recency: 0, duration_class: 0, ...NO_USAGE };
    const times = { first_at: '', first_instant: '', last_at: '', last_instant: '' };
    await tx
      .insertInto('session_parts')
      .values({ ...named, ...totals, ...times, session: session.id, customer })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const parts = await tx
    .selectFrom('session_parts')
    .selectAll()
    .where((eb) => eb.and({ ...named, customer }))
    .execute();
  return { session, parts, customer };
}

export async function setMarks(tx: Db, governed: Governed, marks: Marks): Promise<void> {
  const [table, row] =
    governed.customer === undefined
      ? (['sessions', governed.session] as const)
      : (['session_parts', governed.parts[0] as Row<'session_parts'>] as const);
  await tx.updateTable(table).set(marks).where('id', '=', row.id).execute();
}

/** Gives the number of bodies removed. */
export async function eraseSpanBodies(
  tx: Db,
  spans: SelectQueryBuilder<Tables, 'spans', object>,
): Promise<number> {
  // The spans first, as in every transaction that touches both, or two could deadlock.
  await tx
    .updateTable('spans')
    .set({ content_state: 'erased' })
    .where('id', 'in', spans.select('id').where('content_state', '=', 'stored'))
    .execute();
  const { numDeletedRows } = await tx
    .deleteFrom('bodies')
    .where('span', 'in', spans.select('id').where('content_state', '=', 'erased'))
    .executeTakeFirstOrThrow();
  return Number(numDeletedRows);
}

export function eraseBodies(tx: Db, { session, customer }: Governed): Promise<number> {
  const events = tx.selectFrom('spans').where((eb) => eb.and({ session: session.id, customer }));
  return eraseSpanBodies(tx, events);
}

/** The parts of the session that are outside the scope and have not been erased. */
export async function otherParts(db: Db, { session, customer }: Governed) {
  if (customer === undefined || session.erased) return [];
  const { environment, session_id } = session;
  return db
    .selectFrom('session_parts')
    .select(['session_id', 'customer as customer_account_id', 'event_count as events'])
    .where((eb) => eb.and({ environment, session_id, erased: 0 }))
    .where('customer', '!=', customer)
    .where('event_count', '>', 0)
    .orderBy('customer')
    .execute();
}

/** Bodies received by `cutoff`, oldest first, held or not. */
export function oldBodies(
  db: Db,
  environment: number,
  cutoff: number,
  window: Window,
): Promise<Pick<Row<'bodies'>, 'received_at' | 'span'>[]> {
  const query = db
    .selectFrom('bodies')
    .select(['received_at', 'span'])
    .where('environment', '=', environment)
    .where('received_at', '<=', cutoff);
  return windowed(query, ['received_at', 'span'], 'asc', window).execute();
}

/** Removes the bodies of those of `spans` that no hold covers, and gives their number. */
export async function expireBodies(tx: Db, spans: number[], cutoff: number): Promise<number> {
  const expired = await tx
    .updateTable('spans')
    .set({ content_state: 'expired' })
    .where('id', 'in', spans)
    // A snapshot may have been replaced meanwhile.
    .where('received_at', '<=', cutoff)
    .where(sql<boolean>`${HOLDS} = 0`)
    .returning('id')
    .execute();
  const ids = expired.map((row) => row.id);
  if (ids.length > 0) await tx.deleteFrom('bodies').where('span', 'in', ids).execute();
  return ids.length;
}

/** Every hold in force. `customer` is null where it covers the whole session. */
export function holdRows(db: Db) {
  const whole = db
    .selectFrom('sessions')
    .select(['environment', 'session_id', sql<string | null>`null`.as('customer')])
    .where('held', '=', 1);
  const parts = db
    .selectFrom('session_parts')
    .select(['environment', 'session_id', 'customer'])
    .where('held', '=', 1);
  return db
    .selectFrom(whole.unionAll(parts).as('holds'))
    .innerJoin('environments', 'environments.id', 'holds.environment')
    .select(['tenant', 'name as environment', 'session_id', 'customer as customer_account_id'])
    .orderBy('tenant')
    .orderBy('name')
    .orderBy('session_id')
    .execute();
}
