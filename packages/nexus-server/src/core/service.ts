import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { errorCode } from '../store/engine.js';
import { ping, settleSetting } from '../store/settings.js';
import type { Store } from '../store/store.js';
import { ByteBudget } from './byte-budget.js';
import type { Keyring } from './encryption/keyring.js';
import { Cursors } from './query/cursors.js';
import { Refusal } from './refusal.js';

/** What the use cases share for the life of a server. */
export interface Service {
  store: Store;
  keyring: Keyring;
  cursors: Cursors;
  budget: ByteBudget;
  log: Logger;
  /** Aborted when the server starts to shut down. */
  stopping: AbortSignal;
}

export async function createService(
  parts: Omit<Service, 'cursors' | 'budget'>,
  maxInflightBytes: number,
): Promise<Service> {
  // In the database, so that every server of a fleet accepts the others' cursors.
  const secret = await settleSetting(parts.store.db, 'cursor', randomBytes(32).toString('hex'));
  return { ...parts, cursors: new Cursors(secret), budget: new ByteBudget(maxInflightBytes) };
}

export async function checkHealth({ store }: Service): Promise<void> {
  await ping(store.db);
}

/** What the caller is told of an error. One that is ours is logged, and not described. */
export function explain({ store, log }: Service, error: unknown, requestId: string): Refusal {
  if (error instanceof Refusal) return error;
  // Only these fields: a driver's error also carries the values of the row.
  const stack = error instanceof Error ? error.stack : typeof error;
  log.error({ request_id: requestId, code: errorCode(error), stack }, 'failed');
  return store.isTransient(error)
    ? new Refusal('UNAVAILABLE', 'the database is unavailable; try again')
    : new Refusal('INTERNAL', 'the server failed; its log has the cause under this request ID');
}
