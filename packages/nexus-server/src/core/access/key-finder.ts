import { setImmediate as nextTurn } from 'node:timers/promises';
import { findKeyByHash, type KeyRow } from '../../store/api-keys.js';
import type { Db } from '../../store/tables.js';

/**
 * Reads a key once for all the requests that arrive together. Nothing is cached: the read begins
 * after the last of them has arrived, so a revocation holds at once on every server.
 */
export class KeyFinder {
  readonly #notBegun = new Map<string, Promise<KeyRow | undefined>>();

  constructor(private readonly db: Db) {}

  find(hash: string): Promise<KeyRow | undefined> {
    const read =
      this.#notBegun.get(hash) ??
      nextTurn().then(() => {
        this.#notBegun.delete(hash);
        return findKeyByHash(this.db, hash);
      });
    this.#notBegun.set(hash, read);
    return read;
  }
}
