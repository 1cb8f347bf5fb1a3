import { setTimeout as sleep } from 'node:timers/promises';
import { appendAudit } from '../../store/audit.js';
import type { Removal } from '../../store/body-removal.js';
import type { Environment, EnvironmentName } from '../../store/environments.js';
import { type Governed, lockGoverned } from '../../store/governance.js';
import type { Position } from '../../store/keyset.js';
import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { enterEnvironment } from './policy.js';

/** A step takes on no more work after this long. On SQLite every tenant's writes wait for it. */
const STEP_MS = 20;

/** A server gives it transactions that wait their turn. */
export type GovernedStore = Pick<Store, 'db' | 'transaction' | 'scrub'>;

/**
 * Rests for as long as the work since `started` took. SQLite has no queue for its lock: another
 * process polls for it, at gaps no longer than it has waited, and so gets it during the rest.
 */
export function restAfter(started: number): Promise<void> {
  return sleep(performance.now() - started + 2);
}

/**
 * Applies `advance` until its result has no `next`, in short transactions with a rest after each.
 * They take the environment's lock, so a hold comes wholly before a step or after it. A step may
 * be rolled back and run again, so `advance` must keep all its progress in what it returns.
 */
export async function inSteps<Progress extends { next: unknown }>(
  store: GovernedStore,
  named: EnvironmentName,
  start: Progress,
  advance: (tx: Db, environment: Environment, progress: Progress) => Promise<Progress>,
): Promise<Progress> {
  for (let committed = start; ; ) {
    let started = 0;
    committed = await store.transaction(async (tx) => {
      const environment = await enterEnvironment(tx, named);
      started = performance.now();
      let progress = committed;
      do progress = await advance(tx, environment, progress);
      while (progress.next !== undefined && performance.now() - started < STEP_MS);
      return progress;
    });
    await restAfter(started);
    if (committed.next === undefined) return committed;
  }
}

/** Removes bodies in steps, until none is left or `signal` is aborted, and gives their number. */
export async function removeInSteps(
  store: GovernedStore,
  named: EnvironmentName,
  remove: (tx: Db, environment: Environment, after: Position | undefined) => Promise<Removal>,
  signal?: AbortSignal,
): Promise<number> {
  const start: Removal = { bodies: 0, next: undefined };
  const total = await inSteps(store, named, start, async (tx, environment, sum) => {
    const { bodies, next } = await remove(tx, environment, sum.next);
    return { bodies: sum.bodies + bodies, next: signal?.aborted ? undefined : next };
  });
  return total.bodies;
}

/** Without a customer, the session ID under every customer, present and future. */
export interface SessionName extends EnvironmentName {
  session: string;
  customer?: string;
}

type Audit = (action: string, detail?: Record<string, unknown>) => Promise<void>;

/** Runs `work` in one transaction, with the session locked against ingest. */
export function govern<T>(
  store: GovernedStore,
  actor: string,
  named: SessionName,
  work: (tx: Db, governed: Governed, audit: Audit) => Promise<T>,
): Promise<T> {
  return store.transaction(async (tx) => {
    const { session, customer } = named;
    const { id: environment } = await enterEnvironment(tx, named);
    const governed = await lockGoverned(tx, { environment, customer }, session);
    return work(tx, governed, (action, more) => {
      const detail = { session_id: session, customer_account_id: customer, ...more };
      return appendAudit(tx, environment, { actor, action, detail });
    });
  });
}

export function countEvents({ parts }: Governed): number {
  return parts.reduce((count, part) => count + part.event_count, 0);
}
