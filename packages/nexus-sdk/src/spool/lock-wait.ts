import { isLocked, LOCK_TIMEOUT_MS } from './database.js';

/** The pause doubles up to this. Commits take about a millisecond, so the first tries come soon. */
const MAX_PAUSE_MS = 16;

/** Waits for the file's lock on timers, where SQLite would block the event loop. */
export class LockWait {
  /** Counts closings, each of which ends the waits that began before it. */
  #round = 0;

  /** Gives the step's result at once if the lock is free, and otherwise a promise of it. */
  run<T>(step: () => T): T | Promise<T> {
    try {
      return step();
    } catch (error) {
      if (!isLocked(error)) throw error;
      return this.#retry(step, error);
    }
  }

  giveUp(): void {
    this.#round++;
  }

  async #retry<T>(step: () => T, locked: unknown): Promise<T> {
    const round = this.#round;
    const deadline = performance.now() + LOCK_TIMEOUT_MS;
    for (let pauseMs = 1; ; pauseMs = Math.min(MAX_PAUSE_MS, pauseMs * 2)) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (round !== this.#round) throw locked;
      try {
        return step();
      } catch (error) {
        if (!isLocked(error) || performance.now() > deadline) throw error;
      }
    }
  }
}
