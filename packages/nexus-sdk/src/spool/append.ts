import type { SpoolRow } from '../recorder/spool.js';
import { compareHeld, spoolFull } from '../recorder/spool-rules.js';
import type { SpoolFile } from './file.js';

function findLane(file: SpoolFile, destination: string, row: SpoolRow): number | undefined {
  return file.value<number>(
    `SELECT id FROM lanes WHERE operation_id = ? AND customer_account_id = ? AND destination = ?
     ORDER BY id LIMIT 1`,
    row.operationId,
    row.customerAccountId,
    destination,
  );
}

function makeLane(file: SpoolFile, destination: string, row: SpoolRow): number {
  const { lastInsertRowid } = file
    .sql('INSERT INTO lanes (destination, operation_id, customer_account_id) VALUES (?, ?, ?)')
    .run(destination, row.operationId, row.customerAccountId);
  return Number(lastInsertRowid);
}

/** Runs inside a write transaction. */
export function appendRows(
  file: SpoolFile,
  destination: string,
  rows: readonly SpoolRow[],
  maxBytes: number,
): (Error | undefined)[] {
  const insert = file.sql(
    'INSERT INTO events (lane, event_key, item) VALUES (?, ?, ?) ON CONFLICT DO NOTHING',
  );
  let used = file.value<number>('SELECT bytes FROM usage') ?? 0;
  let previous: SpoolRow | undefined;
  let lane: number | undefined;
  return rows.map((row) => {
    const { operationId, customerAccountId, eventKey, item } = row;
    if (previous?.operationId !== operationId || previous.customerAccountId !== customerAccountId) {
      lane = findLane(file, destination, row);
    }
    previous = row;
    if (used + item.length <= maxBytes) {
      lane ??= makeLane(file, destination, row);
      if (insert.run(lane, eventKey, item).changes > 0) {
        used += item.length;
        return undefined;
      }
    }
    const held = file.value<Uint8Array>(
      'SELECT item FROM events WHERE lane = ? AND event_key = ?',
      lane ?? null,
      eventKey,
    );
    return held ? compareHeld(held, item) : spoolFull(maxBytes);
  });
}
