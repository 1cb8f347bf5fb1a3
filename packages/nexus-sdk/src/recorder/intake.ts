import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { asNexusError } from './on-error.js';
import type { SpoolRow } from './spool.js';

// Taken now, because a test's fake timers would leave `record` waiting for ever.
export const nextTurn: (callback: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** Keeps one commit short, so that other processes get their turn at a shared file. */
const MAX_COMMIT_ROWS = 1000;

interface Entry {
  row: SpoolRow;
  resolve(): void;
  reject(error: unknown): void;
}

/** Writes rows to the spool in call order. Those that arrive together share one commit. */
export class Intake {
  /** Rows that are neither stored nor refused yet. */
  waiting = 0;
  readonly #append: (rows: SpoolRow[]) => Promise<(Error | undefined)[]>;
  #queue: Entry[] = [];
  #last: Promise<void> = Promise.resolve();
  #running = false;
  #sinceYield = 0;

  constructor(append: (rows: SpoolRow[]) => Promise<(Error | undefined)[]>) {
    this.#append = append;
  }

  /** Resolves once the row is in the spool. */
  add(row: SpoolRow): Promise<void> {
    this.waiting++;
    this.#last = new Promise((resolve, reject) => this.#queue.push({ row, resolve, reject }));
    if (!this.#running) {
      this.#running = true;
      this.#run();
    }
    return this.#last;
  }

  /** Resolves once every row added so far is stored or refused. */
  settled(): Promise<void> {
    return this.#last.catch(() => {});
  }

  async #run(): Promise<void> {
    // The rest of the caller's turn may add more.
    await undefined;
    while (this.#queue.length > 0) {
      const entries = this.#queue.splice(0, MAX_COMMIT_ROWS);
      try {
        const refusals = await this.#append(entries.map(({ row }) => row));
        // A loop of awaited records runs on microtasks alone, and would never let the sender send.
        this.#sinceYield += entries.length;
        if (this.#sinceYield >= MAX_BATCH_ITEMS) {
          this.#sinceYield = 0;
          await new Promise<void>((resolve) => nextTurn(resolve));
        }
        entries.forEach((entry, at) => {
          if (refusals[at]) entry.reject(refusals[at]);
          else entry.resolve();
        });
      } catch (error) {
        for (const entry of entries) entry.reject(asNexusError(error));
      }
      this.waiting -= entries.length;
    }
    this.#running = false;
  }
}
