import type { Batch, BatchSender } from '../client/batch-sender.js';
import { invalidAck } from '../protocol/ack.js';
import { NexusError } from '../protocol/errors.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { unlessAborted } from '../transport/abort.js';
import { networkError } from '../transport/exchange.js';
import { DEFAULT_TIMEOUT_MS } from '../transport/settings.js';
import { RELEASE } from './decide.js';
import type { ErrorContext, OnError } from './on-error.js';
import { Pace, type Reply } from './pace.js';
import { LEASE_MS, type Spool, type SpoolLease, type SpoolVerdict } from './spool.js';

/** How long a new event waits for others to share its request. */
const LINGER_MS = 100;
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

/** Sends a batch. A sender may be the user's own, so its word on each row is checked. */
async function sendChecked(sender: BatchSender, batch: Batch, signal: AbortSignal): Promise<Reply> {
  try {
    const sending = Promise.resolve(sender.sendBatch(batch, { signal }));
    const result = await unlessAborted(sending, signal);
    const acknowledgements = result?.acknowledgements;
    const answersAll =
      acknowledgements?.length === batch.rows.length &&
      batch.rows.every(({ eventKey }, at) => {
        const ack = acknowledgements[at];
        const outcomes = [ack?.accepted, ack?.duplicate, ack?.errorCode].filter(Boolean);
        return ack?.eventKey === eventKey && outcomes.length === 1;
      });
    if (!answersAll) throw invalidAck('does not answer each row in order');
    return { acknowledgements };
  } catch (thrown) {
    const error = thrown instanceof NexusError ? thrown : networkError(thrown);
    return { acknowledgements: [], error };
  }
}

/** Moves one destination's rows from the spool to the server. It never throws at the application. */
export class Sender {
  /** What became of the recorder's own events. */
  readonly totals = { accepted: 0, duplicate: 0, rejected: 0 };
  readonly destination: string;
  readonly #spool: Spool;
  readonly #client: BatchSender;
  readonly #onError: OnError;
  readonly #pace: Pace;
  /** Each has a signal of its own, since Node warns of one that many listen to. */
  readonly #inFlight = new Map<Promise<void>, AbortController>();
  readonly #flushes = new Set<() => void>();
  #isStopped = false;
  readonly #poll: Timer;
  #linger: Timer | undefined;
  #claiming: Promise<void> | undefined;
  /** Rows appended and not yet claimed. */
  #fresh = 0;
  /** Set while batches that are not full are wanted too. */
  #eager = false;

  constructor(destination: string, spool: Spool, client: BatchSender, onError: OnError) {
    this.destination = destination;
    this.#spool = spool;
    this.#client = client;
    this.#onError = onError;
    this.#pace = new Pace(client.totalTimeoutMs ?? DEFAULT_TIMEOUT_MS);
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
  async drain(deadline: number, unlessStalled: boolean): Promise<void> {
    const startedAt = performance.now();
    await this.#upkeep();
    if (this.#isStopped) return;
    const mark = await this.#spool.mark();
    while (!this.#isStopped && (await this.#spool.hasPending(this.destination, mark))) {
      const leftMs = deadline - performance.now();
      if (leftMs <= 0 || (unlessStalled && this.#pace.isStalled(startedAt))) return;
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
      const answer = this.#spool.collect(this.destination);
      const { accepted, duplicate, rejected } = 'then' in answer ? await answer : answer;
      this.totals.accepted += accepted;
      this.totals.duplicate += duplicate;
      for (const { operationId, eventKey, errorCode } of rejected) {
        this.#count({ verdict: 'reject', errorCode }, { operationId, eventKey });
      }
    } catch (error) {
      this.#onError(error);
    }
  }

  /** Abandons the requests in flight. Their rows stay pending. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const request of this.#inFlight.values()) request.abort();
    clearInterval(this.#poll);
    clearTimeout(this.#linger);
    await this.#claiming;
    await Promise.all(this.#inFlight.keys());
  }

  async #upkeep(): Promise<void> {
    try {
      for (const warning of await this.#spool.upkeep()) this.#onError(warning);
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
    if (this.#claiming || !hasWork || this.#isStopped) return;
    if (!this.#pace.hasRoom(this.#inFlight.size)) return;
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
    if (!lease) return pace.rest();
    this.#eager ||= wasEager;
    const abort = new AbortController();
    const delivery = this.#deliver(lease, abort.signal)
      .catch(this.#onError)
      .then(() => {
        this.#inFlight.delete(delivery);
        for (const wake of this.#flushes) wake();
        this.#pump();
      });
    this.#inFlight.set(delivery, abort);
  }

  async #deliver(lease: SpoolLease, signal: AbortSignal): Promise<void> {
    const { token, operationId, rows } = lease;
    const unsent = rows.map(({ damaged }) => (damaged ? DAMAGED : RELEASE));
    const sent = unsent.includes(DAMAGED) ? undefined : await this.#send(lease, signal);
    const verdicts = sent?.verdicts ?? unsent;
    const isHeld = await this.#spool.settle(token, verdicts);
    this.#eager ||= verdicts.includes(RELEASE);
    if (!isHeld) return;
    for (const [at, { eventKey, sibling }] of rows.entries()) {
      if (!sibling) this.#count(verdicts[at] as SpoolVerdict, { operationId, eventKey }, sent, at);
    }
  }

  /** Counts an event of its own, and tells `onError` if it did not arrive. It was row `at` of `reply`. */
  #count(verdict: SpoolVerdict, event: ErrorContext, reply?: Reply, at = 0): void {
    if (verdict.verdict === 'retire') this.totals[verdict.duplicate ? 'duplicate' : 'accepted']++;
    if (!('errorCode' in verdict)) return;
    const retryable = verdict.verdict === 'defer';
    if (!retryable) this.totals.rejected++;
    const fate = retryable ? 'will be sent again' : 'was set aside';
    const cause = reply?.error;
    const message = reply?.acknowledgements[at]?.errorMessage;
    const why = message ? `: ${JSON.stringify(message)}` : '';
    const details = { status: cause?.status ?? (reply ? 200 : 0), retryable, cause };
    this.#onError(new NexusError(verdict.errorCode, `an event ${fate}${why}`, details), event);
  }

  /** Gives undefined if the sender was stopped first. */
  async #send(
    lease: SpoolLease,
    signal: AbortSignal,
  ): Promise<(Reply & { verdicts: SpoolVerdict[] }) | undefined> {
    const { token, operationId, customerAccountId, rows } = lease;
    if (this.#isStopped) return undefined;
    const bytes = rows.reduce((sum, { item }) => sum + item.length, 0);
    const renew = async (): Promise<void> => this.#spool.renew(token);
    const renewal = inBackground(setInterval(() => renew().catch(this.#onError), LEASE_MS / 3));
    const end = this.#pace.start(operationId, rows.length, bytes);
    const reply = await sendChecked(this.#client, { operationId, customerAccountId, rows }, signal);
    clearInterval(renewal);
    if (reply.error && this.#isStopped) return undefined;
    const { verdicts, waitMs, destinationWaitMs } = end(reply);
    for (const ms of [waitMs, destinationWaitMs]) {
      // Timers may fire a millisecond early.
      if (ms > 0) inBackground(setTimeout(this.#sendAll, ms + 1));
    }
    if (waitMs > 0 && verdicts[0] === RELEASE) this.#onError(reply.error, { operationId });
    return { ...reply, verdicts };
  }
}
