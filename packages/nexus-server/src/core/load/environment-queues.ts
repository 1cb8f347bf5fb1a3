import { setImmediate as yieldToOthers } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from '../refusal.js';

/** Each waiting request holds some memory, and one this far back would time out anyway. */
const MAX_WAITING = 1000;

/** Gives each environment a queue of its own, so that none waits behind another's backlog. */
export class EnvironmentQueues {
  /** An environment is made by an operator, so there are few, and none is ever dropped. */
  readonly #queues = new Map<number, LimitFunction>();

  constructor(private readonly concurrency: number) {}

  async run<T>(environment: number, work: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(environment) ?? pLimit(this.concurrency);
    this.#queues.set(environment, queue);
    if (queue.pendingCount >= MAX_WAITING) {
      throw new Refusal('UNAVAILABLE', 'this environment has too many requests waiting; try again');
    }
    return queue(async () => {
      // SQLite answers without leaving the event loop's turn, which other sockets are waiting for.
      await yieldToOthers();
      return work();
    });
  }
}
