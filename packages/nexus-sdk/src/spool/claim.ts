import { MAX_DEFER_MS, type SpoolLease } from '../delivery/spool.js';
import { unlessFull } from './database.js';
import type { SpoolFile } from './file.js';
import { dropExpiredLeases, LEASE_HOLDS, writeLease } from './leases.js';
import { checksumOf, type LaneName } from './schema.js';

/** A few batches of ordinary events: about what a sender that keeps up is behind by. */
const MAX_RECENT_BYTES = 4_000_000;

// A time further ahead than any step could have set shows that the clock went back.
const IS_DUE = `available_at >= 0 AND available_at NOT BETWEEN @now + 1 AND @now + ${MAX_DEFER_MS}`;
const NEXT_LANE = `SELECT id, operation_id AS operationId, customer_account_id AS customerAccountId
  FROM lanes WHERE id > @after AND id <= @upTo AND destination = @destination
    AND EXISTS (SELECT 1 FROM events WHERE lane = lanes.id AND ${IS_DUE})
  ORDER BY id LIMIT 1`;
// SQLite compiles a statement again on every run if its LIMIT is a bare parameter.
const FREE_ROWS = `SELECT id FROM events
  WHERE lane = @lane AND ${IS_DUE} AND id NOT IN
    (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = @lane AND ${LEASE_HOLDS}
     UNION ALL SELECT value FROM json_each(@except))
  ORDER BY available_at, id LIMIT @limit + 0`;

type Lane = LaneName & { id: number };
type StoredRow = SpoolLease['rows'][number] & { id: number; recorder: number | null };

/**
 * The rows that this connection committed last, so that a lease need not read them back and check
 * them. An ID is never reused and an item never changes, so an entry holds whatever other processes do.
 */
export class RecentRows {
  readonly #rows = new Map<number, StoredRow>();
  #bytes = 0;

  add(row: StoredRow): void {
    // Full, so the sender is far behind or another process is sending: these will not be asked for.
    if (this.#bytes + row.item.length > MAX_RECENT_BYTES) this.clear();
    this.#rows.set(row.id, row);
    this.#bytes += row.item.length;
  }

  take(id: number): StoredRow | undefined {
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

interface Wanted {
  destination: string;
  limitFor(operationId: string): number;
  maxBytes: number;
  /** The lane that was served last. */
  after: number;
  /** A JSON array of the rows to pass over. */
  except: string;
  recent: RecentRows;
}

/** The lanes that have a row due and may send, starting after the one last served. */
function* lanesInTurn(file: SpoolFile, wanted: Wanted): Generator<[lane: Lane, limit: number]> {
  const { destination, after: last } = wanted;
  const now = Date.now();
  const next = (after: number, upTo: number) =>
    file.all<Lane>(NEXT_LANE, { after, upTo, destination, now })[0];
  for (const [after, upTo] of [
    [last, Number.MAX_SAFE_INTEGER],
    [0, last],
  ] as const) {
    for (let lane = next(after, upTo); lane; lane = next(lane.id, upTo)) {
      const limit = wanted.limitFor(lane.operationId);
      if (limit > 0) yield [lane, limit];
    }
  }
}

function readRow(file: SpoolFile, lane: Lane, id: number): StoredRow {
  const sql = `SELECT event_key AS eventKey, CAST(item AS BLOB) AS item, checksum, recorder
    FROM events WHERE id = ?`;
  const row = file.sql(sql).get(id) as StoredRow & { checksum: number | null };
  const { eventKey, item, recorder } = row;
  return { id, eventKey, item, recorder, damaged: row.checksum !== checksumOf(lane, row) };
}

function chooseRows(
  file: SpoolFile,
  wanted: Wanted,
): { lane: Lane; rows: StoredRow[] } | undefined {
  for (const [lane, limit] of lanesInTurn(file, wanted)) {
    const values = { lane: lane.id, now: Date.now(), limit, except: wanted.except };
    const rows: StoredRow[] = [];
    let bytes = 0;
    for (const { id } of file.all<{ id: number }>(FREE_ROWS, values)) {
      const row = wanted.recent.take(id) ?? readRow(file, lane, id);
      bytes += row.item.length;
      if (bytes > wanted.maxBytes && rows.length > 0) break;
      rows.push(row);
    }
    if (rows.length > 0) return { lane, rows };
  }
  return undefined;
}

/** Leases the next batch. On a full disk the lease is not in the file, and the caller must keep it. */
export function claimRows(
  file: SpoolFile,
  wanted: Wanted,
): { token: string; lane: Lane; rows: StoredRow[]; isInFile: boolean } | undefined {
  // An idle recorder polls, and should not take the write lock for nothing.
  if (lanesInTurn(file, wanted).next().done) return undefined;
  const token = crypto.randomUUID();
  function claim(isInFile: boolean) {
    if (isInFile) dropExpiredLeases(file);
    const chosen = chooseRows(file, wanted);
    if (!chosen) return undefined;
    const ids = chosen.rows.map(({ id }) => id);
    if (isInFile) writeLease(file, token, { lane: chosen.lane.id, ids });
    return { ...chosen, token, isInFile };
  }
  return unlessFull(
    () => file.write(() => claim(true)),
    () => claim(false),
  );
}
