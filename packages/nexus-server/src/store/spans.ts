import { sql } from 'kysely';
import { insertRows } from './insert-rows.js';
import { type Window, windowed } from './keyset.js';
import type { Db, Row, Scope } from './tables.js';

export type NewSpan = Omit<Row<'spans'>, 'id'>;

export type StoredSpan = Row<'spans'> & {
  operation_id: string;
  /** Above 0 while a legal hold covers it. */
  holds: number;
};

const REPLAY_ORDER = ['spans.instant', 'spans.sequence', 'spans.id'];

/** Subqueries, not joins, so that no planner is tempted away from the index that gives the order. */
export const HOLDS = sql<number>`coalesce((select held from sessions where id = spans.session)
  + (select held from session_parts where id = spans.part), 0)`;
const OPERATION_ID = sql<string>`(select operation_id from operations where id = spans.operation)`;

function selectSpans(db: Db) {
  return db
    .selectFrom('spans')
    .selectAll('spans')
    .select([OPERATION_ID.as('operation_id'), HOLDS.as('holds')]);
}

function selectEvents(db: Db, session: number, customer: string | undefined) {
  return (
    selectSpans(db)
      .where((eb) => eb.and({ session, customer }))
      // Ingest admits no other sequence, but a row written by other means must not break playback.
      .where(
        sql<boolean>`sequence + 0 between 1 and ${sql.lit(Number.MAX_SAFE_INTEGER)}
          and sequence = cast(sequence as bigint)`,
      )
  );
}

/** A session's events by occurrence, then sequence, then row ID. */
export function eventRows(
  db: Db,
  session: number,
  { customer }: Scope,
  window: Window,
): Promise<StoredSpan[]> {
  return windowed(selectEvents(db, session, customer), REPLAY_ORDER, 'asc', window).execute();
}

/** A session's events in the order of their commits. */
export function arrivalRows(
  db: Db,
  session: number,
  { customer }: Scope,
  window: Window,
): Promise<StoredSpan[]> {
  return windowed(selectEvents(db, session, customer), ['arrival'], 'asc', window).execute();
}

export function traceSpanRows(
  db: Db,
  scope: Scope,
  traceId: string,
  window: Window,
): Promise<StoredSpan[]> {
  const query = selectSpans(db).where((eb) => eb.and({ ...scope, trace_id: traceId }));
  return windowed(query, REPLAY_ORDER, 'asc', window).execute();
}

/** The span behind each of these names that is taken. */
export async function findNamedSpans(db: Db, names: string[]): Promise<Map<string, StoredSpan>> {
  const taken = await db.selectFrom('span_names').selectAll().where('name', 'in', names).execute();
  if (taken.length === 0) return new Map();
  const ids = [...new Set(taken.map((row) => row.span))];
  const spans = await selectSpans(db).where('id', 'in', ids).execute();
  const byId = new Map(spans.map((span) => [span.id, span]));
  return new Map(taken.map(({ name, span }) => [name, byId.get(span) as StoredSpan]));
}

/** Inserts spans of one operation, and gives their row IDs by span ID. */
export async function insertSpans(tx: Db, spans: NewSpan[]): Promise<Map<string, number>> {
  if (spans.length === 0) return new Map();
  const rows = await insertRows(tx, 'spans', spans).returning(['id', 'span_id']).execute();
  return new Map(rows.map((row) => [row.span_id, row.id]));
}

/** Overwrites a snapshot and drops its body. */
export async function replaceSpan(tx: Db, id: number, span: NewSpan): Promise<void> {
  // The span first, as in every transaction that touches both, or two could deadlock.
  await tx.updateTable('spans').set(span).where('id', '=', id).execute();
  await tx.deleteFrom('bodies').where('span', '=', id).execute();
}

export async function insertNames(tx: Db, names: Row<'span_names'>[]): Promise<void> {
  if (names.length > 0) await insertRows(tx, 'span_names', names).execute();
}
