import type { Outlet } from '../client/outlet.js';
import { joinItems } from '../protocol/batch.js';
import { NexusError } from '../protocol/errors.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { decide, FRESH_STATE, RELEASE, type SendOutcome, type SendState } from './decide.js';
import { asNexusError, type Report } from './report.js';
import type { Spool, SpoolLease, SpoolVerdict } from './spool.js';
import { LEASE_MS } from './spool-rules.js';

/** Hides the round trip without crowding a small server. */
const MAX_IN_FLIGHT = 4;
/** How long a new event waits for others to share its request. */
const LINGER_MS = 20;
/** Finds rows that came due, or that another process left behind. */
const POLL_MS = 1000;
const FLUSH_POLL_MS = 50;

type Timer = ReturnType<typeof setTimeout>;

/** Lets the process exit while the timer runs, on platforms where timers would prevent it. */
function inBackground(timer: Timer): Timer {
  timer.unref?.();
  return timer;
}

/** Moves one destination's rows from the spool to the server. It never throws at the application. */
export class Sender {
  readonly totals = { accepted: 0, duplicate: 0, rejected: 0 };
  readonly destination: string;
  readonly #spool: Spool;
  readonly #outlet: Outlet;
  readonly #report: Report;
  /** Only operations that are in trouble. */
  readonly #operations = new Map<string, { state: SendState; until: number }>();
  readonly #inFlight = new Set<Promise<void>>();
  readonly #flushes = new Set<() => void>();
  readonly #stop = new AbortController();
  readonly #poll: Timer;
  #linger: Timer | undefined;
  #claiming: Promise<void> | undefined;
  /** Rows appended and not yet claimed. */
  #fresh = 0;
  /** Set while batches that are not full are wanted too. */
  #eager = false;

  constructor(destination: string, spool: Spool, outlet: Outlet, report: Report) {
    this.destination = destination;
    this.#spool = spool;
    this.#outlet = outlet;
    this.#report = report;
    this.#poll = inBackground(setInterval(this.#sendAll, POLL_MS));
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

  /** Sends until no row that is in the spool now is pending, or until `deadline`. */
  async drain(deadline: number): Promise<void> {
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

  /** Abandons the requests in flight. Their rows stay pending. */
  async stop(): Promise<void> {
    this.#stop.abort();
    clearInterval(this.#poll);
    clearTimeout(this.#linger);
    await this.#claiming;
    await Promise.all(this.#inFlight);
  }

  readonly #sendAll = (): void => {
    this.#eager = true;
    this.#pump();
  };

  #wantsBatch(): boolean {
    const hasWork = this.#eager || this.#fresh >= MAX_BATCH_ITEMS;
    return hasWork && this.#inFlight.size < MAX_IN_FLIGHT && !this.#stop.signal.aborted;
  }

  #pump(): void {
    if (this.#claiming || !this.#wantsBatch()) return;
    this.#claiming = this.#claim().then(() => {
      this.#claiming = undefined;
      this.#pump();
    });
  }

  async #claim(): Promise<void> {
    const wasEager = this.#eager;
    const fresh = this.#fresh;
    this.#eager = false;
    let lease: SpoolLease | undefined;
    try {
      lease = await this.#spool.claim(this.destination, (operationId) => {
        const { state = FRESH_STATE, until = 0 } = this.#operations.get(operationId) ?? {};
        return until > performance.now() ? 0 : state.limit;
      });
    } catch (error) {
      this.#report(error);
    }
    this.#fresh -= Math.min(fresh, lease?.rows.length ?? fresh);
    if (!lease) return;
    this.#eager ||= wasEager;
    const delivery = this.#deliver(lease)
      .catch(this.#report)
      .then(() => {
        this.#inFlight.delete(delivery);
        for (const wake of this.#flushes) wake();
        this.#pump();
      });
    this.#inFlight.add(delivery);
  }

  async #send({ token, operationId, customerAccountId, rows }: SpoolLease): Promise<SendOutcome> {
    const renew = async (): Promise<void> => this.#spool.renew(token);
    const renewal = inBackground(setInterval(() => renew().catch(this.#report), LEASE_MS / 3));
    try {
      const keys = rows.map((row) => row.eventKey);
      const body = joinItems(rows.map((row) => row.item));
      const options = { customerAccountId, signal: this.#stop.signal };
      return await this.#outlet.send(operationId, keys, body, options);
    } catch (error) {
      return { error: asNexusError(error) };
    } finally {
      clearInterval(renewal);
    }
  }

  async #deliver(lease: SpoolLease): Promise<void> {
    const { token, operationId, rows } = lease;
    const outcome = await this.#send(lease);
    if ('error' in outcome && this.#stop.signal.aborted) {
      await this.#spool.settle(token, Array(rows.length).fill(RELEASE));
      return;
    }
    const before = this.#operations.get(operationId);
    const { verdicts, state, waitMs } = decide(before?.state ?? FRESH_STATE, rows.length, outcome);
    const now = performance.now();
    const until = Math.max(before?.until ?? 0, now + waitMs);
    if (state.limit === MAX_BATCH_ITEMS && until <= now) this.#operations.delete(operationId);
    else this.#operations.set(operationId, { state, until });
    // Timers may fire a millisecond early.
    if (waitMs > 0) inBackground(setTimeout(this.#sendAll, waitMs + 1));

    if (await this.#spool.settle(token, verdicts)) this.#account(lease, outcome, verdicts, waitMs);
    this.#eager ||= 'error' in outcome;
  }

  #account(
    { operationId, rows }: SpoolLease,
    outcome: SendOutcome,
    verdicts: SpoolVerdict[],
    waitMs: number,
  ): void {
    rows.forEach(({ eventKey }, at) => {
      const verdict = verdicts[at] as SpoolVerdict;
      const ack = 'error' in outcome ? undefined : outcome.acknowledgements[at];
      if (verdict.verdict === 'retire') this.totals[ack?.accepted ? 'accepted' : 'duplicate']++;
      if (!('errorCode' in verdict)) return;
      const retryable = verdict.verdict === 'defer';
      if (!retryable) this.totals.rejected++;
      const fate = retryable ? 'will be sent again' : 'was set aside';
      const cause = 'error' in outcome ? outcome.error : undefined;
      const why = ack?.errorMessage ? `: ${JSON.stringify(ack.errorMessage)}` : '';
      const details = { status: cause?.status ?? 200, retryable, cause };
      const error = new NexusError(verdict.errorCode, `an event ${fate}${why}`, details);
      this.#report(error, { operationId, eventKey });
    });
    if ('error' in outcome && waitMs > 0 && verdicts[0] === RELEASE) {
      this.#report(outcome.error, { operationId });
    }
  }
}
