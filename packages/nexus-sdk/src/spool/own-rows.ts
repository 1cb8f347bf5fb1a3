// What a recorder asks about its own rows: all of its destination's but those of live siblings.

import type { SettledElsewhere, SpoolCounts } from '../delivery/spool.js';
import type { SpoolFile } from './file.js';
import type { Member } from './recorders.js';

export interface Scope {
  destination: string;
  /** JSON arrays: of recorders, and of rows that are done with although the file still has them. */
  siblings: string;
  settled: string;
}

const PENDING_ROWS = `lanes CROSS JOIN events ON lane = lanes.id
  WHERE available_at >= 0 AND events.id NOT IN (SELECT value FROM json_each(@settled))`;
// With no siblings the index answers alone, and no item is read.
const IS_OWN = `destination = @destination AND (@siblings = '[]' OR recorder IS NULL
  OR recorder NOT IN (SELECT value FROM json_each(@siblings)))`;
const TAKE_REJECTED = `UPDATE events SET recorder = NULL WHERE available_at IS NULL AND recorder = ?
  RETURNING (SELECT operation_id FROM lanes WHERE lanes.id = lane) AS operationId,
    event_key AS eventKey, error_code AS errorCode`;
const TAKE_PURGED = `DELETE FROM purged WHERE recorder = ?
  RETURNING operation_id AS operationId, event_key AS eventKey, error_code AS errorCode`;

export function hasOwnPending(file: SpoolFile, scope: Scope, mark: number): boolean {
  const sql = `SELECT 1 FROM ${PENDING_ROWS} AND events.id <= @mark AND ${IS_OWN} LIMIT 1`;
  return file.value(sql, { ...scope, mark }) !== undefined;
}

export function countRows(file: SpoolFile, scope: Scope): SpoolCounts {
  const { pending, oldest } = file
    .sql(`SELECT count(*) AS pending, min(events.id) AS oldest FROM ${PENDING_ROWS} AND ${IS_OWN}`)
    .get(scope) as { pending: number; oldest: number | null };
  const others = `SELECT count(*) FROM ${PENDING_ROWS} AND destination <> @destination`;
  const foreign = file.value(others, scope) ?? 0;
  if (oldest === null) return { pending, foreign };
  const oldestAt = file.value('SELECT recorded_at FROM events WHERE id = ?', oldest);
  return { pending, foreign, oldestAt };
}

function stillPending(file: SpoolFile, { id }: Member): number {
  const sql = 'SELECT count(*) FROM events WHERE recorder = ? AND available_at >= 0';
  return file.value(sql, id) ?? 0;
}

export function collectSettled(file: SpoolFile, member: Member | undefined): SettledElsewhere {
  const nothing = { accepted: 0, duplicate: 0, rejected: [] };
  if (!member?.outstanding) return nothing;
  const version = file.dataVersion();
  if (version === member.collectedAt || stillPending(file, member) === member.outstanding) {
    member.collectedAt = version;
    return nothing;
  }
  const { pending, duplicates, rejected } = file.write(() => {
    const rejected = [TAKE_REJECTED, TAKE_PURGED].flatMap((sql) =>
      file.all<SettledElsewhere['rejected'][number]>(sql, member.id),
    );
    const duplicates = file.value('SELECT duplicates FROM recorders WHERE id = ?', member.id);
    file.run('UPDATE recorders SET duplicates = 0 WHERE id = ?', member.id);
    return { pending: stillPending(file, member), duplicates, rejected };
  });
  const delivered = Math.max(0, member.outstanding - pending - rejected.length);
  const duplicate = Math.min(delivered, duplicates ?? 0);
  member.outstanding = pending;
  member.collectedAt = version;
  return { accepted: delivered - duplicate, duplicate, rejected };
}
