import * as z from 'zod';
import {
  lockOperations,
  type Operation,
  type OperationClaim,
  touchOperations,
} from '../../store/operations.js';
import type { Db } from '../../store/tables.js';
import { type Caller, scopeOf } from '../access/caller.js';
import { label, operationId } from '../fields.js';
import { parseWith, Refusal } from '../refusal.js';

export const writeTarget = z.object({
  operation_id: operationId,
  customer_account_id: label.optional(),
});

/** Who is writing, and to which operation. */
export function claimOf(caller: Caller, target: unknown): OperationClaim {
  const { operation_id, customer_account_id } = parseWith(writeTarget, target);
  const { environment, customer = '' } = scopeOf(caller, customer_account_id);
  const made_by_customer = caller.customer ? 1 : 0;
  return { environment, operation_id, customer, made_by_customer, reporter: caller.reporter };
}

export function notOwned(message: string): Refusal {
  return new Refusal('OPERATION_NOT_OWNED', message);
}

function checkClaim(operation: Operation, claim: OperationClaim): Operation | Refusal {
  // A write that names no customer takes the operation's. But not if a customer's own key made the
  // operation: by guessing an ID, that customer could then read what was not meant for it.
  const inherits = claim.customer === '' && !operation.made_by_customer;
  if (operation.customer !== claim.customer && !inherits) {
    return notOwned('customer_account_id must be the one that the operation was created with');
  }
  const { reporter } = claim;
  if (reporter === operation.reporter || JSON.parse(operation.delegates).includes(reporter)) {
    return operation;
  }
  return notOwned("the key's reporter is neither the operation's owner nor one of its delegates");
}

/** Locks each claim's operation, which is the claimant's if it is new, or says why it may not write. */
export async function enterOperations(
  tx: Db,
  claims: OperationClaim[],
  now: number,
): Promise<(Operation | Refusal)[]> {
  const operations = await lockOperations(tx, claims, now);
  const checked = claims.map((claim) =>
    checkClaim(operations.get(claim.operation_id) as Operation, claim),
  );
  const entered = checked.filter((each): each is Operation => !(each instanceof Refusal));
  await touchOperations(tx, entered, now);
  return checked;
}
