// Each function runs inside a write transaction.

import type { SpoolLease, SpoolVerdict } from '../recorder/spool.js';
import { deferMs, LEASE_MS, MAX_LEASE_BYTES } from '../recorder/spool-rules.js';
import type { SpoolFile } from './file.js';
import type { RecentRows } from './recent-rows.js';

export interface Lane {
  id: number;
  operationId: string;
  customerAccountId: string;
}

type LeasedRow = SpoolLease['rows'][number];

/** Leases the lane's next rows, if it has any that are due and free. */
export function leaseRows(
  file: SpoolFile,
  recent: RecentRows,
  lane: Lane,
  limit: number,
): SpoolLease | undefined {
  const now = Date.now();
  // SQLite compiles a statement again on every run if its LIMIT is a bare parameter.
  const due = file.sql<number>(
    `SELECT id FROM events
     WHERE lane = @lane AND available_at <= @now AND id NOT IN
       (SELECT value FROM leases, json_each(event_ids) WHERE leases.lane = @lane)
     ORDER BY available_at, id LIMIT @limit + 0`,
  );
  const stored = file.sql('SELECT event_key AS eventKey, item FROM events WHERE id = ?');
  const ids = due.pluck().all({ lane: lane.id, now, limit });
  const rows: LeasedRow[] = [];
  let bytes = 0;
  for (const id of ids) {
    const row = recent.take(id) ?? (stored.get(id) as LeasedRow);
    bytes += row.item.length;
    if (bytes > MAX_LEASE_BYTES && rows.length > 0) break;
    rows.push(row);
  }
  if (rows.length === 0) return undefined;
  const token = crypto.randomUUID();
  file
    .sql('INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)')
    .run(token, lane.id, now + LEASE_MS, JSON.stringify(ids.slice(0, rows.length)));
  return { token, operationId: lane.operationId, customerAccountId: lane.customerAccountId, rows };
}

export function renewLease(file: SpoolFile, token: string): void {
  const now = Date.now();
  file
    .sql('UPDATE leases SET expires_at = ? WHERE token = ? AND expires_at > ?')
    .run(now + LEASE_MS, token, now);
}

export function settleLease(
  file: SpoolFile,
  token: string,
  verdicts: readonly SpoolVerdict[],
): boolean {
  const now = Date.now();
  const lease = file
    .sql<{ lane: number; ids: string }>(
      'DELETE FROM leases WHERE token = ? AND expires_at > ? RETURNING lane, event_ids AS ids',
    )
    .get(token, now);
  if (!lease) return false;
  const retired: number[] = [];
  for (const [at, id] of (JSON.parse(lease.ids) as number[]).entries()) {
    const verdict = verdicts[at];
    if (verdict?.verdict === 'retire') retired.push(id);
    else if (verdict?.verdict === 'reject') {
      file
        .sql('UPDATE events SET available_at = NULL, error_code = ? WHERE id = ?')
        .run(verdict.errorCode, id);
    } else if (verdict?.verdict === 'defer') {
      const deferrals = file.value<number>('SELECT deferrals FROM events WHERE id = ?', id) ?? 0;
      file
        .sql('UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?')
        .run(now + deferMs(deferrals), deferrals + 1, verdict.errorCode, id);
    }
  }
  file
    .sql('DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))')
    .run(JSON.stringify(retired));
  file
    .sql('DELETE FROM lanes WHERE id = ? AND NOT EXISTS (SELECT 1 FROM events WHERE lane = ?)')
    .run(lease.lane, lease.lane);
  return true;
}
