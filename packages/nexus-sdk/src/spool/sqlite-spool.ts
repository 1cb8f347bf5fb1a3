import type { EvidenceItem } from '../protocol/batch.js';
import type { SpoolCounts, SpoolLease, SpoolRow, SpoolVerdict } from '../recorder/spool.js';
import {
  appendOne,
  type BuiltInSpool,
  type EnqueueOptions,
  handBuiltRow,
  NO_DESTINATION,
} from '../recorder/spool-rules.js';
import { invalidConfig, numberSetting } from '../transport/settings.js';
import { appendRows } from './append.js';
import { SpoolFile } from './file.js';
import { type Lane, leaseRows, renewLease, settleLease } from './leases.js';
import { RecentRows } from './recent-rows.js';
import { SharedCommit } from './shared-commit.js';

/** Days of outage for most applications, and little of most disks. */
const DEFAULT_MAX_BYTES = 1_073_741_824;

export interface SpoolOptions {
  /** The most bytes of events that it holds. 1 GiB unless given. */
  maxBytes?: number | undefined;
  /** Waits for the disk on every commit, so that events survive a power loss too. */
  fsync?: boolean | undefined;
}

class SqliteSpool implements BuiltInSpool {
  readonly #file: SpoolFile;
  readonly #maxBytes: number;
  readonly #commit: SharedCommit;
  readonly #recent = new RecentRows();
  #destination = NO_DESTINATION;
  #lastLane = 0;

  constructor(file: SpoolFile, maxBytes: number) {
    this.#file = file;
    this.#maxBytes = maxBytes;
    this.#commit = new SharedCommit(file);
  }

  attach(destination: string, adopt: boolean): void {
    const file = this.#file;
    file.write(() =>
      file
        .sql('UPDATE lanes SET destination = ? WHERE destination = ? OR ?')
        .run(destination, NO_DESTINATION, Number(adopt)),
    );
    this.#destination = destination;
  }

  async enqueue(operationId: string, item: EvidenceItem, options?: EnqueueOptions): Promise<void> {
    return appendOne(this, this.#destination, handBuiltRow(operationId, item, options));
  }

  append(destination: string, rows: readonly SpoolRow[]): (Error | undefined)[] {
    const file = this.#file;
    const { refusals, inserted } = this.#commit.now(() =>
      appendRows(file, destination, rows, this.#maxBytes),
    );
    // Only now: the IDs of a commit that failed go to other rows.
    for (const [id, row] of inserted) this.#recent.add(id, row);
    return refusals;
  }

  /** The lanes that have a row due, starting after the one last served. */
  *#lanesInTurn(destination: string): Generator<Lane> {
    const next = this.#file.sql<Lane>(
      `SELECT id, operation_id AS operationId, customer_account_id AS customerAccountId FROM lanes
       WHERE id > ? AND id <= ? AND destination = ?
         AND EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND available_at <= ?)
       ORDER BY id LIMIT 1`,
    );
    const last = this.#lastLane;
    for (const [after, upTo] of [
      [last, Number.MAX_SAFE_INTEGER],
      [0, last],
    ]) {
      let lane = next.get(after, upTo, destination, Date.now());
      for (; lane; lane = next.get(lane.id, upTo, destination, Date.now())) yield lane;
    }
  }

  claim(destination: string, limitFor: (operationId: string) => number): SpoolLease | undefined {
    const file = this.#file;
    // An idle recorder polls, and should not take the write lock from busy ones for nothing.
    if (file.read(() => this.#lanesInTurn(destination).next().done)) return undefined;
    return file.write(() => {
      file.sql('DELETE FROM leases WHERE expires_at <= ?').run(Date.now());
      for (const lane of this.#lanesInTurn(destination)) {
        const limit = limitFor(lane.operationId);
        const lease = limit > 0 && leaseRows(file, this.#recent, lane, limit);
        if (!lease) continue;
        this.#lastLane = lane.id;
        return lease;
      }
      return undefined;
    });
  }

  renew(token: string): void {
    this.#file.write(() => renewLease(this.#file, token));
  }

  settle(token: string, verdicts: readonly SpoolVerdict[]): Promise<boolean> {
    return this.#commit.soon(() => settleLease(this.#file, token, verdicts));
  }

  mark(): number {
    return this.#file.read(() => this.#file.value<number>('SELECT max(id) FROM events') ?? 0);
  }

  hasPending(destination: string, mark: number): boolean {
    const sql = `SELECT 1 FROM lanes CROSS JOIN events ON lane = lanes.id
      WHERE destination = ? AND available_at >= 0 AND events.id <= ? LIMIT 1`;
    return this.#file.read(() => this.#file.value(sql, destination, mark) !== undefined);
  }

  counts(destination: string): SpoolCounts {
    const sql = `SELECT count(*) FILTER (WHERE destination = @destination) AS pending,
        count(*) FILTER (WHERE destination <> @destination) AS "foreign"
      FROM lanes CROSS JOIN events ON lane = lanes.id WHERE available_at >= 0`;
    return this.#file.read(() => this.#file.sql(sql).get({ destination }) as SpoolCounts);
  }

  close(): void {
    this.#commit.flush();
    this.#recent.clear();
    this.#file.close();
  }
}

/**
 * Opens a spool file, or makes it. Several processes, in any of the SDKs' languages, may share it.
 * @throws NexusError `SPOOL_DAMAGED`, `SPOOL_VERSION_UNSUPPORTED`, `SPOOL_FULL` or `SPOOL_UNAVAILABLE`.
 */
export function openSpool(path: string, options: SpoolOptions = {}): BuiltInSpool {
  const { maxBytes = DEFAULT_MAX_BYTES, fsync = false } = options;
  if (!path || path === ':memory:')
    throw invalidConfig('path', 'must name a file; see memorySpool');
  numberSetting('maxBytes', maxBytes, 1, Infinity);
  const spool = new SqliteSpool(new SpoolFile(path, { create: true, fsync }), maxBytes);
  // Opens now, so that a bad file is refused at start-up and not at the first event.
  spool.mark();
  return spool;
}
