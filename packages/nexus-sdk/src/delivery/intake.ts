import { NexusError } from '../protocol/errors.js';
import { MAX_BATCH_ITEMS } from '../protocol/limits.js';
import { asNexusError } from './on-error.js';
import type { SpoolRow } from './spool.js';

// Taken now, because a test's fake timers would leave `record` waiting for ever.
const nextTurn: (callback: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** Keeps one commit short, so that other processes get their turn at a shared file. */
const MAX_COMMIT_ROWS = 1000;
/** Writes take milliseconds. A spool that finishes none in this time must not hold up a reply. */
const STALLED_MS = 1000;
/** Past this many bytes in memory, callers wait for room. */
const MAX_KEPT_BYTES = 67_108_864;
/** How long they wait for a spool that makes none, before events are dropped instead. */
const STUCK_MS = 10_000;
/** A user's own spool may report a lock at once, and must not be asked in a tight loop. */
const RETRY_PAUSE_MS = 50;

interface Entry {
  row: SpoolRow;
  isKept: boolean;
  resolve(): void;
  reject(error: unknown): void;
}

export function recorderClosed(): NexusError {
  return new NexusError('RECORDER_CLOSED', 'the recorder is closed');
}

type Append = (rows: SpoolRow[]) => Promise<(Error | undefined)[]>;

/** Writes rows to the spool in call order. Those that arrive together share one commit. */
export class Intake {
  /** Rows that are neither stored nor refused yet, and those of them that are kept. */
  waiting = 0;
  kept = 0;
  /** Kept rows that were refused. */
  dropped = 0;
  /** Once set, it takes no new row, and still writes those that wait. */
  isClosed = false;
  readonly #append: Append;
  #queue: Entry[] = [];
  #keptBytes = 0;
  #last: Promise<void> | undefined;
  #lastKept: Promise<void> | undefined;
  /** Since when the spool has been asked for a write, and has finished none. */
  #askedAt = Infinity;
  #sinceYield = 0;

  constructor(append: Append) {
    this.#append = append;
  }

  /**
   * Resolves once the row is in the spool. A row whose author cannot try again is `kept`: it
   * outlasts another process's lock, and its refusal is never thrown at once.
   */
  add(row: SpoolRow, isKept = false): Promise<void> {
    if (this.isClosed && !isKept) throw recorderClosed();
    if (this.isClosed) return this.#drop(recorderClosed());
    if (isKept && this.#keptBytes > MAX_KEPT_BYTES && this.#patienceMs() <= 0) {
      const message = `the spool is stuck, and ${MAX_KEPT_BYTES} bytes of events wait for it`;
      return this.#drop(new NexusError('SPOOL_UNAVAILABLE', message));
    }
    const stored = new Promise<void>((resolve, reject) => {
      this.#queue.push({ row, isKept, resolve, reject });
    });
    if (isKept) {
      this.kept++;
      this.#keptBytes += row.item.length;
      this.#lastKept = stored;
    } else this.#last = stored;
    if (this.waiting++ === 0) this.#run();
    return stored;
  }

  /** Resolves once every row added so far is stored or refused. */
  settled(): Promise<unknown> {
    return Promise.allSettled([this.#last, this.#lastKept]);
  }

  /** The same, but for a caller that must not be held up by a spool that is stuck. */
  spooled(): Promise<void> | undefined {
    if (this.waiting === 0 || this.#patienceMs() <= 0) return undefined;
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<void>((resolve) => {
      const check = (): void => {
        const leftMs = this.#patienceMs();
        if (leftMs <= 0) resolve();
        else timer = setTimeout(check, leftMs);
      };
      check();
      this.settled().then(() => resolve());
    }).finally(() => clearTimeout(timer));
  }

  #drop(why: NexusError): Promise<never> {
    this.dropped++;
    return Promise.reject(why);
  }

  #patienceMs(): number {
    const limit = this.#keptBytes > MAX_KEPT_BYTES ? STUCK_MS : STALLED_MS;
    return limit - Math.max(0, performance.now() - this.#askedAt);
  }

  async #run(): Promise<void> {
    // The rest of the caller's turn may add more.
    await undefined;
    while (this.#queue.length > 0) {
      const entries = this.#queue.splice(0, MAX_COMMIT_ROWS);
      this.#askedAt = Math.min(this.#askedAt, performance.now());
      try {
        const refusals = await this.#append(entries.map(({ row }) => row));
        this.#askedAt = Infinity;
        // A loop of awaited records runs on microtasks alone, and would never let the sender send.
        this.#sinceYield += entries.length;
        if (this.#sinceYield >= MAX_BATCH_ITEMS) {
          this.#sinceYield = 0;
          await new Promise<void>((resolve) => nextTurn(resolve));
        }
        for (const [at, entry] of entries.entries()) this.#finish(entry, refusals[at]);
      } catch (thrown) {
        const error = asNexusError(thrown);
        const stays = ({ isKept }: Entry) => isKept && error.retryable;
        for (const entry of entries) if (!stays(entry)) this.#finish(entry, error);
        this.#queue.unshift(...entries.filter(stays));
        if (entries.some(stays)) await new Promise((go) => setTimeout(go, RETRY_PAUSE_MS));
      }
    }
    this.#askedAt = Infinity;
  }

  #finish({ row, isKept, resolve, reject }: Entry, refusal: Error | undefined): void {
    this.waiting--;
    if (isKept) {
      this.kept--;
      this.#keptBytes -= row.item.length;
      if (refusal) this.dropped++;
    }
    if (refusal) reject(refusal);
    else resolve();
  }
}
