import { once, setMaxListeners } from 'node:events';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { StoreLocation } from '../../store/store.js';
import type { Scanned, ScanRequest } from './scan.js';

export interface ScanSetup extends StoreLocation {
  /** As `Keyring` reads them. */
  keys: string;
}

export interface ScanCall {
  request: ScanRequest;
  replyTo: MessagePort;
}

/** An error's `code` does not cross threads by itself. */
export type ScanReply = { scanned: Scanned } | { error: Error; code: string };

/** Scans in `scan-worker.ts`, so that a search and ingest each have a processor. */
export class ScanThread {
  /** Started by the first search, and again after a crash. */
  #running: { worker: Worker; crash: AbortSignal } | undefined;

  constructor(
    private readonly file: URL,
    private readonly setup: ScanSetup,
  ) {}

  async scan(request: ScanRequest): Promise<Scanned> {
    this.#running ??= this.#start();
    const { worker, crash } = this.#running;
    const { port1, port2: replyTo } = new MessageChannel();
    worker.postMessage({ request, replyTo } satisfies ScanCall, [replyTo]);
    try {
      const [reply] = (await once(port1, 'message', { signal: crash })) as [ScanReply];
      if ('error' in reply) throw Object.assign(reply.error, { code: reply.code });
      return reply.scanned;
    } catch (error) {
      throw crash.reason ?? error;
    } finally {
      port1.close();
    }
  }

  async close(): Promise<void> {
    await this.#running?.worker.terminate();
  }

  #start(): { worker: Worker; crash: AbortSignal } {
    const crashed = new AbortController();
    // Each search that is under way listens.
    setMaxListeners(0, crashed.signal);
    const worker = new Worker(this.file, { workerData: this.setup }).on('error', (error) => {
      this.#running = undefined;
      crashed.abort(error);
    });
    return { worker, crash: crashed.signal };
  }
}
