import { Refusal } from '../refusal.js';

/** Of what other tenants leave, so that however many fill their shares, there is room for one more. */
const TENANT_SHARE = 1 / 2;
/** Of what the tenant's other keys leave of its share. */
const KEY_SHARE = 2 / 3;

/** The bytes that one request holds. */
export interface Reservation {
  /** False if the server, the tenant or the key holds too much already. */
  tryTake(bytes: number): boolean;
  /** @throws Refusal `UNAVAILABLE` where `tryTake` gives false. */
  take(bytes: number): void;
  release(): void;
}

/** Caps the bytes held in memory at once, so that overload is a 503 for its cause, and no crash. */
export class ByteBudget {
  #held = 0;
  readonly #byTenant = new Map<string, number>();
  readonly #byKey = new Map<string, number>();

  constructor(private readonly maxBytes: number) {}

  get heldBytes(): number {
    return this.#held;
  }

  reserve(key: { id: string; tenant: string }): Reservation {
    let own = 0;
    const add = (bytes: number) => {
      own += bytes;
      this.#held += bytes;
      addTo(this.#byTenant, key.tenant, bytes);
      addTo(this.#byKey, key.id, bytes);
    };
    const tryTake = (bytes: number) => {
      const ofTenant = this.#byTenant.get(key.tenant) ?? 0;
      const ofKey = this.#byKey.get(key.id) ?? 0;
      const left = this.maxBytes - (this.#held - ofTenant);
      // A lone request may pass a share, or under a small budget a large one could never be sent.
      const tenantMax = ofTenant === own ? left : left * TENANT_SHARE;
      const keyMax = (tenantMax - (ofTenant - ofKey)) * (ofKey === own ? 1 : KEY_SHARE);
      const fits = ofKey + bytes <= keyMax || this.#held === own;
      if (fits) add(bytes);
      return fits;
    };
    return {
      tryTake,
      take(bytes) {
        if (tryTake(bytes)) return;
        throw new Refusal('UNAVAILABLE', 'too many bytes are in flight for this key; try again');
      },
      release: () => add(-own),
    };
  }
}

function addTo(totals: Map<string, number>, name: string, bytes: number): void {
  const total = (totals.get(name) ?? 0) + bytes;
  if (total === 0) totals.delete(name);
  else totals.set(name, total);
}

/** Joins chunks as they come. Kept apart, a million chunks of one byte would fill the heap. */
export class GrowingBuffer {
  #buffer = Buffer.alloc(0);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  append(chunk: Uint8Array): void {
    const needed = this.#length + chunk.length;
    if (needed > this.#buffer.length) {
      const grown = Buffer.allocUnsafe(Math.max(needed, this.#length * 2));
      grown.set(this.bytes);
      this.#buffer = grown;
    }
    this.#buffer.set(chunk, this.#length);
    this.#length = needed;
  }

  /** Gives the bytes, and starts again empty. */
  take(): Buffer {
    const { bytes } = this;
    this.#buffer = Buffer.alloc(0);
    this.#length = 0;
    return bytes;
  }
}
