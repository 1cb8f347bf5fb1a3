import { LEASE_MS, MAX_DEFER_MS, type SpoolLease, type SpoolRow } from '../delivery/spool.js';
import type { SpoolFile } from './file.js';
import { checksumOf, type LaneName } from './schema.js';

/** A few batches of ordinary events: about what a sender that keeps up is behind by. */
const MAX_RECENT_BYTES = 4_000_000;

type RecentRow = Pick<SpoolRow, 'eventKey' | 'item'> & { recorder: number | null };

/**
 * The rows that this connection committed last, so that a lease need not read them back and check
 * them. An ID is never reused and an item never changes, so an entry holds whatever other processes do.
 */
export class RecentRows {
  readonly #rows = new Map<number, RecentRow>();
  #bytes = 0;

  add(id: number, row: RecentRow): void {
    // Full, so the sender is far behind or another process is sending: these will not be asked for.
    if (this.#bytes + row.item.length > MAX_RECENT_BYTES) this.clear();
    this.#rows.set(id, row);
    this.#bytes += row.item.length;
  }

  take(id: number): RecentRow | undefined {
    const row = this.#rows.get(id);
    this.#rows.delete(id);
    this.#bytes -= row?.item.length ?? 0;
    return row;
  }

  clear(): void {
    this.#rows.clear();
    this.#bytes = 0;
  }
}

/** Clocks are corrected by milliseconds all the time, which should end no lease. */
const CLOCK_SLACK_MS = 1000;

// A time further ahead than any step could have set shows that the clock went back.
export const LEASE_HOLDS = `expires_at BETWEEN @now + 1 AND @now + ${LEASE_MS + CLOCK_SLACK_MS}`;
const IS_DUE = `available_at >= 0 AND available_at NOT BETWEEN @now + 1 AND @now + ${MAX_DEFER_MS}`;

export interface Lane extends LaneName {
  id: number;
}

export type StoredRow = SpoolLease['rows'][number] & {
  id: number;
  recorder: number | null;
};

export interface Wanted {
  destination: string;
  limitFor(operationId: string): number;
  maxBytes: number;
  /** The lane that was served last. */
  after: number;
  /** A JSON array of the rows to pass over. */
  except: string;
  recent: RecentRows;
}

/** The lanes that have a row due, starting after the one last served. */
function* lanesInTurn(file: SpoolFile, { destination, after: last }: Wanted): Generator<Lane> {
  const next = file.sql<Lane>(
    `SELECT id, operation_id AS operationId, customer_account_id AS customerAccountId FROM lanes
     WHERE id > @after AND id <= @upTo AND destination = @destination
       AND EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND ${IS_DUE})
     ORDER BY id LIMIT 1`,
  );
  const now = Date.now();
  for (const [after, upTo] of [
    [last, Number.MAX_SAFE_INTEGER],
    [0, last],
  ]) {
    let lane = next.get({ after, upTo, destination, now });
    for (; lane; lane = next.get({ after: lane.id, upTo, destination, now })) yield lane;
  }
}

/** Whether a claim is worth the write lock. An idle recorder polls, and should not take it for nothing. */
export function mayHaveRows(file: SpoolFile, wanted: Wanted): boolean {
  for (const lane of lanesInTurn(file, wanted)) {
    if (wanted.limitFor(lane.operationId) > 0) return true;
  }
  return false;
}

function readRow(file: SpoolFile, lane: Lane, id: number): Omit<StoredRow, 'id'> {
  const [eventKey, item, checksum, recorder] = file
    .sql('SELECT event_key, CAST(item AS BLOB), checksum, recorder FROM events WHERE id = ?')
    .raw()
    .get(id) as [string, Uint8Array, number | null, number | null];
  return { eventKey, item, recorder, damaged: checksum !== checksumOf(lane, { eventKey, item }) };
}

function freeRows(file: SpoolFile, lane: Lane, limit: number, wanted: Wanted): StoredRow[] {
  // SQLite compiles a statement again on every run if its LIMIT is a bare parameter.
  const due = file.sql<number>(
    `SELECT id FROM events
     WHERE lane = @lane AND ${IS_DUE} AND id NOT IN
       (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = @lane AND ${LEASE_HOLDS}
        UNION ALL SELECT value FROM json_each(@except))
     ORDER BY available_at, id LIMIT @limit + 0`,
  );
  const rows: StoredRow[] = [];
  let bytes = 0;
  for (const id of due
    .pluck()
    .all({ lane: lane.id, now: Date.now(), limit, except: wanted.except })) {
    const row: Omit<StoredRow, 'id'> = wanted.recent.take(id) ?? readRow(file, lane, id);
    const { eventKey, item, recorder, damaged = false } = row;
    bytes += item.length;
    if (bytes > wanted.maxBytes && rows.length > 0) break;
    rows.push({ id, eventKey, item, recorder, damaged, sibling: false });
  }
  return rows;
}

export interface Chosen {
  lane: Lane;
  rows: StoredRow[];
}

/** Finds the next batch. It writes nothing. */
export function chooseRows(file: SpoolFile, wanted: Wanted): Chosen | undefined {
  for (const lane of lanesInTurn(file, wanted)) {
    const limit = wanted.limitFor(lane.operationId);
    const rows = limit > 0 ? freeRows(file, lane, limit, wanted) : [];
    if (rows.length > 0) return { lane, rows };
  }
  return undefined;
}
