import type { SpoolRow } from '../delivery/spool.js';

/** A few batches of ordinary events: about what a sender that keeps up is behind by. */
const MAX_RECENT_BYTES = 4_000_000;

type RecentRow = Pick<SpoolRow, 'eventKey' | 'item'> & { recorder: number | null };

/**
 * The rows that this connection committed last, so that a lease need not read them back and check
 * them. An ID is never reused and an item never changes, so an entry holds whatever other processes do.
 */
export class RecentRows {
  readonly #rows = new Map<number, RecentRow>();
  #bytes = 0;

  add(id: number, row: RecentRow): void {
    // Full, so the sender is far behind or another process is sending: these will not be asked for.
    if (this.#bytes + row.item.length > MAX_RECENT_BYTES) this.clear();
    this.#rows.set(id, row);
    this.#bytes += row.item.length;
  }

  take(id: number): RecentRow | undefined {
    const row = this.#rows.get(id);
    this.#rows.delete(id);
    this.#bytes -= row?.item.length ?? 0;
    return row;
  }

  clear(): void {
    this.#rows.clear();
    this.#bytes = 0;
  }
}
