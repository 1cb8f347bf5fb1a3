import type { Group } from '@rainlib/nexus-otlp';
import { type Insertable, type RawBuilder, sql } from 'kysely';
import { insertRows, tableOf } from '../insert-rows.js';
import type { Db, Row, Tables } from '../tables.js';
import type { WaitingTrace } from './waiting-traces.js';

/** A late parent needs to know only whether one of its children was a model call. */
const MAX_CHILDREN = 1000;

export type StoredGroup = Row<'otlp_groups'>;

export async function insertGroups(tx: Db, rows: Insertable<Tables['otlp_groups']>[]) {
  if (rows.length > 0) await insertRows(tx, 'otlp_groups', rows).execute();
}

export async function renameGroup(tx: Db, id: number, name: Group): Promise<void> {
  await tx.updateTable('otlp_groups').set(name).where('id', '=', id).execute();
}

/** The highest sequence number that each of these groups has used, for those that have used one. */
export async function lastSequences(db: Db, environment: number, names: Group[]) {
  if (names.length === 0) return [];
  const wanted = names.map((name) => [name.trace_id, name.awaits, name.session_id, name.customer]);
  const { rows } = await sql<Group & { sequence: number | null }>`select column1 as trace_id,
      column2 as awaits, column3 as session_id, column4 as customer,
      (select max(sequence) from otlp_groups where environment = ${environment} and trace_id = column1
        and awaits = column2 and session_id = column3 and customer = column4) as sequence
    from ${tableOf(wanted)} as wanted`.execute(db);
  return rows.filter((row) => row.sequence);
}

/** The stored groups that are below one of these spans. */
export async function groupsAwaiting(
  db: Db,
  { environment, trace_id, key_customer }: WaitingTrace,
  spanIds: string[],
  limit: number,
): Promise<StoredGroup[]> {
  if (spanIds.length === 0) return [];
  return db
    .selectFrom('otlp_groups')
    .selectAll()
    .where((eb) => eb.and({ environment, trace_id, key_customer }))
    .where('awaits', 'in', spanIds)
    .limit(limit)
    .execute();
}

/** Those of the traces that have any span in the store. */
export async function storedTraceIds(db: Db, environment: number, traceIds: string[]) {
  const rows = await db
    .selectFrom('traces')
    .select('trace_id')
    .distinct()
    .where('environment', '=', environment)
    .where('trace_id', 'in', traceIds)
    .execute();
  return new Set(rows.map((row) => row.trace_id));
}

/**
 * The stored snapshots that are these spans, their parents or their children, each with what its
 * group has learned since. A key that is bound to a customer sees only that customer's, and no other
 * key takes its lead from what such a key wrote.
 */
export async function storedNeighbours(
  db: Db,
  { environment, trace_id, key_customer }: WaitingTrace,
  ids: string[],
  parentIds: string[],
) {
  const ofGroup = (column: keyof StoredGroup): RawBuilder<string | null> =>
    sql`(select case when first_span <= spans.id then g.${sql.ref(column)} end from otlp_groups g
      where g.operation = spans.operation and last_span >= spans.id order by last_span limit 1)`;
  const snapshots = db
    .selectFrom('spans')
    .select(['span_id', 'parent_span_id', 'started_at', 'ended_at', 'attributes_json'])
    .select([ofGroup('awaits').as('awaits'), ofGroup('session_id').as('session_id')])
    .select(sql<string>`coalesce(${ofGroup('customer')}, customer)`.as('customer'))
    .where('trace_id', '=', trace_id)
    // So spelled that only the indexes of snapshots serve, and a long trace is never read through.
    .where(sql<boolean>`sequence = 0 and environment + 0 = ${environment}`)
    .where(
      key_customer
        ? sql<boolean>`customer || '' = ${key_customer}`
        : sql<boolean>`(select made_by_customer from operations where id = spans.operation) = 0`,
    );
  return [
    ...(await snapshots.where('parent_span_id', 'in', ids).limit(MAX_CHILDREN).execute()),
    ...(await snapshots.where('span_id', 'in', [...ids, ...parentIds]).execute()),
  ];
}
