import { OUTLET, type Outlet } from '../client/outlet.js';
import type { EvidenceItem } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { captureRule } from './capture-rule.js';
import { Conversations } from './conversations.js';
import { IdSource } from './ids.js';
import { Intake } from './intake.js';
import { asNexusError, makeReport, type Report } from './report.js';
import { Sender } from './sender.js';
import { Session, sessionFromHeaders } from './session.js';
import type { IncomingHeaders } from './session-header.js';
import type { Spool, SpoolCounts, SpoolRow } from './spool.js';
import { type EnqueueOptions, handBuiltRow } from './spool-rules.js';
import { type SessionHost, Trace } from './trace.js';
import type {
  FlushOptions,
  FlushResult,
  RecorderOptions,
  RecorderStats,
  SessionOptions,
} from './types.js';

const DEFAULT_FLUSH_TIMEOUT_MS = 30_000;
/** Customers whose default operation is remembered. A forgotten one just gets a new operation. */
const MAX_DEFAULT_OPERATIONS = 10_000;

function deadlineOf({ timeoutMs = DEFAULT_FLUSH_TIMEOUT_MS }: FlushOptions): number {
  return performance.now() + numberSetting('timeoutMs', timeoutMs, 0, Infinity);
}

/** Records events into a spool, and delivers them in the background. */
export class Recorder {
  readonly #spool: Spool;
  readonly #outlet: Outlet;
  readonly #adopt: boolean;
  readonly #report: Report;
  readonly #host: SessionHost;
  readonly #intake = new Intake((rows) => this.#append(rows));
  readonly #operations = new Map<string, string>();
  #starting: Promise<Sender> | undefined;
  #sender: Sender | undefined;
  #closing: Promise<FlushResult> | undefined;
  #counts: SpoolCounts = { pending: 0, foreign: 0 };
  #refused = 0;

  constructor(options: RecorderOptions) {
    const outlet = (options?.client as { [OUTLET]?: Outlet } | undefined)?.[OUTLET];
    if (!outlet) throw invalidConfig('client', 'must be a NexusClient');
    if (typeof options.spool?.append !== 'function') {
      throw invalidConfig('spool', 'is required: openSpool(path) or memorySpool()');
    }
    this.#outlet = outlet;
    this.#spool = options.spool;
    this.#adopt = options.adopt ?? false;
    this.#report = makeReport(options.onError);
    this.#host = {
      ids: new IdSource(),
      capture: captureRule(options, this.#report),
      conversations: new Conversations(),
      onError: this.#report,
      defaultOperation: (customer) => this.#defaultOperation(customer),
      store: (row) => this.#store(row),
      countRefusal: () => this.#refused++,
    };
    // At once, to deliver what an earlier run left in the spool.
    this.#start().catch(this.#report);
  }

  /** A handle for one trace of a session. Its sequence counts from 1. */
  session(sessionId: string, options: SessionOptions = {}): Session {
    return new Session({ trace: new Trace(this.#host, sessionId, options) });
  }

  /** The session that `session.headers()` named, or undefined. Trust only your own services. */
  sessionFromHeaders(headers: IncomingHeaders): Session | undefined {
    return sessionFromHeaders(this.#host, headers);
  }

  /** Spools an item built by hand, as it is: the capture mode and `redact` do not apply. */
  async enqueue(operationId: string, item: EvidenceItem, options?: EnqueueOptions): Promise<void> {
    try {
      await this.#store(handBuiltRow(operationId, item, options));
    } catch (error) {
      this.#refused++;
      throw error;
    }
  }

  /** Waits for everything recorded so far. Only a broken spool makes it throw. */
  async flush(options: FlushOptions = {}): Promise<FlushResult> {
    return this.#closing ?? this.#flush(deadlineOf(options), false);
  }

  /** Flushes, stops and closes the spool. A second call gives the first one's result. */
  async close(options: FlushOptions = {}): Promise<FlushResult> {
    this.#closing ??= this.#flush(deadlineOf(options), true);
    return this.#closing;
  }

  /** With a spool that answers asynchronously, `pending` and `foreign` are the last known. */
  stats(): RecorderStats {
    if (this.#sender && !this.#closing) this.#count(this.#sender).catch(this.#report);
    return { ...this.#result(), refused: this.#refused, foreign: this.#counts.foreign };
  }

  #result(): FlushResult {
    const { accepted = 0, duplicate = 0, rejected = 0 } = this.#sender?.totals ?? {};
    return { accepted, duplicate, rejected, pending: this.#counts.pending };
  }

  async #count({ destination }: { destination: string }): Promise<void> {
    const counts = this.#spool.counts(destination);
    this.#counts = 'pending' in counts ? counts : await counts;
  }

  async #flush(deadline: number, closes: boolean): Promise<FlushResult> {
    try {
      await this.#intake.settled();
      const sender = await this.#start();
      await sender.drain(deadline);
      if (closes) await sender.stop();
      await this.#count(sender);
      return this.#result();
    } catch (error) {
      if (closes) await this.#sender?.stop();
      throw asNexusError(error);
    } finally {
      if (closes) await this.#spool.close();
    }
  }

  #defaultOperation(customer: string): string {
    if (this.#operations.size >= MAX_DEFAULT_OPERATIONS) this.#operations.clear();
    const operationId = this.#operations.get(customer) ?? `rec-${this.#host.ids.hex(16)}`;
    this.#operations.set(customer, operationId);
    return operationId;
  }

  #store(row: SpoolRow | Promise<SpoolRow>): Promise<void> {
    if (this.#closing) throw new NexusError('RECORDER_CLOSED', 'the recorder is closed');
    return this.#intake.add(row);
  }

  async #append(rows: SpoolRow[]): Promise<(Error | undefined)[]> {
    const sender = this.#sender ?? (await this.#start());
    const refusals = await this.#spool.append(sender.destination, rows);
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

  async #attach(): Promise<Sender> {
    const destination = await this.#outlet.destination();
    await this.#spool.attach(destination, this.#adopt);
    await this.#count({ destination });
    const { foreign } = this.#counts;
    if (foreign > 0) {
      const message = `${foreign} spooled events are meant for another key or base URL; adopt sends them`;
      this.#report(new NexusError('SPOOL_FOREIGN_ROWS', message));
    }
    this.#sender = new Sender(destination, this.#spool, this.#outlet, this.#report);
    return this.#sender;
  }
}
