// What an operator does to a spool file. None of it makes a missing file, or migrates an old one.

import { SpoolFile } from './file.js';

export interface SpoolStatus {
  pending: number;
  /** Set aside after the server refused them. */
  rejected: number;
  bytes: number;
  /** Pending rows by the hash of the base URL and key they are meant for; '' for none yet. */
  destinations: { destination: string; pending: number }[];
}

export interface RejectedRow {
  operationId: string;
  customerAccountId: string;
  eventKey: string;
  errorCode: string;
  bytes: number;
}

function withFile<T>(path: string, mode: 'read' | 'write', work: (file: SpoolFile) => T): T {
  const file = new SpoolFile(path, { role: 'operator', fsync: true });
  try {
    return file[mode](() => work(file));
  } finally {
    file.close();
  }
}

export function spoolStatus(path: string): SpoolStatus {
  return withFile(path, 'read', (file) => {
    const destinations = file.all<SpoolStatus['destinations'][number]>(
      `SELECT destination, count(*) AS pending FROM lanes JOIN events ON lane = lanes.id
       WHERE available_at IS NOT NULL GROUP BY destination ORDER BY destination`,
    );
    return {
      pending: destinations.reduce((sum, { pending }) => sum + pending, 0),
      rejected: file.value('SELECT count(*) FROM events WHERE available_at IS NULL') ?? 0,
      bytes: file.value('SELECT bytes FROM usage') ?? 0,
      destinations,
    };
  });
}

/** The rows that were set aside, oldest first, without their bodies. */
export function listRejected(path: string): RejectedRow[] {
  const sql = `SELECT operation_id AS operationId, customer_account_id AS customerAccountId,
      event_key AS eventKey, error_code AS errorCode, length(item) AS bytes
    FROM events JOIN lanes ON lane = lanes.id WHERE available_at IS NULL ORDER BY events.id`;
  return withFile(path, 'read', (file) => file.all<RejectedRow>(sql));
}

/** Makes the rows that were set aside pending again, with the same IDs. Gives their number. */
export function requeueRejected(path: string): number {
  const sql = `UPDATE events SET available_at = 0, deferrals = 0, error_code = NULL
    WHERE available_at IS NULL`;
  return withFile(path, 'write', (file) => file.run(sql));
}

/** Deletes for good the rows that were set aside, or with `all` every row. Gives their number. */
export function purgeSpool(path: string, options: { all?: boolean | undefined } = {}): number {
  return withFile(path, 'write', (file) => {
    const chosen = options.all ? 'TRUE' : 'available_at IS NULL';
    // A running recorder would otherwise take its missing rows for delivered. Format 1 has no table.
    if (file.value("SELECT 1 FROM sqlite_master WHERE name = 'purged'")) {
      file.run(`INSERT INTO purged (recorder, operation_id, event_key, error_code)
        SELECT recorder, operation_id, event_key, iif(available_at IS NULL, error_code, 'SPOOL_ROW_PURGED')
        FROM events JOIN lanes ON lane = lanes.id
        WHERE ${chosen} AND recorder IN (SELECT id FROM recorders)`);
    }
    const changes = file.run(`DELETE FROM events WHERE ${chosen}`);
    file.run('DELETE FROM lanes WHERE NOT EXISTS (SELECT 1 FROM events WHERE lane = lanes.id)');
    file.run('DELETE FROM leases WHERE lane NOT IN (SELECT id FROM lanes)');
    return changes;
  });
}
