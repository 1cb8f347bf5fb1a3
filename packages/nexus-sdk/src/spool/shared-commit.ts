import { setImmediate } from 'node:timers';
import type { SpoolVerdict } from '../recorder/spool.js';

export interface Settlement {
  token: string;
  verdicts: readonly SpoolVerdict[];
  resolve(held: boolean | Promise<boolean>): void;
}

type Settle = (token: string, verdicts: readonly SpoolVerdict[]) => boolean | Promise<boolean>;

/**
 * Lets a settlement wait one turn of the event loop for an append to share a commit with. The new
 * rows then fill the pages that it freed, which would otherwise be written twice: zeroed, then filled.
 */
export class SharedCommit {
  /** An append that commits these takes them out. */
  readonly waiting: Settlement[] = [];
  readonly #settleAlone: Settle;

  constructor(settleAlone: Settle) {
    this.#settleAlone = async (token, verdicts) => settleAlone(token, verdicts);
  }

  settle(token: string, verdicts: readonly SpoolVerdict[]): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.waiting.push({ token, verdicts, resolve }) === 1) setImmediate(() => this.flush());
    });
  }

  flush(): void {
    for (const { token, verdicts, resolve } of this.waiting.splice(0)) {
      resolve(this.#settleAlone(token, verdicts));
    }
  }
}
