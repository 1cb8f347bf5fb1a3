// Leases and verdicts: in the file, inside a write transaction, or in memory while the disk is full.

import { deferMs, LEASE_MS, type SpoolVerdict } from '../delivery/spool.js';
import type { SpoolFile } from './file.js';
import type { Recorders } from './recorders.js';

/** Clocks are corrected by milliseconds all the time, which should end no lease. */
const CLOCK_SLACK_MS = 1000;
/** Few enough that the pages they free fit in what a nearly full disk has left. */
const ROWS_PER_WRITE = 10;

// A time further ahead than any step could have set shows that the clock went back.
export const LEASE_HOLDS = `expires_at BETWEEN @now + 1 AND @now + ${LEASE_MS + CLOCK_SLACK_MS}`;

/** Rows of one lane. */
export interface Leased {
  lane: number;
  ids: number[];
}

export function dropExpiredLeases(file: SpoolFile): void {
  file.run(`DELETE FROM leases WHERE NOT ${LEASE_HOLDS}`, { now: Date.now() });
}

export function writeLease(file: SpoolFile, token: string, { lane, ids }: Leased): void {
  const sql = 'INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)';
  file.run(sql, token, lane, Date.now() + LEASE_MS, JSON.stringify(ids));
}

export function renewLease(file: SpoolFile, token: string): void {
  const sql = `UPDATE leases SET expires_at = @now + ${LEASE_MS} WHERE token = @token AND ${LEASE_HOLDS}`;
  file.run(sql, { token, now: Date.now() });
}

/** Deletes the lease and gives its rows, unless it has expired. */
export function endLease(file: SpoolFile, token: string): Leased | undefined {
  const sql = `DELETE FROM leases WHERE token = @token AND ${LEASE_HOLDS} RETURNING lane, event_ids AS ids`;
  const [lease] = file.all<{ lane: number; ids: string }>(sql, { token, now: Date.now() });
  return lease && { lane: lease.lane, ids: JSON.parse(lease.ids) };
}

/** Gives each row its verdict. For each that is done with, gives the recorder that appended it. */
export function applyVerdicts(
  file: SpoolFile,
  ours: Recorders,
  { lane, ids }: Leased,
  verdicts: readonly SpoolVerdict[],
): (number | null)[] {
  const recorderOf = (id: number) =>
    file.value('SELECT recorder FROM events WHERE id = ?', id) ?? null;
  const rejectedOf: (number | null)[] = [];
  const retired: number[] = [];
  for (const [at, id] of ids.entries()) {
    const verdict = verdicts[at];
    if (verdict?.verdict === 'retire') {
      retired.push(id);
      const recorder = verdict.duplicate ? recorderOf(id) : null;
      if (recorder === null || ours.byId(recorder)) continue;
      file.run('UPDATE recorders SET duplicates = duplicates + 1 WHERE id = ?', recorder);
    } else if (verdict?.verdict === 'reject') {
      const recorder = recorderOf(id);
      rejectedOf.push(recorder);
      const sql =
        'UPDATE events SET available_at = NULL, error_code = ?, recorder = ? WHERE id = ?';
      file.run(sql, verdict.errorCode, ours.byId(recorder) ? null : recorder, id);
    } else if (verdict?.verdict === 'defer') {
      const deferrals = file.value('SELECT deferrals FROM events WHERE id = ?', id) ?? 0;
      const sql = 'UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?';
      file.run(sql, Date.now() + deferMs(deferrals), deferrals + 1, verdict.errorCode, id);
    }
  }
  const deleted = file.all<{ recorder: number | null }>(
    'DELETE FROM events WHERE id IN (SELECT value FROM json_each(?)) RETURNING recorder',
    JSON.stringify(retired),
  );
  const sql = 'DELETE FROM lanes WHERE id = ? AND NOT EXISTS (SELECT 1 FROM events WHERE lane = ?)';
  file.run(sql, lane, lane);
  return rejectedOf.concat(deleted.map(({ recorder }) => recorder));
}

/** The leases and verdicts that a full disk could not take, kept so that delivery goes on. */
export class InMemory {
  /** The rows of every lease that this object holds, and whether the file has the lease too. */
  readonly leases = new Map<string, Leased & { isInFile: boolean }>();
  /** Rows that are delivered or rejected, though the file does not say so yet. */
  readonly settled: (Leased & { verdicts: SpoolVerdict[] })[] = [];

  /** The settled rows, and with `leased` those in memory's leases, as a JSON array. */
  rows(leased: boolean): string {
    const leases = leased ? [...this.leases.values()].filter(({ isInFile }) => !isInFile) : [];
    return JSON.stringify([...this.settled, ...leases].flatMap(({ ids }) => ids));
  }

  settle({ lane, ids }: Leased, verdicts: readonly SpoolVerdict[]): void {
    const done = verdicts.flatMap((verdict, at) =>
      /retire|reject/.test(verdict.verdict) ? [{ id: ids[at] as number, verdict }] : [],
    );
    while (done.length > 0) {
      const part = done.splice(0, ROWS_PER_WRITE);
      const verdicts = part.map(({ verdict }) => verdict);
      this.settled.push({ lane, ids: part.map(({ id }) => id), verdicts });
    }
  }
}
