import { MAX_DELEGATES } from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import { type Operation, type OperationClaim, updateOperation } from '../../store/operations.js';
import { can } from '../access/caller.js';
import { label, shortString, status } from '../fields.js';
import { type OperationReply, operationReply, operationSchema } from '../query/replies.js';
import { parseWith, Refusal } from '../refusal.js';
import type { Endpoint } from '../service.js';
import { claimOf, enterOperations, notOwned, writeTarget } from './ownership.js';

const operationChanges = z.strictObject({
  operation_key: label.nullish(),
  operation_type: label.nullish(),
  entry_point: label.nullish(),
  status: status.nullish(),
  delegates: z
    .array(shortString)
    .max(MAX_DELEGATES, `must hold at most ${MAX_DELEGATES} reporters`)
    .nullish(),
});

type Changes = z.infer<typeof operationChanges>;

/** For a key that may not read: the fields that it sent, and nothing that others wrote. */
function echo(whole: OperationReply, claim: OperationClaim, changes: Changes) {
  const sent = Object.entries(whole).filter(([name]) => changes[name as keyof Changes] != null);
  const { operation_id, customer: customer_account_id } = claim;
  return { operation_id, customer_account_id, ...Object.fromEntries(sent) };
}

/** Creates the operation or changes the fields given. */
export const operationUpdate: Endpoint = {
  parameters: writeTarget,
  body: operationChanges,
  reply: operationSchema.partial().required({ operation_id: true }),
  handle({ writes }, caller, parameters, body) {
    const claim = claimOf(caller, parameters);
    const changes = parseWith(operationChanges, body);
    return writes.run(claim.environment, async (tx) => {
      const now = Date.now();
      const [old] = await enterOperations(tx, [claim], now);
      if (!old || old instanceof Refusal) throw old;
      const next: Operation = {
        ...old,
        updated_at: now,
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
      const whole = operationReply(next);
      const mayRead = can(caller, 'metering.view') || old.created_at === now;
      return mayRead ? whole : echo(whole, claim, changes);
    });
  },
};
