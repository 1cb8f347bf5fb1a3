import type { Scenario } from './scenario.js';

interface Transfer {
  left: number;
  arrive(): void;
}

/** An uplink of fixed capacity, on whatever clock `setTimeout` has. */
export class Link {
  readonly #bytesPerMs: number;
  readonly #isQueue: boolean;
  #transfers: Transfer[] = [];
  #since = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ bytesPerSecond, isQueue }: Scenario['link']) {
    this.#bytesPerMs = bytesPerSecond / 1000;
    this.#isQueue = isQueue;
  }

  /** Resolves when the last byte has crossed. An aborted transfer stops, and never resolves. */
  carry(bytes: number, signal: AbortSignal): Promise<void> {
    return new Promise((arrive) => {
      const transfer = { left: bytes, arrive };
      this.#change((transfers) => [...transfers, transfer]);
      signal.addEventListener('abort', () =>
        this.#change((transfers) => transfers.filter((other) => other !== transfer)),
      );
    });
  }

  #moving(): Transfer[] {
    return this.#isQueue ? this.#transfers.slice(0, 1) : this.#transfers;
  }

  #change(edit: (transfers: Transfer[]) => Transfer[]): void {
    const carried = (performance.now() - this.#since) * this.#bytesPerMs;
    for (const transfer of this.#moving()) transfer.left -= carried / this.#moving().length;
    for (const { left, arrive } of this.#transfers) if (left <= 0) arrive();
    this.#transfers = edit(this.#transfers.filter(({ left }) => left > 0));
    this.#since = performance.now();
    clearTimeout(this.#timer);
    const moving = this.#moving();
    if (moving.length === 0) return;
    const nextMs = (Math.min(...moving.map(({ left }) => left)) * moving.length) / this.#bytesPerMs;
    this.#timer = setTimeout(() => this.#change((same) => same), Math.ceil(nextMs));
  }
}
