import { Refusal } from './refusal.js';

/** One request's share of the budget. */
export interface Lease {
  /** @throws Refusal `UNAVAILABLE` if the server holds too much already. */
  take(bytes: number): void;
  release(): void;
}

/** Caps the request bytes held in memory at once, so that overload is a 503 and not a crash. */
export class ByteBudget {
  #free: number;

  constructor(maxBytes: number) {
    this.#free = maxBytes;
  }

  lease(): Lease {
    let held = 0;
    return {
      take: (bytes) => {
        if (bytes > this.#free) {
          throw new Refusal('UNAVAILABLE', 'the server has too many bytes in flight; try again');
        }
        this.#free -= bytes;
        held += bytes;
      },
      release: () => {
        this.#free += held;
        held = 0;
      },
    };
  }
}
