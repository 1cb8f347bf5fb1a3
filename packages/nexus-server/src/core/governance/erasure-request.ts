import * as z from 'zod';
import { type Caller, namedOnce, scopeOf } from '../access/caller.js';
import { identifier, shortString } from '../fields.js';
import { invalid, parseWith } from '../refusal.js';
import type { Service } from '../service.js';
import { eraseCustomer } from './erase-customer.js';
import { type Erasure, eraseSession } from './erase-session.js';
import type { GovernedStore } from './steps.js';

export const erasureTarget = z.object({
  customer_account_id: shortString.optional(),
  session_id: identifier.optional().describe('If given, the same as in the body'),
  // Ignored, it would widen the erasure to every customer.
  without_customer: z.never('is not for an erasure').optional(),
});

/** Neither field may be null or empty: a caller's missing variable must not widen an erasure. */
export const erasureRequest = z.strictObject({
  session_id: identifier.optional(),
  customer_account_id: shortString.optional(),
});

export async function requestErasure(
  { store, writes }: Service,
  caller: Caller,
  parameters: unknown,
  body: unknown,
): Promise<Erasure> {
  const { session_id: session, customer_account_id } = parseWith(erasureRequest, body);
  if (session === undefined && customer_account_id === undefined) {
    throw invalid('the request must give session_id, customer_account_id or both');
  }
  const { customer_account_id: inQuery, session_id = session } = parseWith(
    erasureTarget,
    parameters,
  );
  if (session_id !== session) throw invalid('session_id belongs in the body');
  const { environment, customer } = scopeOf(caller, namedOnce(inQuery, customer_account_id));
  const named = { tenant: caller.tenant, environment: caller.environment_name };
  const inTurn: GovernedStore = { ...store, transaction: (work) => writes.run(environment, work) };
  const erasure = await (session === undefined
    ? eraseCustomer(inTurn, caller.id, { ...named, customer: customer as string })
    : eraseSession(inTurn, caller.id, { ...named, customer, session }));
  // A key that is bound to a customer learns nothing of the others.
  return caller.customer ? { ...erasure, remaining: [], remaining_count: 0 } : erasure;
}
