import { MAX_DELEGATES } from '@rainlib/nexus-sdk/internal';
import { z } from 'zod';
import type { Policy } from '../../store/environments.js';
import {
  lockOperation,
  type Operation,
  type OperationClaim,
  updateOperation,
} from '../../store/operations.js';
import type { Db } from '../../store/tables.js';
import { type Caller, scopeOf } from '../access/caller.js';
import { label, operationId, shortString, status } from '../fields.js';
import { type OperationReply, operationReply } from '../query/replies.js';
import { parseWith, Refusal } from '../refusal.js';
import type { Service } from '../service.js';

export const writeTarget = z.object({
  operation_id: operationId,
  customer_account_id: label.optional(),
});

export const operationChanges = z.strictObject({
  operation_key: label.nullish(),
  operation_type: label.nullish(),
  entry_point: label.nullish(),
  status: status.nullish(),
  delegates: z
    .array(shortString)
    .max(MAX_DELEGATES, `must hold at most ${MAX_DELEGATES} reporters`)
    .nullish(),
});

/** Who is writing, and to which operation. */
export function claimOf(caller: Caller, target: unknown): OperationClaim {
  const { operation_id, customer_account_id } = parseWith(writeTarget, target);
  const { environment, customer = '' } = scopeOf(caller, customer_account_id);
  const made_by_customer = caller.customer ? 1 : 0;
  return { environment, operation_id, customer, made_by_customer, reporter: caller.reporter };
}

function notOwned(message: string): Refusal {
  return new Refusal('OPERATION_NOT_OWNED', message);
}

/** Locks the operation, which is the claimant's if it is new, or refuses the write. */
export async function enterOperation(tx: Db, claim: OperationClaim): Promise<Operation & Policy> {
  const operation = await lockOperation(tx, claim, Date.now());
  // A write that names no customer takes the operation's. But not if a customer's own key made the
  // operation: by guessing an ID, that customer could then read what was not meant for it.
  const inherits = claim.customer === '' && !operation.made_by_customer;
  if (operation.customer !== claim.customer && !inherits) {
    throw notOwned('customer_account_id must be the one that the operation was created with');
  }
  const writers: string[] = [operation.reporter, ...JSON.parse(operation.delegates)];
  if (!writers.includes(claim.reporter)) {
    throw notOwned("the key's reporter is neither the operation's owner nor one of its delegates");
  }
  return operation;
}

/** Creates the operation or changes the fields given. */
export function putOperation(
  { store }: Service,
  claim: OperationClaim,
  body: unknown,
): Promise<OperationReply> {
  const changes = parseWith(operationChanges, body);
  return store.transaction(async (tx) => {
    const old = await enterOperation(tx, claim);
    const next: Operation = {
      ...old,
      operation_key: changes.operation_key ?? old.operation_key,
      operation_type: changes.operation_type ?? old.operation_type,
      entry_point: changes.entry_point ?? old.entry_point,
      status: changes.status ?? old.status,
      delegates: changes.delegates
        ? JSON.stringify([...new Set(changes.delegates)])
        : old.delegates,
    };
    if (next.delegates !== old.delegates && claim.reporter !== old.reporter) {
      throw notOwned("only the operation's owner may change its delegates");
    }
    await updateOperation(tx, old, next);
    return operationReply(next);
  });
}
