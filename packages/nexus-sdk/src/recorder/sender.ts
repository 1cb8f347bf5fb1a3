import type { BatchSender } from '../client/batch-sender.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { DEFAULT_TIMEOUT_MS } from '../transport/settings.js';
import { type Attempt, RELEASE } from './decide.js';
import type { OnError } from './on-error.js';
import { Pace } from './pace.js';
import { sendChecked } from './send-checked.js';
import type { Spool, SpoolLease, SpoolVerdict } from './spool.js';
import { LEASE_MS } from './spool-rules.js';
import { Totals } from './totals.js';

/** How long a new event waits for others to share its request. */
const LINGER_MS = 20;
/** Finds rows that came due or that another process left, and notices a deleted file in time. */
const POLL_MS = 500;
const FLUSH_POLL_MS = 50;
const DAMAGED: SpoolVerdict = { verdict: 'reject', errorCode: 'SPOOL_ROW_DAMAGED' };

type Timer = ReturnType<typeof setTimeout>;

/** Lets the process exit while the timer runs, on platforms where timers would prevent it. */
function inBackground(timer: Timer): Timer {
  timer.unref?.();
  return timer;
}

/** Moves one destination's rows from the spool to the server. It never throws at the application. */
export class Sender {
  readonly totals: Totals;
  readonly destination: string;
  readonly #spool: Spool;
  readonly #client: BatchSender;
  readonly #onError: OnError;
  readonly #pace = new Pace();
  readonly #inFlight = new Set<Promise<void>>();
  readonly #flushes = new Set<() => void>();
  readonly #stop = new AbortController();
  readonly #poll: Timer;
  #linger: Timer | undefined;
  #claiming: Promise<void> | undefined;
  #flightBytes = 0;
  /** Rows appended and not yet claimed. */
  #fresh = 0;
  /** Set while batches that are not full are wanted too. */
  #eager = false;

  constructor(destination: string, spool: Spool, client: BatchSender, onError: OnError) {
    this.destination = destination;
    this.#spool = spool;
    this.#client = client;
    this.#onError = onError;
    this.totals = new Totals(onError);
    this.#poll = inBackground(
      setInterval(() => {
        this.#upkeep();
        if (this.#inFlight.size === 0 && !this.#pace.isFailing) this.collect();
        this.#sendAll();
      }, POLL_MS),
    );
    this.#sendAll();
  }

  notify(rows: number): void {
    this.#fresh += rows;
    // In the foreground, so that a script that ends without a flush still tries once.
    this.#linger ??= setTimeout(() => {
      this.#linger = undefined;
      this.#sendAll();
    }, LINGER_MS);
    this.#pump();
  }

  /** Sends until none of its own rows that are in the spool now is pending, or until `deadline`. */
  async drain(deadline: number): Promise<void> {
    await this.#upkeep();
    const mark = await this.#spool.mark();
    while (!this.#stop.signal.aborted && (await this.#spool.hasPending(this.destination, mark))) {
      const leftMs = deadline - performance.now();
      if (leftMs <= 0) return;
      this.#sendAll();
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.#flushes.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, Math.min(leftMs, FLUSH_POLL_MS));
        this.#flushes.add(wake);
      });
    }
  }

  /** Counts the rows that other processes settled: at once, if the spool answers at once. */
  async collect(): Promise<void> {
    try {
      const answer = this.#spool.collect?.(this.destination);
      const settled = answer && 'then' in answer ? await answer : answer;
      if (settled) this.totals.addElsewhere(settled);
    } catch (error) {
      this.#onError(error);
    }
  }

  /** Abandons the requests in flight. Their rows stay pending. */
  async stop(): Promise<void> {
    this.#stop.abort();
    clearInterval(this.#poll);
    clearTimeout(this.#linger);
    await this.#claiming;
    await Promise.all(this.#inFlight);
  }

  async #upkeep(): Promise<void> {
    try {
      for (const warning of (await this.#spool.upkeep?.()) ?? []) this.#onError(warning);
    } catch (error) {
      this.#onError(error);
    }
  }

  readonly #sendAll = (): void => {
    this.#eager = true;
    this.#pump();
  };

  #pump(): void {
    const hasWork = this.#eager || this.#fresh >= MAX_BATCH_ITEMS;
    if (this.#claiming || !hasWork || this.#stop.signal.aborted) return;
    if (!this.#pace.hasRoom(this.#inFlight.size, this.#flightBytes)) return;
    this.#claiming = this.#claim().then(() => {
      this.#claiming = undefined;
      this.#pump();
    });
  }

  async #claim(): Promise<void> {
    const pace = this.#pace;
    const { batchBytes, isFailing } = pace;
    const wasEager = this.#eager;
    const fresh = this.#fresh;
    this.#eager = false;
    const claim = (evenIfFailing: boolean): ReturnType<Spool['claim']> =>
      this.#spool.claim(this.destination, (id) => pace.limit(id, evenIfFailing), batchBytes);
    let lease: SpoolLease | undefined;
    try {
      // The trouble may be one operation's, so the others get the first turn.
      lease = (isFailing && (await claim(false))) || (await claim(true));
    } catch (error) {
      this.#onError(error);
    }
    this.#fresh -= Math.min(fresh, lease?.rows.length ?? fresh);
    if (!lease) return;
    this.#eager ||= wasEager;
    const delivery = this.#deliver(lease, batchBytes)
      .catch(this.#onError)
      .then(() => {
        this.#inFlight.delete(delivery);
        for (const wake of this.#flushes) wake();
        this.#pump();
      });
    this.#inFlight.add(delivery);
  }

  async #deliver(lease: SpoolLease, maxBytes: number): Promise<void> {
    const { token, operationId, rows } = lease;
    let verdicts = rows.map(({ damaged }) => (damaged ? DAMAGED : RELEASE));
    const attempt = verdicts.includes(DAMAGED) ? undefined : await this.#send(lease, maxBytes);
    if (attempt && !(attempt.error && this.#stop.signal.aborted)) {
      const decision = this.#pace.learn(operationId, attempt);
      verdicts = verdicts.map((unsent, at) => decision.verdicts[at] ?? unsent);
      for (const ms of [decision.waitMs, decision.destinationWaitMs]) {
        // Timers may fire a millisecond early.
        if (ms > 0) inBackground(setTimeout(this.#sendAll, ms + 1));
      }
      if (decision.waitMs > 0 && verdicts[0] === RELEASE) {
        this.#onError(attempt.error, { operationId });
      }
    }
    if (await this.#spool.settle(token, verdicts)) this.totals.add(lease, verdicts, attempt);
    this.#eager ||= verdicts.includes(RELEASE);
  }

  async #send(lease: SpoolLease, maxBytes: number): Promise<Attempt> {
    const { token, operationId, customerAccountId } = lease;
    // A custom spool may have given more than was asked for.
    const rows: SpoolLease['rows'] = [];
    let bytes = 0;
    for (const row of lease.rows) {
      if (bytes > 0 && bytes + row.item.length > maxBytes) break;
      bytes += row.item.length;
      rows.push(row);
    }
    const renew = async (): Promise<void> => this.#spool.renew(token);
    const renewal = inBackground(setInterval(() => renew().catch(this.#onError), LEASE_MS / 3));
    this.#flightBytes += bytes;
    const flight = this.#flightBytes;
    const start = performance.now();
    const batch = { operationId, customerAccountId, rows };
    const reply = await sendChecked(this.#client, batch, this.#stop.signal);
    this.#flightBytes -= bytes;
    clearInterval(renewal);
    const deadlineMs = this.#client.totalTimeoutMs ?? DEFAULT_TIMEOUT_MS;
    return {
      ...reply,
      rows: rows.length,
      flight,
      elapsedMs: performance.now() - start,
      deadlineMs,
    };
  }
}
