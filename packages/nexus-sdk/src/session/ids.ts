import { bytesToHex } from '@noble/hashes/utils.js';

/** One call to the system's generator costs more than the rest of an event, so it fills a pool. */
const POOL_BYTES = 4096;
/** A clock this far behind the last timestamp was not set back: that reading was wrong. */
const WRONG_READING_MS = 7_200_000;

/** Makes a recorder's random IDs and its timestamps. */
export class IdSource {
  readonly #pool = new Uint8Array(POOL_BYTES);
  #used = POOL_BYTES;
  #ms = 0;
  #micros = 0;
  #second: number | undefined;
  #prefix = '';

  hex(bytes: number): string {
    if (this.#used + bytes > POOL_BYTES) {
      crypto.getRandomValues(this.#pool);
      this.#used = 0;
    }
    this.#used += bytes;
    return bytesToHex(this.#pool.subarray(this.#used - bytes, this.#used));
  }

  /** Strictly increasing, also within a millisecond and when the clock is set back by up to two hours. */
  timestamp(): string {
    const now = Date.now();
    if (now < this.#ms - WRONG_READING_MS) this.#ms = 0;
    if (now > this.#ms || ++this.#micros === 1000) {
      this.#ms = Math.max(now, this.#ms + 1);
      this.#micros = 0;
    }
    const second = Math.floor(this.#ms / 1000);
    if (second !== this.#second) this.#prefix = new Date(this.#ms).toISOString().slice(0, -4);
    this.#second = second;
    const fraction = (this.#ms % 1000) * 1000 + this.#micros;
    return `${this.#prefix}${String(fraction).padStart(6, '0')}Z`;
  }
}
