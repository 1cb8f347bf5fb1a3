import type { BatchSender } from '../client/batch-sender.js';
import { attach } from '../delivery/attach.js';
import { Intake, recorderClosed } from '../delivery/intake.js';
import { asNexusError } from '../delivery/on-error.js';
import { Sender } from '../delivery/sender.js';
import {
  checkSpool,
  type EnqueueOptions,
  handBuiltRow,
  type Spool,
  type SpoolCounts,
  type SpoolRow,
} from '../delivery/spool.js';
import type { EvidenceItem } from '../protocol/batch.js';
import { deriveDestination } from '../protocol/derived-ids.js';
import type { SessionId, SessionOptions } from '../session/events.js';
import { SessionHost } from '../session/host.js';
import type { IncomingHeaders } from '../session/session-header.js';
import { Trace } from '../session/trace.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { Session, sessionFromHeaders } from './session.js';
import type { FlushOptions, FlushResult, RecorderOptions, RecorderStats } from './types.js';

const DEFAULT_FLUSH_TIMEOUT_MS = 30_000;
/** Past its deadline, a flush gives up on a spool that has stored nothing for this long. */
const STUCK_MS = 250;

function deadlineOf({ timeoutMs = DEFAULT_FLUSH_TIMEOUT_MS }: FlushOptions): number {
  return performance.now() + numberSetting('timeoutMs', timeoutMs, 0, Infinity);
}

/** Records events into a spool, and delivers them in the background. */
export class Recorder {
  readonly #spool: Spool;
  readonly #options: RecorderOptions<BatchSender>;
  readonly #host: SessionHost;
  readonly #intake = new Intake((rows) => this.#append(rows));
  #starting: Promise<Sender> | undefined;
  #sender: Sender | undefined;
  #closing: Promise<FlushResult> | undefined;
  #counts: SpoolCounts = { pending: 0, foreign: 0 };
  #commits = 0;
  #isClosed = false;

  constructor(options: RecorderOptions<BatchSender>) {
    if (typeof options?.client?.sendBatch !== 'function') {
      throw invalidConfig('client', 'must be a NexusClient or a BatchSender');
    }
    checkSpool(options.spool);
    if (options.adoptFrom && !options.client.destination) {
      throw invalidConfig('adoptFrom', 'is not supported by this client');
    }
    const { client, spool, adopt, adoptFrom } = options;
    this.#options = { client, spool, adopt, adoptFrom };
    this.#spool = spool;
    this.#host = new SessionHost(options, this.#intake);
    // At once, to deliver what an earlier run left in the spool.
    this.#start().catch(this.#host.onError);
  }

  /** A handle for one trace of a session. Its sequence counts from 1. */
  session(sessionId: SessionId, options: SessionOptions = {}): Session {
    return new Session({ trace: new Trace(this.#host, sessionId, options) });
  }

  /** The session that `session.headers()` named, or undefined. Trust only your own services. */
  sessionFromHeaders(headers: IncomingHeaders): Session | undefined {
    return sessionFromHeaders(this.#host, headers);
  }

  /** Spools an item built by hand, as it is: the capture mode and `redact` do not apply. */
  async enqueue(operationId: string, item: EvidenceItem, options?: EnqueueOptions): Promise<void> {
    try {
      await this.#intake.add(handBuiltRow(operationId, item, options));
    } catch (error) {
      this.#host.refused++;
      throw error;
    }
  }

  /** Waits for everything recorded so far. Only a broken spool makes it throw. */
  async flush(options: FlushOptions = {}): Promise<FlushResult> {
    return this.#closing ?? this.#flush(deadlineOf(options), false);
  }

  /**
   * Ends open calls and tools, flushes, and closes the spool. A second call gives the same result.
   * With no timeout, it leaves events in a spool file once sending has stalled.
   */
  async close(options: FlushOptions = {}): Promise<FlushResult> {
    if (!this.#closing) for (const end of [...this.#host.open].reverse()) end();
    const unlessStalled = options.timeoutMs === undefined && this.#spool.durable;
    this.#closing ??= this.#flush(deadlineOf(options), true, unlessStalled);
    // Only now, since the flush first writes what was postponed.
    this.#intake.isClosed = true;
    return this.#closing;
  }

  /** With a spool that answers asynchronously, `pending` and `foreign` are the last known. */
  stats(): RecorderStats {
    if (this.#sender && !this.#closing) {
      this.#sender.collect();
      this.#count(this.#sender.destination).catch(this.#host.onError);
    }
    const { foreign, oldestAt } = this.#counts;
    const stats: RecorderStats = { ...this.#result(), refused: this.#host.refused, foreign };
    if (oldestAt !== undefined) stats.oldestPendingAgeMs = Math.max(0, Date.now() - oldestAt);
    if (this.#host.lastError) stats.lastError = this.#host.lastError;
    return stats;
  }

  #result(unspooled = 0, lost = 0): FlushResult {
    const { accepted = 0, duplicate = 0, rejected = 0 } = this.#sender?.totals ?? {};
    const pending = this.#counts.pending + unspooled - lost;
    const dropped = this.#intake.dropped + lost;
    return { accepted, duplicate, rejected, pending, ...(dropped > 0 && { dropped }) };
  }

  async #count(destination: string): Promise<void> {
    const counts = this.#spool.counts(destination);
    this.#counts = 'pending' in counts ? counts : await counts;
  }

  async #flush(deadline: number, closes: boolean, unlessStalled = false): Promise<FlushResult> {
    for (const write of this.#host.postponed.values()) write();
    let isSpooled = false;
    const deliver = async (): Promise<void> => {
      await this.#intake.settled();
      isSpooled = true;
      // A close that gave up waiting must not open the spool again.
      if (this.#isClosed) return;
      const sender = await this.#start();
      await sender.drain(deadline, unlessStalled);
      if (closes) await sender.stop();
      if (!this.#isClosed) await sender.collect();
    };
    try {
      await this.#unlessStuck(deliver(), deadline);
      await this.#count(this.#sender?.destination ?? (await this.#destination()));
      // A sibling may have settled a row between the two.
      this.#sender?.collect();
      if (isSpooled) return this.#result();
      return this.#result(this.#intake.waiting, closes ? this.#intake.kept : 0);
    } catch (error) {
      throw asNexusError(error);
    } finally {
      if (closes) {
        this.#isClosed = true;
        if (this.#sender) await this.#unlessStuck(this.#sender.stop(), 0);
        await this.#spool.close();
      }
    }
  }

  /** Another process can hold a spool's lock for longer than the caller wants to wait. */
  #unlessStuck(work: Promise<void>, deadline: number): Promise<void> {
    let timer: ReturnType<typeof setInterval>;
    return new Promise<void>((resolve, reject) => {
      let commits = this.#commits;
      timer = setInterval(() => {
        if (commits === this.#commits && performance.now() > deadline + STUCK_MS) resolve();
        commits = this.#commits;
      }, STUCK_MS);
      work.then(resolve, reject);
    }).finally(() => clearInterval(timer));
  }

  async #append(rows: SpoolRow[]): Promise<(Error | undefined)[]> {
    if (this.#isClosed) throw recorderClosed();
    const sender = this.#sender ?? (await this.#start());
    const refusals = await this.#spool.append(sender.destination, rows);
    this.#commits++;
    sender.notify(rows.length);
    return refusals;
  }

  /** A start that failed, on a locked file say, is tried again by the next call. */
  #start(): Promise<Sender> {
    this.#starting ??= this.#attach().catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  async #destination(): Promise<string> {
    return (await this.#options.client.destination?.()) || deriveDestination('custom', '');
  }

  async #attach(): Promise<Sender> {
    const destination = await this.#destination();
    this.#counts = await attach(destination, this.#options, this.#host.onError);
    if (this.#isClosed) throw recorderClosed();
    this.#sender = new Sender(destination, this.#spool, this.#options.client, this.#host.onError);
    return this.#sender;
  }
}
