import { appendAudit } from '../../store/audit.js';
import { eraseSnapshots } from '../../store/body-removal.js';
import type { EnvironmentName } from '../../store/environments.js';
import { customerSessions, lockGoverned } from '../../store/governance.js';
import type { Position } from '../../store/keyset.js';
import type { Db } from '../../store/tables.js';
import { waitingSessionsOf } from '../otlp/governance.js';
import {
  addErasures,
  type Erasure,
  eraseGoverned,
  finishErasures,
  nothingErased,
} from './erase-session.js';
import { enterEnvironment } from './policy.js';
import { type GovernedStore, inSteps, removeInSteps } from './steps.js';

/** Some milliseconds of reading. */
const SESSIONS_PER_READ = 2000;

export interface CustomerName extends EnvironmentName {
  customer: string;
}

async function storedSessionsOf(store: GovernedStore, named: CustomerName): Promise<Set<string>> {
  // A step that is run again adds the same IDs.
  const sessionIds = new Set<string>();
  const start: { next: Position | undefined } = { next: undefined };
  await inSteps(store, named, start, async (tx, { id: environment }, { next: after }) => {
    const scope = { environment, customer: named.customer };
    const parts = await customerSessions(tx, scope, { after, limit: SESSIONS_PER_READ });
    for (const part of parts) sessionIds.add(part.session_id);
    const last = parts[SESSIONS_PER_READ - 1];
    return { next: last && [last.recency, last.id] };
  });
  return sessionIds;
}

async function eraseSessions(store: GovernedStore, named: CustomerName, sessionIds: string[]) {
  const start: { total: Erasure; unfinished: number[]; next: number | undefined } = {
    total: nothingErased(),
    unfinished: [],
    next: 0,
  };
  const { total, unfinished } = await inSteps(store, named, start, async (tx, { id }, sum) => {
    const { next = 0 } = sum;
    const sessionId = sessionIds[next];
    if (sessionId === undefined) return { ...sum, next: undefined };
    const scope = { environment: id, customer: named.customer };
    const one = await eraseGoverned(tx, await lockGoverned(tx, scope, sessionId));
    const unfinished = sum.unfinished.concat(one.unfinished);
    return { total: addErasures(sum.total, one.erasure), unfinished, next: next + 1 };
  });
  total.bodies += await finishErasures(store, named, unfinished);
  return total;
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
  async function audit(tx: Db, action: string, more = {}): Promise<number> {
    const { id } = await enterEnvironment(tx, named);
    await appendAudit(tx, id, {
      actor,
      action,
      detail: { customer_account_id: customer, ...more },
    });
    return id;
  }

  // The waiting spans first, since they may be stored at any moment.
  const waiting = await store.transaction(async (tx) =>
    waitingSessionsOf(tx, await audit(tx, 'customer.erase_started'), customer),
  );
  const sessionIds = await storedSessionsOf(store, named);
  for (const sessionId of waiting) sessionIds.add(sessionId);
  // Sorted as ingest sorts its locks.
  const total = await eraseSessions(store, named, [...sessionIds].sort());
  total.bodies += await removeInSteps(store, named, (tx, { id: environment }, after) =>
    eraseSnapshots(tx, { environment, customer }, after),
  );
  const { sessions, bodies, held_count: held } = total;
  await store.transaction((tx) => audit(tx, 'customer.erase', { sessions, bodies, held }));
  await store.scrub();
  return total;
}
