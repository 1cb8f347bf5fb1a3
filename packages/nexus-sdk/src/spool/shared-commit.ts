import { setImmediate } from 'node:timers';
import type { SpoolFile } from './file.js';

interface Rider {
  work(): boolean;
  resolve(result: boolean): void;
  reject(error: unknown): void;
}

/**
 * Lets a settlement wait one turn of the event loop for an append to share a commit with. The new
 * rows then fill the pages that it freed, which would otherwise be written twice: zeroed, then filled.
 */
export class SharedCommit {
  readonly #file: SpoolFile;
  #riders: Rider[] = [];

  constructor(file: SpoolFile) {
    this.#file = file;
  }

  /** Runs `work` in the next commit, and resolves after it. */
  soon(work: () => boolean): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.#riders.push({ work, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  /** Commits `work` after whatever waits. If it throws, that goes on waiting. */
  now<T>(work: () => T): T {
    const [results, result] = this.#file.write(
      () => [this.#riders.map((rider) => rider.work()), work()] as const,
    );
    for (const [at, { resolve }] of this.#riders.splice(0).entries()) resolve(results[at] ?? false);
    return result;
  }

  flush(): void {
    try {
      if (this.#riders.length > 0) this.now(() => {});
    } catch (error) {
      for (const { reject } of this.#riders.splice(0)) reject(error);
    }
  }
}
