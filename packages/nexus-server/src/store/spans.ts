import { type SelectQueryBuilder, sql } from 'kysely';
import { insertRows } from './insert-rows.js';
import { type Window, windowed } from './keyset.js';
import type { Db, Row, Scope, Tables } from './tables.js';

export type NewSpan = Omit<Row<'spans'>, 'id'>;

export type StoredSpan = Row<'spans'> & {
  operation_id: string;
  /** Above 0 while a legal hold covers it. */
  holds: number;
  /** Above 0 once its session is erased, which may be a while before its body is removed. */
  erasures: number;
};

export const REPLAY_ORDER = ['spans.instant', 'spans.sequence', 'spans.id'];

/** Subqueries, not joins, so that no planner is tempted away from the index that gives the order. */
function marks(mark: 'held' | 'erased') {
  return sql<number>`coalesce((select ${sql.ref(mark)} from sessions where id = spans.session)
    + (select ${sql.ref(mark)} from session_parts where id = spans.part), 0)`;
}
export const HOLDS = marks('held');
export const ERASURES = marks('erased');
const OPERATION_ID = sql<string>`(select operation_id from operations where id = spans.operation)`;

/** Selects a `StoredSpan`. */
export function withOperationAndHolds(spans: SelectQueryBuilder<Tables, 'spans', object>) {
  return spans
    .selectAll('spans')
    .select([OPERATION_ID.as('operation_id'), HOLDS.as('holds'), ERASURES.as('erasures')]);
}

export function traceSpanRows(
  db: Db,
  scope: Scope,
  { trace_id, operation_id }: { trace_id: string; operation_id?: string },
  window: Window,
): Promise<StoredSpan[]> {
  let query = db.selectFrom('spans').where((eb) => eb.and({ ...scope, trace_id }));
  if (operation_id !== undefined) query = query.where(OPERATION_ID, '=', operation_id);
  return windowed(withOperationAndHolds(query), REPLAY_ORDER, 'asc', window).execute();
}

/** The span behind each of these names that is taken. */
export async function findNamedSpans(db: Db, names: string[]): Promise<Map<string, StoredSpan>> {
  if (names.length === 0) return new Map();
  const taken = await db.selectFrom('span_names').selectAll().where('name', 'in', names).execute();
  if (taken.length === 0) return new Map();
  const ids = [...new Set(taken.map((row) => row.span))];
  const spans = await withOperationAndHolds(
    db.selectFrom('spans').where('id', 'in', ids),
  ).execute();
  const byId = new Map(spans.map((span) => [span.id, span]));
  return new Map(taken.map(({ name, span }) => [name, byId.get(span) as StoredSpan]));
}

export async function findContentState(db: Db, id: number) {
  const query = db.selectFrom('spans').select('content_state').where('id', '=', id);
  return (await query.executeTakeFirstOrThrow()).content_state;
}

/** Each event's metadata, with its operation, session and customer, by row ID. */
export async function findSpanOwners(db: Db, ids: number[]) {
  // Not the one in its attributes: an event from OTLP may have learned its session later.
  const sessionId = sql<string>`(select session_id from sessions where id = spans.session)`;
  const failures = sql<number>`(select failed_count from session_parts where id = spans.part)`;
  const query = db
    .selectFrom('spans')
    .select(['id', 'span_id', 'customer', 'started_at', 'attributes_json'])
    .select([OPERATION_ID.as('operation_id'), sessionId.as('session_id')])
    .select(failures.as('session_failures'));
  const rows = ids.length > 0 ? await query.where('id', 'in', ids).execute() : [];
  return new Map(rows.map((row) => [row.id, row]));
}

/** Gives the row ID of each, in the same order. */
export async function insertSpans(tx: Db, spans: NewSpan[]): Promise<number[]> {
  if (spans.length === 0) return [];
  const rows = await insertRows(tx, 'spans', spans).returning('id').execute();
  // Neither database promises the order of `returning`, but both number the rows as they come.
  return rows.map((row) => row.id).sort((a, b) => a - b);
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
