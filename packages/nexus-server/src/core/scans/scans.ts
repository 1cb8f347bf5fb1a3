// The reads that may pass much of the store. They run in `scan-worker.ts` where there is one.

import { Tinypool } from 'tinypool';
import type { StoreLocation } from '../../store/store.js';
import type { Keyring } from '../encryption/keyring.js';
import { scanForText } from '../search/scan.js';
import { addUp } from '../stats/add-up.js';
import { costsOf, findSessions } from '../stats/find-sessions.js';
import type { PricedStore, PriceList } from '../stats/prices.js';

interface ScanTools extends PricedStore {
  keyring: Keyring;
}

export const JOBS = { scanForText, addUp, findSessions, costsOf };

export type JobName = keyof typeof JOBS;
type JobRequest<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface ScanSetup extends StoreLocation {
  /** As `Keyring` reads them. */
  keys: string;
  prices: PriceList | undefined;
}

/** An error's `code` does not cross threads by itself. */
export type ScanReply = { result: unknown } | { error: Error; code: string };

/** With a thread for scans, a long read and ingest each have a processor. */
export class Scans {
  /** Started by the first scan. It replaces a thread that crashes. */
  #pool: Tinypool | undefined;

  /** `file` is the built `scan-worker.ts`. A server that runs from source has none, and no thread. */
  constructor(
    private readonly tools: ScanTools,
    private readonly setup: ScanSetup,
    private readonly file?: URL,
  ) {}

  async run<Name extends JobName>(name: Name, request: JobRequest<Name>): Promise<JobResult<Name>> {
    if (!this.file) return JOBS[name](this.tools, request as never) as never;
    this.#pool ??= new Tinypool({
      filename: this.file.href,
      workerData: this.setup,
      // Its connections need their event loop between scans.
      useAtomics: false,
      minThreads: 1,
      maxThreads: 1,
      // Each environment's queue of reads is the bound.
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    });
    const reply: ScanReply = await this.#pool.run({ name, request });
    if ('error' in reply) throw Object.assign(reply.error, { code: reply.code });
    return reply.result as JobResult<Name>;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
