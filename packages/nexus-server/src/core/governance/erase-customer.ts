import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { appendAudit } from '../../store/audit.js';
import { customerSessions, eraseSnapshots } from '../../store/customer-erasure.js';
import type { EnvironmentName } from '../../store/environments.js';
import { lockGoverned } from '../../store/governance.js';
import type { Db } from '../../store/tables.js';
import { waitingSessionsOf } from '../otlp/governance.js';
import { addErasures, type Erasure, eraseGoverned, nothingErased } from './erase-session.js';
import type { GovernedStore } from './governed-session.js';
import { enterEnvironment } from './policy.js';

/** Short transactions, so that ingest is never held up for long. */
const SESSIONS_PER_STEP = 20;
const TRACES_PER_STEP = 200;

export interface CustomerName extends EnvironmentName {
  customer: string;
}

/**
 * Erases each session that the customer has now, and the customer's snapshots, but for what a hold
 * covers. It works in steps, so one that is cut short is finished by running it again.
 */
export async function eraseCustomer(
  store: GovernedStore,
  actor: string,
  named: CustomerName,
): Promise<Erasure> {
  const { customer } = named;
  const audit = (tx: Db, environment: number, action: string, detail = {}) =>
    appendAudit(tx, environment, {
      actor,
      action,
      detail: { customer_account_id: customer, ...detail },
    });
  /** Under the environment's lock, so that a hold comes wholly before a step or after it. */
  const step = async <T>(work: (tx: Db, environment: number) => Promise<T>) => {
    await yieldToOthers();
    return store.transaction(async (tx) => work(tx, (await enterEnvironment(tx, named)).id));
  };

  const sessions = await step(async (tx, environment) => {
    await audit(tx, environment, 'customer.erase_started');
    const waiting = await waitingSessionsOf(tx, environment, customer);
    return [...new Set([...(await customerSessions(tx, environment, customer)), ...waiting])];
  });
  let total = nothingErased();
  for (let at = 0; at < sessions.length; at += SESSIONS_PER_STEP) {
    total = await step(async (tx, environment) => {
      let sum = total;
      // Sorted as ingest sorts its locks.
      for (const session of sessions.slice(at, at + SESSIONS_PER_STEP).sort()) {
        const governed = await lockGoverned(tx, { environment, customer }, session);
        sum = addErasures(sum, await eraseGoverned(tx, governed));
      }
      return sum;
    });
  }
  for (let after: number | undefined = 0; after !== undefined; ) {
    const window: { after: number; limit: number } = { after, limit: TRACES_PER_STEP };
    const erased = await step((tx, environment) =>
      eraseSnapshots(tx, environment, customer, window),
    );
    total.bodies += erased.bodies;
    after = erased.lastTrace;
  }
  const { bodies, held_count: held } = total;
  await step((tx, environment) =>
    audit(tx, environment, 'customer.erase', { sessions: total.sessions, bodies, held }),
  );
  await store.scrub();
  return total;
}
