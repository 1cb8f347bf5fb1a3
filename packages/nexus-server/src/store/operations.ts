import type { SpanStatus } from '@rainlib/nexus-sdk';
import { sql } from 'kysely';
import { upsertRows } from './insert-rows.js';
import { mergePages, type Window, windowed } from './keyset.js';
import { conditionsOf, ledByRarest } from './lists/filters.js';
import type { Db, OperationStatus, Row, Scope } from './tables.js';

export type Operation = Row<'operations'>;
export type OperationClaim = Pick<
  Operation,
  'environment' | 'operation_id' | 'customer' | 'made_by_customer' | 'reporter'
>;

export interface OperationFilter {
  status?: SpanStatus;
  operation_key?: string;
  operation_id?: string;
  status_reported?: boolean;
}

/** Saves a statement in the usual case. Any other claim may yet be refused, and must change nothing. */
const TOUCHED_BY_OWNER = sql<number>`case
  when operations.reporter = excluded.reporter and operations.customer = excluded.customer
  then excluded.updated_at else operations.updated_at end`;

/**
 * Creates each operation that is new for its first claimant, locks them all, and gives them by
 * operation ID. The locks are taken sorted, so none deadlock. The claims share an environment.
 */
export async function lockOperations(
  tx: Db,
  claims: OperationClaim[],
  now: number,
): Promise<Map<string, Operation>> {
  const first = new Map(claims.toReversed().map((claim) => [claim.operation_id, claim]));
  const rows = [...first.keys()].sort().map((id) => ({
    operation_key: '',
    operation_type: '',
    entry_point: '',
    status: 'UNREPORTED' as const,
    delegates: '[]',
    created_at: now,
    updated_at: now,
    ...(first.get(id) as OperationClaim),
  }));
  const touched = { updated_at: TOUCHED_BY_OWNER };
  const operations = await upsertRows(
    tx,
    'operations',
    rows,
    ['operation_id', 'environment'],
    touched,
  )
    .returningAll()
    .execute();
  return new Map(operations.map((operation) => [operation.operation_id, operation]));
}

export async function touchOperations(tx: Db, operations: Operation[], now: number): Promise<void> {
  const ids = operations.filter((row) => row.updated_at !== now).map((row) => row.id);
  if (ids.length === 0) return;
  await tx.updateTable('operations').set({ updated_at: now }).where('id', 'in', ids).execute();
}

export async function updateOperation(tx: Db, old: Operation, next: Operation): Promise<void> {
  const { operation_key, operation_type, entry_point, status, delegates } = next;
  await tx
    .updateTable('operations')
    .set({ operation_key, operation_type, entry_point, status, delegates })
    .where('id', '=', old.id)
    .execute();
  const relabelled = operation_type !== old.operation_type || entry_point !== old.entry_point;
  if (!relabelled && status === old.status) return;
  await tx
    .updateTable('traces')
    .set({ operation_type, entry_point, operation_status: status })
    .where('operation_id', '=', old.operation_id)
    .where('environment', '=', old.environment)
    .execute();
}

export function findOperation(
  db: Db,
  scope: Scope,
  operationId: string,
): Promise<Operation | undefined> {
  return db
    .selectFrom('operations')
    .selectAll()
    .where((eb) => eb.and({ ...scope, operation_id: operationId }))
    .executeTakeFirst();
}

/** The stored statuses that two filters allow. A lone undefined allows any. */
export function storedStatuses(
  statuses: SpanStatus[] | undefined,
  reported: boolean | undefined,
): (OperationStatus | undefined)[] {
  if (statuses === undefined && reported === undefined) return [undefined];
  const wanted = statuses ?? (['RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'] as const);
  const unreported = reported !== true && wanted.includes('RUNNING');
  return [...(reported === false ? [] : wanted), ...(unreported ? ['UNREPORTED' as const] : [])];
}

/** Newest first. */
export async function operationRows(
  db: Db,
  { environment, customer }: Scope,
  filter: OperationFilter,
  window: Window,
): Promise<Operation[]> {
  const { operation_id, operation_key } = filter;
  const statuses = storedStatuses(filter.status && [filter.status], filter.status_reported);
  const pages = statuses.map(async (status) => {
    const conditions = conditionsOf({ operation_id, customer, operation_key, status });
    const query = db
      .selectFrom('operations')
      .selectAll()
      .where(await ledByRarest(db, 'operations', environment, conditions));
    return windowed(query, ['id'], 'desc', window).execute();
  });
  return mergePages(await Promise.all(pages), window);
}
