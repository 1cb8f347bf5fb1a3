import type { EvidenceBatchResult } from '../protocol/ack.js';
import { deriveDestination } from '../protocol/derived-ids.js';
import { exchange } from '../transport/exchange.js';
import type { Settings } from '../transport/settings.js';
import { batchCall } from './calls.js';
import type { CallOptions } from './types.js';

/** Where a client keeps its outlet. A registered symbol, so that ESM and CJS copies agree. */
export const OUTLET = Symbol.for('nexus.outlet');

/** What a recorder needs of a client, without its key. */
export interface Outlet {
  destination(): Promise<string>;
  /** One attempt: the sender has its own backoff, and the spool holds the rows meanwhile. */
  send(
    operationId: string,
    eventKeys: readonly string[],
    body: Uint8Array<ArrayBuffer>,
    options: CallOptions,
  ): Promise<EvidenceBatchResult>;
}

export function makeOutlet(settings: Settings): Outlet {
  return {
    destination: () => deriveDestination(settings.baseUrl, settings.apiKey),
    send: async (...batch) =>
      exchange(settings, { ...(await batchCall(...batch)), maxAttempts: 1 }),
  };
}
