import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { Refusal } from '../refusal.js';
import { EnvironmentQueues } from './environment-queues.js';

/** Longer than a healthy commit holds a row. A write that waits longer gives up its connection. */
const LOCK_WAIT_MS = 250;
/** Within an SDK's deadline for a request, so that it hears 503 and not silence. */
const RETRY_FOR_MS = 10_000;

type Work<T> = (tx: Db) => Promise<T>;

/**
 * Runs the transactions of requests. On PostgreSQL another server can stall while it holds a
 * session's lock. Writers to that session then take turns on one connection, and leave the rest free.
 */
export class Writes {
  readonly #first: EnvironmentQueues;
  readonly #retries = new EnvironmentQueues(1);

  constructor(private readonly store: Store) {
    this.#first = new EnvironmentQueues(store.concurrentWrites);
  }

  /** Fails if a row stays locked. */
  attempt<T>(environment: number, work: Work<T>): Promise<T> {
    return this.#first.run(environment, () => this.store.transaction(work, LOCK_WAIT_MS));
  }

  /** `work` may be rolled back and run again. */
  async run<T>(environment: number, work: Work<T>): Promise<T> {
    const deadline = performance.now() + RETRY_FOR_MS;
    const retry = async () => {
      if (performance.now() < deadline) return this.store.transaction(work, LOCK_WAIT_MS);
      throw new Refusal('UNAVAILABLE', 'another writer holds this session or operation; try again');
    };
    for (let next = this.attempt(environment, work); ; ) {
      try {
        return await next;
      } catch (error) {
        if (!this.store.isLockTimeout(error)) throw error;
        next = this.#retries.run(environment, retry);
      }
    }
  }

  /** Whether any other write would have failed in the same way. */
  isOutage(error: unknown): boolean {
    if (error instanceof Refusal) return error.retryable;
    return this.store.isTransient(error) && !this.store.isLockTimeout(error);
  }
}
