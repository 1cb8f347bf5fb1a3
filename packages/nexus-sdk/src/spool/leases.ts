// Leases and verdicts: in the file, inside a write transaction, or in memory while the disk is full.

import { deferMs, LEASE_MS, type SpoolVerdict } from '../delivery/spool.js';
import { type Chosen, LEASE_HOLDS } from './claim.js';
import type { SpoolFile } from './file.js';
import type { Member, Recorders } from './recorders.js';

/** Few enough that the pages they free fit in what a nearly full disk has left. */
const ROWS_PER_WRITE = 10;

export function dropExpiredLeases(file: SpoolFile): void {
  file.sql(`DELETE FROM leases WHERE NOT ${LEASE_HOLDS}`).run({ now: Date.now() });
}

export function writeLease(file: SpoolFile, token: string, { lane, rows }: Chosen): void {
  file
    .sql('INSERT INTO leases (token, lane, expires_at, event_ids) VALUES (?, ?, ?, ?)')
    .run(token, lane.id, Date.now() + LEASE_MS, JSON.stringify(rows.map(({ id }) => id)));
}

export function renewLease(file: SpoolFile, token: string): void {
  file
    .sql(
      `UPDATE leases SET expires_at = @now + ${LEASE_MS} WHERE token = @token AND ${LEASE_HOLDS}`,
    )
    .run({ now: Date.now(), token });
}

/** Rows of one lane. */
export interface Leased {
  lane: number;
  ids: number[];
}

/** Deletes the lease and gives its rows, unless it has expired. */
export function endLease(file: SpoolFile, token: string): Leased | undefined {
  const lease = file
    .sql<{ lane: number; ids: string }>(
      `DELETE FROM leases WHERE token = @token AND ${LEASE_HOLDS} RETURNING lane, event_ids AS ids`,
    )
    .get({ token, now: Date.now() });
  return lease && { lane: lease.lane, ids: JSON.parse(lease.ids) };
}

/** Gives each row its verdict. For each that is done with, gives our recorder if it appended it. */
export function applyVerdicts(
  file: SpoolFile,
  ours: Recorders,
  { lane, ids }: Leased,
  verdicts: readonly SpoolVerdict[],
): (Member | undefined)[] {
  const recorderOf = (id: number): number | null =>
    file.value<number>('SELECT recorder FROM events WHERE id = ?', id) ?? null;
  const done: (Member | undefined)[] = [];
  const retired: number[] = [];
  for (const [at, id] of ids.entries()) {
    const verdict = verdicts[at];
    if (verdict?.verdict === 'retire') {
      retired.push(id);
      const recorder = verdict.duplicate ? recorderOf(id) : null;
      if (recorder === null || ours.byId(recorder)) continue;
      file.sql('UPDATE recorders SET duplicates = duplicates + 1 WHERE id = ?').run(recorder);
    } else if (verdict?.verdict === 'reject') {
      const recorder = recorderOf(id);
      const member = ours.byId(recorder);
      done.push(member);
      file
        .sql('UPDATE events SET available_at = NULL, error_code = ?, recorder = ? WHERE id = ?')
        .run(verdict.errorCode, member ? null : recorder, id);
    } else if (verdict?.verdict === 'defer') {
      const deferrals = file.value<number>('SELECT deferrals FROM events WHERE id = ?', id) ?? 0;
      file
        .sql('UPDATE events SET available_at = ?, deferrals = ?, error_code = ? WHERE id = ?')
        .run(Date.now() + deferMs(deferrals), deferrals + 1, verdict.errorCode, id);
    }
  }
  const recorders = file
    .sql<number | null>(
      'DELETE FROM events WHERE id IN (SELECT value FROM json_each(?)) RETURNING recorder',
    )
    .pluck()
    .all(JSON.stringify(retired));
  file
    .sql('DELETE FROM lanes WHERE id = ? AND NOT EXISTS (SELECT 1 FROM events WHERE lane = ?)')
    .run(lane, lane);
  return done.concat(recorders.map((id) => ours.byId(id)));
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
