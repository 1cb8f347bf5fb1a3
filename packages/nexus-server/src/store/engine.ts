import type { ColumnTypes } from './migrations/column-types.js';
import type { Db } from './tables.js';

/** All that differs between SQLite and PostgreSQL. Every query is shared. */
export interface Engine {
  db: Db;
  columnTypes: ColumnTypes;
  /** How many transactions of one environment may be open at once. */
  concurrentWrites: number;
  /** Sets how long the transaction waits for a row that another has locked. 0 is for ever. */
  limitWaits(tx: Db, lockWaitMs: number): Promise<void>;
  /** Whether that wait ran out, or would never have ended. The transaction is rolled back. */
  isLockTimeout(error: unknown): boolean;
  /** Keeps other processes from migrating until the transaction ends. */
  lockSchema(tx: Db): Promise<void>;
  /** Removes what deleted rows left in the files, as far as the database allows. */
  scrub(): Promise<void>;
  /** Whether the same work may succeed a moment later. */
  isTransient(error: unknown): boolean;
}

/** Its message is safe to show to the caller. */
export class ScrubBlockedError extends Error {}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** From the file system, SQLite and PostgreSQL. */
const DISK_FULL = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL', '53100'];
/** What SQLite makes of a quota, or of a full disk under its shared memory, and of a broken disk. */
const WRITE_FAILED = /^SQLITE_IOERR_(WRITE|FSYNC|SHMSIZE|SHMOPEN|TRUNCATE)/;

/** What is wrong with the disk and what to do about it, if that is the cause of the error. */
export function diskAdvice(error: unknown): string | undefined {
  const code = errorCode(error);
  if (DISK_FULL.includes(code)) return 'disk is full; free some space on it, and try again';
  if (WRITE_FAILED.test(code)) {
    return 'disk refused a write; check its free space, its quota and its health, and try again';
  }
  return error instanceof Error ? diskAdvice(error.cause) : undefined;
}
