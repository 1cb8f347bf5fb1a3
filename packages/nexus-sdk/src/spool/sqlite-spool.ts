import {
  appendOne,
  type BuiltInSpool,
  handBuiltRow,
  NO_DESTINATION,
  type SpoolRow,
  type SpoolVerdict,
} from '../delivery/spool.js';
import { NexusError } from '../protocol/errors.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { appendRows } from './append.js';
import { claimRows, RecentRows } from './claim.js';
import { isLocked, LOCK_TIMEOUT_MS, unlessFull } from './database.js';
import { SpoolFile } from './file.js';
import { applyVerdicts, endLease, InMemory, type Leased, renewLease } from './leases.js';
import { collectSettled, countRows, hasOwnPending, type Scope } from './own-rows.js';
import { forgetDead, Recorders } from './recorders.js';
import { replaceFile } from './replace.js';

/** Days of outage for most applications, and little of most disks. */
const DEFAULT_MAX_BYTES = 1_073_741_824;
/** The pause doubles up to this. Commits take about a millisecond, so the first tries come soon. */
const MAX_PAUSE_MS = 16;

const nothing = (): void => {};

function lastRowId(file: SpoolFile): number {
  return file.read(() => file.value('SELECT max(id) FROM events') ?? 0);
}

/**
 * The steps of conformance/spool/README.md on a file. They are the object's own members, so that a
 * copy of it with one step replaced is a spool too.
 */
class SqliteSpool implements BuiltInSpool {
  readonly durable = true;
  readonly #maxBytes: number;
  readonly #countsAll: boolean;
  readonly #recorders = new Recorders();
  readonly #recent = new RecentRows();
  #inMemory = new InMemory();
  #file: SpoolFile;
  #warnings: Error[] = [];
  /** Set while the files are gone and new ones could not be made. */
  #isOrphaned = false;
  #destination = NO_DESTINATION;
  #lastLane = 0;
  /** Each closing ends the waits for the lock that began before it. */
  #closings = 0;

  constructor(file: SpoolFile, maxBytes: number, countsAll: boolean) {
    this.#file = file;
    this.#maxBytes = maxBytes;
    this.#countsAll = countsAll;
  }

  readonly attach = this.#step((destination: string, adopt: boolean) => {
    this.#destination = destination;
    this.#writeUnlessFull((file) => {
      forgetDead(file);
      this.#recorders.join(file, destination);
      const sql = `UPDATE lanes SET destination = ? WHERE destination = ?
        OR (? AND destination NOT IN (SELECT destination FROM recorders))`;
      file.run(sql, destination, NO_DESTINATION, Number(adopt));
    });
  });

  readonly adoptFrom = this.#step((destination: string, former: string) => {
    const sql = 'UPDATE lanes SET destination = ? WHERE destination = ?';
    this.#writeUnlessFull((file) => file.run(sql, destination, former));
  });

  readonly enqueue: BuiltInSpool['enqueue'] = async (...event) =>
    appendOne(this, this.#destination, handBuiltRow(...event));

  readonly append = this.#step((destination: string, rows: readonly SpoolRow[]) => {
    if (this.#isOrphaned) this.#replaceIfGone();
    const file = this.#file;
    const { member, refusals, inserted } = file.write(() => {
      const member = destination ? this.#recorders.join(file, destination) : undefined;
      const settings = { maxBytes: this.#maxBytes, recorder: member?.id ?? null };
      return { member, ...appendRows(file, destination, rows, settings) };
    });
    // Only now: the IDs of a commit that failed go to other rows.
    if (member) member.outstanding += inserted.length;
    for (const [id, { eventKey, item }] of inserted) {
      this.#recent.add({ id, eventKey, item, recorder: member?.id ?? null, damaged: false });
    }
    return refusals;
  });

  readonly claim: BuiltInSpool['claim'] = this.#step((destination, limitFor, maxBytes) => {
    const known = {
      after: this.#lastLane,
      except: this.#inMemory.rows(true),
      recent: this.#recent,
    };
    const claimed = claimRows(this.#file, { destination, limitFor, maxBytes, ...known });
    if (!claimed) return undefined;
    const { token, lane, rows, isInFile } = claimed;
    this.#lastLane = lane.id;
    this.#inMemory.leases.set(token, { lane: lane.id, ids: rows.map(({ id }) => id), isInFile });
    const areOurs = rows.every(({ recorder }) => !recorder || this.#recorders.byId(recorder));
    const siblings = areOurs ? [] : this.#siblings();
    for (const row of rows) row.sibling = siblings.includes(row.recorder as number);
    return {
      token,
      operationId: lane.operationId,
      customerAccountId: lane.customerAccountId,
      rows,
    };
  });

  readonly renew = this.#step((token: string) =>
    this.#writeUnlessFull((file) => renewLease(file, token)),
  );

  readonly settle = this.#step((token: string, verdicts: readonly SpoolVerdict[]) => {
    const known = this.#inMemory.leases.get(token);
    const end = () => (known?.isInFile === false ? known : endLease(this.#file, token));
    const held = unlessFull(
      () => this.#apply(verdicts, end),
      () => {
        if (known) this.#inMemory.settle(known, verdicts);
        return known !== undefined;
      },
    );
    this.#inMemory.leases.delete(token);
    return held;
  });

  readonly mark = this.#step(() => lastRowId(this.#file));

  readonly hasPending = this.#step((destination: string, mark: number) =>
    hasOwnPending(this.#file, this.#scope(destination), mark),
  );

  readonly counts = this.#step((destination: string) =>
    countRows(this.#file, this.#scope(destination)),
  );

  readonly collect = this.#step((destination: string) =>
    collectSettled(this.#file, this.#recorders.get(destination)),
  );

  readonly upkeep = this.#step(() => {
    if (!this.#file.isOpen) return [];
    this.#tend();
    this.#file.upkeep();
    return this.#warnings.splice(0);
  });

  readonly close = (): void => {
    this.#closings++;
    try {
      this.#tend();
    } catch (error) {
      // Verdicts in memory cost only duplicates, but rows in a deleted file end here.
      if (this.#isOrphaned && lastRowId(this.#file) > 0) throw error;
    } finally {
      this.#recorders.leave();
      this.#file.close();
      this.#recent.clear();
    }
  };

  /**
   * Makes a step of `work`. It answers at once if the file's lock is free, and otherwise runs again
   * on timers, where SQLite would block the event loop.
   */
  #step<Given extends unknown[], T>(
    work: (...given: Given) => T,
  ): (...given: Given) => T | Promise<T> {
    return (...given) => {
      const attempt = () => this.#file.read(() => work(...given));
      try {
        return attempt();
      } catch (error) {
        if (!isLocked(error)) throw error;
        return this.#retry(attempt, error);
      }
    };
  }

  async #retry<T>(attempt: () => T, locked: unknown): Promise<T> {
    const closings = this.#closings;
    const deadline = performance.now() + LOCK_TIMEOUT_MS;
    for (let pauseMs = 1; ; pauseMs = Math.min(MAX_PAUSE_MS, pauseMs * 2)) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (closings !== this.#closings) throw locked;
      try {
        return attempt();
      } catch (error) {
        if (!isLocked(error) || performance.now() > deadline) throw error;
      }
    }
  }

  /** For a write that delivery can do without. */
  #writeUnlessFull(work: (file: SpoolFile) => void): void {
    unlessFull(() => this.#file.write(() => void work(this.#file)), nothing);
  }

  /** Writes the verdicts of the rows that `rowsOf` gives in the same transaction, if it gives any. */
  #apply(verdicts: readonly SpoolVerdict[], rowsOf: () => Leased | undefined): boolean {
    const done = this.#file.write(() => {
      const rows = rowsOf();
      return rows && applyVerdicts(this.#file, this.#recorders, rows, verdicts);
    });
    // Only after the commit, which may fail.
    for (const recorder of done ?? []) {
      const member = this.#recorders.byId(recorder);
      if (member) member.outstanding--;
    }
    return done !== undefined;
  }

  #siblings(): number[] {
    return this.#countsAll ? [] : this.#recorders.siblings(this.#file);
  }

  #scope(destination: string): Scope {
    const siblings = JSON.stringify(this.#siblings());
    return { destination, siblings, settled: this.#inMemory.rows(false) };
  }

  /** Gets what is only in memory, or only in deleted files, onto the disk. */
  #tend(): void {
    this.#replaceIfGone();
    const { settled } = this.#inMemory;
    if (settled.length === 0) return;
    // Not TRUNCATE: the WAL keeps its space, which another program would take.
    this.#file.checkpoint('RESTART');
    unlessFull(() => {
      for (const rows of [...settled]) {
        this.#apply(rows.verdicts, () => rows);
        settled.shift();
      }
    }, nothing);
  }

  #replaceIfGone(): void {
    const old = this.#file;
    const remains = old.read(() => old.remains());
    this.#isOrphaned = remains !== undefined;
    if (!remains) return;
    try {
      const { file, moved } = replaceFile(old, remains, this.#recorders);
      this.#file = file;
      this.#isOrphaned = false;
      this.#inMemory = new InMemory();
      this.#recent.clear();
      const message = `${file.path} was deleted while in use; its ${moved} events were moved to a new file`;
      this.#warnings.push(new NexusError('SPOOL_REPLACED', message));
    } catch (cause) {
      if (isLocked(cause)) throw cause;
      const message = `${old.path} was deleted while in use, and cannot be made again`;
      throw new NexusError('SPOOL_UNAVAILABLE', message, { cause });
    }
  }
}

export interface SpoolOptions {
  /** The most bytes of events that it holds. 1 GiB unless given. */
  maxBytes?: number | undefined;
  /** Waits for the disk on every commit, so that events survive a power loss too. */
  fsync?: boolean | undefined;
  /** For a tool that drains a file: flushes wait for and count running recorders' events too. */
  countAll?: boolean | undefined;
}

/**
 * Opens a spool file, or makes it. Several processes, in any of the SDKs' languages, may share it.
 * @throws NexusError `SPOOL_DAMAGED`, `SPOOL_VERSION_UNSUPPORTED`, `SPOOL_FULL` or `SPOOL_UNAVAILABLE`.
 */
export function openSpool(path: string, options: SpoolOptions = {}): BuiltInSpool {
  const { maxBytes = DEFAULT_MAX_BYTES, fsync = false, countAll = false } = options;
  if (!path || path === ':memory:')
    throw invalidConfig('path', 'must name a file; see memorySpool');
  numberSetting('maxBytes', maxBytes, 1, Infinity);
  const file = new SpoolFile(path, { role: 'recorder', fsync });
  try {
    // Opens now, so that a bad file is refused at start-up and not at the first event.
    lastRowId(file);
  } catch (error) {
    if (!isLocked(error)) throw error;
  }
  return new SqliteSpool(file, maxBytes, countAll);
}
