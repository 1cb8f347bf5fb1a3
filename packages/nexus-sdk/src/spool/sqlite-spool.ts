import {
  appendOne,
  type BuiltInSpool,
  handBuiltRow,
  NO_DESTINATION,
  type SettledElsewhere,
  type SpoolCounts,
  type SpoolLease,
  type SpoolRow,
  type SpoolVerdict,
} from '../delivery/spool.js';
import { NexusError } from '../protocol/errors.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { appendRows } from './append.js';
import { chooseRows, mayHaveRows, RecentRows, type Wanted } from './claim.js';
import { isLocked, LOCK_TIMEOUT_MS } from './database.js';
import { SpoolFile } from './file.js';
import {
  applyVerdicts,
  dropExpiredLeases,
  endLease,
  InMemory,
  type Leased,
  renewLease,
  writeLease,
} from './leases.js';
import { collectSettled, countRows, hasOwnPending, type Scope } from './own-rows.js';
import { forgetDead, type Member, Recorders } from './recorders.js';
import { replaceFile } from './replace.js';

/** Gives the result of `write`, or on a full disk that of `instead`. */
function unlessFull<T>(write: () => T, instead: () => T): T {
  try {
    return write();
  } catch (error) {
    if ((error as NexusError).code !== 'SPOOL_FULL') throw error;
    return instead();
  }
}

/** Our recorder, if any, of each row that a settlement is done with. Undefined if its lease had expired. */
type Done = (Member | undefined)[] | undefined;

/** Call it after the commit, which may fail. Gives whether the lease held. */
function countDone(done: Done): boolean {
  for (const member of done ?? []) if (member) member.outstanding--;
  return done !== undefined;
}

const nothing = (): void => {};

/**
 * The steps of conformance/spool/README.md on a file. None waits: one that finds the file locked
 * throws, and can be run again.
 */
export class Steps {
  readonly #maxBytes: number;
  readonly #countsAll: boolean;
  readonly #recorders = new Recorders();
  #inMemory = new InMemory();
  readonly #recent = new RecentRows();
  #file: SpoolFile;
  #warnings: Error[] = [];
  /** Set while the files are gone and new ones could not be made. */
  #isOrphaned = false;
  #lastLane = 0;

  constructor(file: SpoolFile, maxBytes: number, countsAll: boolean) {
    this.#file = file;
    this.#maxBytes = maxBytes;
    this.#countsAll = countsAll;
  }

  attach(destination: string, adopt: boolean): void {
    const file = this.#file;
    const take = (): void => {
      forgetDead(file);
      this.#recorders.join(file, destination);
      file
        .sql(
          `UPDATE lanes SET destination = ? WHERE destination = ?
             OR (? AND destination NOT IN (SELECT destination FROM recorders))`,
        )
        .run(destination, NO_DESTINATION, Number(adopt));
    };
    unlessFull(() => file.write(take), nothing);
  }

  adoptFrom(destination: string, former: string): void {
    const sql = 'UPDATE lanes SET destination = ? WHERE destination = ?';
    const take = (): void => void this.#file.sql(sql).run(destination, former);
    unlessFull(() => this.#file.write(take), nothing);
  }

  append(destination: string, rows: readonly SpoolRow[]): (Error | undefined)[] {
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
      this.#recent.add(id, { eventKey, item, recorder: member?.id ?? null });
    }
    return refusals;
  }

  claim(request: Omit<Wanted, 'after' | 'except' | 'recent'>): SpoolLease | undefined {
    const file = this.#file;
    const except = this.#inMemory.rows(true);
    const wanted = { ...request, after: this.#lastLane, except, recent: this.#recent };
    if (!file.read(() => mayHaveRows(file, wanted))) return undefined;
    const token = crypto.randomUUID();
    const { chosen, isInFile } = unlessFull(
      () =>
        file.write(() => {
          dropExpiredLeases(file);
          const chosen = chooseRows(file, wanted);
          if (chosen) writeLease(file, token, chosen);
          return { chosen, isInFile: true };
        }),
      () => ({ chosen: file.read(() => chooseRows(file, wanted)), isInFile: false }),
    );
    if (!chosen) return undefined;
    const { lane, rows } = chosen;
    this.#lastLane = lane.id;
    this.#inMemory.leases.set(token, { lane: lane.id, ids: rows.map(({ id }) => id), isInFile });
    if (rows.some(({ recorder }) => recorder !== null && !this.#recorders.byId(recorder))) {
      const siblings = file.read(() => this.#siblings());
      for (const row of rows) row.sibling = siblings.includes(row.recorder as number);
    }
    return {
      token,
      operationId: lane.operationId,
      customerAccountId: lane.customerAccountId,
      rows,
    };
  }

  renew(token: string): void {
    unlessFull(() => this.#file.write(() => renewLease(this.#file, token)), nothing);
  }

  settle(token: string, verdicts: readonly SpoolVerdict[]): boolean {
    const known = this.#inMemory.leases.get(token);
    const held = unlessFull(
      () => countDone(this.#file.write(() => this.#apply(this.#end(token), verdicts))),
      () => {
        if (known) this.#inMemory.settle(known, verdicts);
        return known !== undefined;
      },
    );
    this.#inMemory.leases.delete(token);
    return held;
  }

  /** The rows of a lease that still holds, in the file or in memory alone. */
  #end(token: string): Leased | undefined {
    const known = this.#inMemory.leases.get(token);
    return known?.isInFile === false ? known : endLease(this.#file, token);
  }

  #apply(rows: Leased | undefined, verdicts: readonly SpoolVerdict[]): Done {
    return rows && applyVerdicts(this.#file, this.#recorders, rows, verdicts);
  }

  #siblings(): number[] {
    return this.#countsAll ? [] : this.#recorders.siblings(this.#file);
  }

  #scope(destination: string): Scope {
    const siblings = JSON.stringify(this.#siblings());
    return { destination, siblings, settled: this.#inMemory.rows(false) };
  }

  mark(): number {
    return this.#file.read(() => this.#file.value<number>('SELECT max(id) FROM events') ?? 0);
  }

  hasPending(destination: string, mark: number): boolean {
    return this.#file.read(() => hasOwnPending(this.#file, this.#scope(destination), mark));
  }

  counts(destination: string): SpoolCounts {
    return this.#file.read(() => countRows(this.#file, this.#scope(destination)));
  }

  collect(destination: string): SettledElsewhere {
    return this.#file.read(() => collectSettled(this.#file, this.#recorders.get(destination)));
  }

  upkeep(): Error[] {
    if (!this.#file.isOpen) return [];
    this.#tend();
    this.#file.read(() => this.#file.upkeep());
    return this.#warnings.splice(0);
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
        countDone(this.#file.write(() => this.#apply(rows, rows.verdicts)));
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

  close(): void {
    try {
      this.#tend();
    } catch (error) {
      // Verdicts in memory cost only duplicates, but rows in a deleted file end here.
      if (this.#isOrphaned && this.mark() > 0) throw error;
    } finally {
      this.#recorders.leave();
      this.#file.close();
      this.#recent.clear();
    }
  }
}

/** Days of outage for most applications, and little of most disks. */
const DEFAULT_MAX_BYTES = 1_073_741_824;
/** The pause doubles up to this. Commits take about a millisecond, so the first tries come soon. */
const MAX_PAUSE_MS = 16;

/** Waits for the file's lock on timers, where SQLite would block the event loop. */
class LockWait {
  /** Counts closings, each of which ends the waits that began before it. */
  #round = 0;

  /** Gives the step's result at once if the lock is free, and otherwise a promise of it. */
  run<T>(step: () => T): T | Promise<T> {
    try {
      return step();
    } catch (error) {
      if (!isLocked(error)) throw error;
      return this.#retry(step, error);
    }
  }

  giveUp(): void {
    this.#round++;
  }

  async #retry<T>(step: () => T, locked: unknown): Promise<T> {
    const round = this.#round;
    const deadline = performance.now() + LOCK_TIMEOUT_MS;
    for (let pauseMs = 1; ; pauseMs = Math.min(MAX_PAUSE_MS, pauseMs * 2)) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (round !== this.#round) throw locked;
      try {
        return step();
      } catch (error) {
        if (!isLocked(error) || performance.now() > deadline) throw error;
      }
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
  const steps = new Steps(new SpoolFile(path, { role: 'recorder', fsync }), maxBytes, countAll);
  try {
    // Opens now, so that a bad file is refused at start-up and not at the first event.
    steps.mark();
  } catch (error) {
    if (!isLocked(error)) throw error;
  }

  const lock = new LockWait();
  let attached = NO_DESTINATION;
  const spool: BuiltInSpool = {
    durable: true,
    attach(destination, adopt) {
      attached = destination;
      return lock.run(() => steps.attach(destination, adopt));
    },
    adoptFrom: (destination, former) => lock.run(() => steps.adoptFrom(destination, former)),
    enqueue: async (...event) => appendOne(spool, attached, handBuiltRow(...event)),
    append: (destination, rows) => lock.run(() => steps.append(destination, rows)),
    claim: (destination, limitFor, maxBytes) =>
      lock.run(() => steps.claim({ destination, limitFor, maxBytes })),
    renew: (token) => lock.run(() => steps.renew(token)),
    settle: (token, verdicts) => lock.run(() => steps.settle(token, verdicts)),
    mark: () => lock.run(() => steps.mark()),
    hasPending: (destination, mark) => lock.run(() => steps.hasPending(destination, mark)),
    counts: (destination) => lock.run(() => steps.counts(destination)),
    collect: (destination) => lock.run(() => steps.collect(destination)),
    upkeep: () => lock.run(() => steps.upkeep()),
    close() {
      lock.giveUp();
      steps.close();
    },
  };
  return spool;
}
