import { compareHeld, type SpoolRow, spoolFull } from '../delivery/spool.js';
import { codeOf } from './database.js';
import type { SpoolFile } from './file.js';
import { checksumOf, type LaneName } from './schema.js';

/** A statement costs as much as a row, because the triggers make SQLite journal each one. */
const MAX_INSERT_ROWS = 50;

function findLane(file: SpoolFile, destination: string, row: LaneName): number | undefined {
  const sql = `SELECT id FROM lanes
    WHERE destination = ? AND operation_id = ? AND customer_account_id = ? ORDER BY id LIMIT 1`;
  return file.value(sql, destination, row.operationId, row.customerAccountId);
}

/** Finds the lane, or makes it. */
export function laneFor(file: SpoolFile, destination: string, row: LaneName): number {
  const sql = `INSERT INTO lanes (destination, operation_id, customer_account_id)
    VALUES (?, ?, ?) RETURNING id`;
  const found = findLane(file, destination, row);
  return found ?? (file.value(sql, destination, row.operationId, row.customerAccountId) as number);
}

/** Cuts rows, in order, into runs that share a lane and fit one statement. */
function* runsOf(rows: readonly SpoolRow[]): Generator<SpoolRow[]> {
  let run: SpoolRow[] = [];
  for (const row of rows) {
    const { operationId, customerAccountId } = run[0] ?? row;
    const isSameLane =
      operationId === row.operationId && customerAccountId === row.customerAccountId;
    if (!isSameLane || run.length === MAX_INSERT_ROWS) {
      yield run;
      run = [];
    }
    run.push(row);
  }
  if (run.length > 0) yield run;
}

/** Inserts every row and gives the last one's ID, or inserts none if a key is taken. */
function insertAll(
  file: SpoolFile,
  lane: number,
  recorder: number | null,
  run: SpoolRow[],
): number | undefined {
  const values: unknown[] = [];
  for (const row of run) values.push(row.eventKey, row.item, checksumOf(row, row));
  const tuples = Array(run.length).fill('(@lane, @now, @recorder, ?, ?, ?)');
  const sql = `INSERT INTO events (lane, recorded_at, recorder, event_key, item, checksum)
    VALUES ${tuples}`;
  try {
    return Number(
      file.sql(sql).run({ lane, now: Date.now(), recorder }, ...values).lastInsertRowid,
    );
  } catch (error) {
    if (codeOf(error) === 'SQLITE_CONSTRAINT_UNIQUE') return undefined;
    throw error;
  }
}

interface Appended {
  /** One for each row given. */
  refusals: (Error | undefined)[];
  inserted: [id: number, row: SpoolRow][];
}

/** Runs inside a write transaction. */
export function appendRows(
  file: SpoolFile,
  destination: string,
  rows: readonly SpoolRow[],
  { maxBytes, recorder }: { maxBytes: number; recorder: number | null },
): Appended {
  const result: Appended = { refusals: [], inserted: [] };
  let used = file.value('SELECT bytes FROM usage') ?? 0;

  function append(run: SpoolRow[]): void {
    const first = run[0] as SpoolRow;
    const bytes = run.reduce((sum, { item }) => sum + item.length, 0);
    const fits = used + bytes <= maxBytes;
    const lastId = fits && insertAll(file, laneFor(file, destination, first), recorder, run);
    if (lastId) {
      used += bytes;
      for (const [at, row] of run.entries()) {
        result.inserted.push([lastId - run.length + at + 1, row]);
        result.refusals.push(undefined);
      }
    } else if (run.length > 1) {
      for (const row of run) append([row]);
    } else {
      const sql = 'SELECT CAST(item AS BLOB) FROM events WHERE lane = ? AND event_key = ?';
      const lane = findLane(file, destination, first) ?? null;
      const held = file.value<Uint8Array>(sql, lane, first.eventKey);
      result.refusals.push(held ? compareHeld(held, first.item) : spoolFull(maxBytes));
    }
  }

  for (const run of runsOf(rows)) append(run);
  return result;
}
