import { type Insertable, sql } from 'kysely';
import { upsertRows } from '../insert-rows.js';
import type { Db, Row, Tables } from '../tables.js';

/** Enough to order the traces of a step, however many one session has waiting. */
const MAX_OTHER_TRACES = 1000;

/** The `due_at` of a trace that has failed too often to be tried again. */
export const SET_ASIDE = Number.MAX_SAFE_INTEGER;

export type WaitingTrace = Row<'otlp_traces'>;

/** Adds traces or extends their wait, and locks them. A trace that never falls quiet is due at `maxWaitMs`. */
export function extendTraces(
  tx: Db,
  rows: Insertable<Tables['otlp_traces']>[],
  maxWaitMs: number,
): Promise<WaitingTrace[]> {
  const least = (a: string, b: string) => `case when ${a} < ${b} then ${a} else ${b} end`;
  return upsertRows(tx, 'otlp_traces', rows, ['environment', 'trace_id', 'key_customer'], {
    session_id: sql`coalesce(otlp_traces.session_id, excluded.session_id)`,
    started: sql.raw(least('otlp_traces.started', 'excluded.started')),
    last_at: sql`excluded.last_at`,
    due_at: sql.raw(least('excluded.due_at', `otlp_traces.first_at + ${maxWaitMs}`)),
  })
    .returningAll()
    .execute();
}

export async function environmentsDue(db: Db, now: number): Promise<number[]> {
  const query = db.selectFrom('otlp_traces').select('environment').distinct();
  const rows = await query.where('due_at', '<=', now).execute();
  return rows.map((row) => row.environment);
}

/** The row IDs of the due traces that started first. */
export async function tracesDue(db: Db, environment: number, now: number, limit: number) {
  const rows = await db
    .selectFrom('otlp_traces')
    .select('id')
    .where('environment', '=', environment)
    .where('due_at', '<=', now)
    .orderBy('started')
    .limit(sql.lit(limit))
    .execute();
  return rows.map((row) => row.id);
}

/** Locks those of the traces that are still due. Another server may have settled or extended some. */
export async function claimTraces(tx: Db, ids: number[], now: number): Promise<WaitingTrace[]> {
  const rows = await tx
    .updateTable('otlp_traces')
    .set((eb) => ({ due_at: eb.ref('due_at') }))
    .where('id', 'in', ids)
    .where('due_at', '<=', now)
    .returningAll()
    .execute();
  return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export function countFailure(tx: Db, id: number): Promise<WaitingTrace | undefined> {
  const trace = tx.updateTable('otlp_traces').where('id', '=', id);
  return trace
    .set((eb) => ({ failures: eb('failures', '+', 1) }))
    .returningAll()
    .executeTakeFirst();
}

export async function postponeTrace(db: Db, id: number, due_at: number): Promise<void> {
  await db.updateTable('otlp_traces').set({ due_at }).where('id', '=', id).execute();
}

/** The earliest of the other waiting traces of these traces' sessions, but for those that have failed. */
export async function otherTracesOf(db: Db, traces: WaitingTrace[]) {
  const ids = traces.map(({ id }) => id);
  const sessionIds = traces.flatMap(({ session_id }) => session_id ?? []);
  if (sessionIds.length === 0) return [];
  return db
    .selectFrom('otlp_traces')
    .select(['session_id', 'started', 'due_at'])
    .where('environment', '=', (traces[0] as WaitingTrace).environment)
    .where('session_id', 'in', sessionIds)
    .where('id', 'not in', ids)
    .where('failures', '=', 0)
    .orderBy('started')
    .limit(sql.lit(MAX_OTHER_TRACES))
    .execute();
}

/** Removes those of the traces that have no parts left. */
export async function removeSettledTraces(tx: Db, ids: number[]): Promise<void> {
  await tx
    .deleteFrom('otlp_traces')
    .where('id', 'in', ids)
    .where(sql<boolean>`not exists (select 1 from otlp_parts where trace = otlp_traces.id)`)
    .execute();
}

/** The waiting traces in which a span names this session or this customer, or could. */
export function tracesNaming(
  db: Db,
  environment: number,
  name: { session_id: string } | { customer: string },
): Promise<WaitingTrace[]> {
  const named = db
    .selectFrom('otlp_parts')
    .select('id')
    .where((eb) => eb.and(name));
  return db
    .selectFrom('otlp_traces')
    .selectAll()
    .where('environment', '=', environment)
    .where((eb) =>
      eb.or([
        'customer' in name
          ? eb('key_customer', '=', name.customer)
          : eb('trace_id', '=', name.session_id),
        eb.exists(named.where(sql<boolean>`trace = otlp_traces.id`)),
      ]),
    )
    .execute();
}
