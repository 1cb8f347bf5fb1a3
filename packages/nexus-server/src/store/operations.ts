import type { SpanStatus } from '@rainlib/nexus-sdk';
import type { Policy } from './environments.js';
import { conditionsOf, ledByRarest } from './filters.js';
import { type Window, windowed } from './keyset.js';
import type { Db, Row, Scope } from './tables.js';

export type Operation = Row<'operations'>;
export type OperationClaim = Pick<
  Operation,
  'environment' | 'operation_id' | 'customer' | 'made_by_customer' | 'reporter'
>;

export interface OperationFilter {
  status?: SpanStatus | undefined;
  operation_key?: string | undefined;
  operation_id?: string | undefined;
}

/** Creates the operation for the claimant if it is new, and locks it either way. The policy comes along. */
export function lockOperation(
  tx: Db,
  claim: OperationClaim,
  now: number,
): Promise<Operation & Policy> {
  const policy = tx.selectFrom('environments').where('id', '=', claim.environment);
  return tx
    .insertInto('operations')
    .values({
      ...claim,
      operation_key: '',
      operation_type: '',
      entry_point: '',
      status: 'RUNNING',
      delegates: '[]',
      created_at: now,
      updated_at: now,
    })
    .onConflict((conflict) =>
      conflict.columns(['operation_id', 'environment']).doUpdateSet({ updated_at: now }),
    )
    .returningAll()
    .returning([
      policy.select('capture').as('capture'),
      policy.select('retention_days').as('retention_days'),
    ])
    .$narrowType<Policy>()
    .executeTakeFirstOrThrow();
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

/** Newest first. */
export async function operationRows(
  db: Db,
  { environment, customer }: Scope,
  { operation_id, operation_key, status }: OperationFilter,
  window: Window,
): Promise<Operation[]> {
  const conditions = conditionsOf({ operation_id, customer, operation_key, status });
  const query = db
    .selectFrom('operations')
    .selectAll()
    .where(await ledByRarest(db, 'operations', environment, conditions));
  return windowed(query, ['id'], 'desc', window).execute();
}
