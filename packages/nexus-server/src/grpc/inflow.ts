import type { Lease } from '../core/byte-budget.js';
import { Refusal } from '../core/refusal.js';
import type { Service } from '../core/service.js';

/**
 * Watches the bytes of one call. A stream may idle between messages, but a message that has begun
 * counts against the server's budget and has a deadline, as a REST body does.
 */
export class Inflow {
  readonly #lease: Lease;
  #deadline: NodeJS.Timeout | undefined;
  #interrupt: (refusal: Refusal) => void = () => {};

  constructor(
    private readonly service: Service,
    private readonly timeoutMs: number,
  ) {
    this.#lease = service.budget.lease();
  }

  async *read(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const iterator = chunks[Symbol.asyncIterator]();
    for (let next = await this.#next(iterator); !next.done; next = await this.#next(iterator)) {
      this.#lease.take(next.value.length);
      this.#deadline ??= setTimeout(() => {
        this.#interrupt(new Refusal('UNAVAILABLE', 'the message took too long to arrive'));
      }, this.timeoutMs);
      yield next.value;
    }
  }

  /** Stops the clock, and gives the function that frees the message's bytes. */
  readonly arrived = (): (() => void) => {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    return this.#lease.release;
  };

  async #next(iterator: AsyncIterator<Uint8Array>): Promise<IteratorResult<Uint8Array>> {
    const { stopping } = this.service;
    const stop = () => this.#interrupt(new Refusal('UNAVAILABLE', 'the server is shutting down'));
    const next = new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
      this.#interrupt = reject;
      if (stopping.aborted) stop();
      else iterator.next().then(resolve, reject);
    });
    stopping.addEventListener('abort', stop);
    return next.finally(() => stopping.removeEventListener('abort', stop));
  }
}
