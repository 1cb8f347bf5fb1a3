import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { NexusError } from '../protocol/errors.js';
import { type Database, firstColumn, openSqlite } from './driver.js';
import { APPLICATION_ID, FORMAT_VERSION, migrate } from './schema.js';

/** Commits take milliseconds, so a lock held this long has a stuck owner. */
export const LOCK_TIMEOUT_MS = 10_000;
const OWNER_ONLY = 0o600;

/** Node's own SQLite gives only a number. Its last byte is the kind of which it is a case. */
const CODE_NAMES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  8: 'SQLITE_READONLY',
  10: 'SQLITE_IOERR',
  11: 'SQLITE_CORRUPT',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
  26: 'SQLITE_NOTADB',
  2067: 'SQLITE_CONSTRAINT_UNIQUE',
  4874: 'SQLITE_IOERR_SHMSIZE',
};

export function codeOf(error: unknown): string {
  const { code = 'unknown', errcode = 0 } = Object(error) as { code?: unknown; errcode?: number };
  return CODE_NAMES[errcode] ?? CODE_NAMES[errcode & 0xff] ?? String(code);
}

function damaged(path: string): NexusError {
  return new NexusError('SPOOL_DAMAGED', `${path} is damaged or not a spool; it was left as it is`);
}

/** Names the file and the cause. SQLite's messages never quote a bound value. */
export function spoolError(error: unknown, path: string): NexusError {
  if (error instanceof NexusError) return error;
  const code = codeOf(error);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return damaged(path);
  if (/^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)$/.test(code)) {
    return new NexusError('SPOOL_FULL', `the disk that holds ${path} is full`, { cause: error });
  }
  return new NexusError('SPOOL_UNAVAILABLE', `${path} cannot be used (${code})`, {
    cause: error,
    retryable: isLocked(error),
  });
}

/** Whether a step failed only because another connection holds the lock. */
export function isLocked(error: unknown): boolean {
  return codeOf((error as Error).cause ?? error).startsWith('SQLITE_BUSY');
}

/** Gives the result of `write`, or on a full disk that of `instead`. */
export function unlessFull<T>(write: () => T, instead: () => T): T {
  try {
    return write();
  } catch (error) {
    if ((error as NexusError).code !== 'SPOOL_FULL') throw error;
    return instead();
  }
}

function makeFolderFor(path: string): void {
  if (mkdirSync(dirname(path), { recursive: true }) === undefined) return;
  // The bodies are not encrypted, so git must not pick them up.
  writeFileSync(join(dirname(path), '.gitignore'), `/.gitignore\n/${basename(path)}*\n`);
}

/** An existing file is never opened here: closing it would drop this process's SQLite locks. */
export function createPrivately(path: string): void {
  makeFolderFor(path);
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

function pragma(db: Database, name: string): unknown {
  return firstColumn(db.prepare(`PRAGMA ${name}`).get());
}

/** 0 for an empty database. Throws for whatever else is not a spool that we can read. */
function formatOf(db: Database, path: string): number {
  const id = pragma(db, 'application_id');
  const version = pragma(db, 'user_version') as number;
  if (id === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_master').get()) return 0;
  if (id !== APPLICATION_ID || version < 1) throw damaged(path);
  if (version > FORMAT_VERSION) {
    const message = `${path} has format ${version}, and this release reads ${FORMAT_VERSION}; upgrade the SDK`;
    throw new NexusError('SPOOL_VERSION_UNSUPPORTED', message);
  }
  return version;
}

export interface OpenOptions {
  /**
   * A recorder makes a missing file, migrates an old one, and fails at once on a lock, to try
   * again later. An operator's command leaves the format alone, and blocks.
   */
  role: 'recorder' | 'operator';
  fsync: boolean;
}

export function openDatabase(path: string, { role, fsync }: OpenOptions): Database {
  const records = role === 'recorder';
  if (records) createPrivately(path);
  const db = openSqlite(path, records ? 0 : LOCK_TIMEOUT_MS);
  try {
    // If a step throws, closing rolls its transaction back.
    db.exec('BEGIN');
    const format = formatOf(db, path);
    db.exec('COMMIT');
    db.exec('PRAGMA secure_delete = ON');
    // Otherwise deleting a batch copies its bodies to a temporary file.
    db.exec('PRAGMA temp_store = MEMORY');
    // The lock comes first, so that no try which fails to get it has read every page for nothing.
    const migrates = records ? format < FORMAT_VERSION : format === 0;
    db.exec(migrates ? 'BEGIN IMMEDIATE' : 'BEGIN');
    if (pragma(db, 'quick_check(1)') !== 'ok') throw damaged(path);
    // Another process may have been first.
    if (migrates && formatOf(db, path) < FORMAT_VERSION) migrate(db);
    db.exec('COMMIT');
    if (records) db.exec('PRAGMA journal_mode = WAL');
    db.exec(`PRAGMA synchronous = ${fsync ? 'FULL' : 'NORMAL'}`);
    // Without it, macOS leaves a commit in the drive's cache.
    db.exec(`PRAGMA fullfsync = ${fsync ? 'ON' : 'OFF'}`);
    // The first read makes the WAL and its index.
    pragma(db, 'user_version');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
