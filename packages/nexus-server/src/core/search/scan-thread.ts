import type { Tinypool } from 'tinypool';
import type { StoreLocation } from '../../store/store.js';
import type { Scanned, ScanRequest } from './scan.js';

export interface ScanSetup extends StoreLocation {
  /** As `Keyring` reads them. */
  keys: string;
}

/** An error's `code` does not cross threads by itself. */
export type ScanReply = { scanned: Scanned } | { error: Error; code: string };

/** Scans in `scan-worker.ts`, so that a search and ingest each have a processor. */
export class ScanThread {
  /** Started by the first search. It replaces a thread that crashes. */
  #pool: Promise<Tinypool> | undefined;

  constructor(
    private readonly file: URL,
    private readonly setup: ScanSetup,
  ) {}

  async scan(request: ScanRequest): Promise<Scanned> {
    this.#pool ??= import('tinypool').then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: this.file.href,
          workerData: this.setup,
          // Its connections need their event loop between searches.
          useAtomics: false,
          minThreads: 1,
          maxThreads: 1,
          // Each environment's queue of reads is the bound.
          concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
        }),
    );
    const reply: ScanReply = await (await this.#pool).run(request);
    if ('error' in reply) throw Object.assign(reply.error, { code: reply.code });
    return reply.scanned;
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}
