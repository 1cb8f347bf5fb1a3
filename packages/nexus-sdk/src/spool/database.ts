import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { NexusError } from '../protocol/errors.js';
import { APPLICATION_ID, FORMAT_VERSION, SCHEMA } from './schema.js';

/** Commits take milliseconds, so a lock held this long has a stuck owner. */
const LOCK_TIMEOUT_MS = 10_000;
const LOCK_RETRY_MS = 5;
const OWNER_ONLY = 0o600;

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? 'unknown');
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
  return new NexusError('SPOOL_UNAVAILABLE', `${path} cannot be used (${code})`, { cause: error });
}

/** An existing file is never opened here: closing it would drop this process's SQLite locks. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** Whether the file is still empty. Throws unless it is that, or a spool of our version. */
function needsSchema(db: Sqlite.Database, path: string): boolean {
  const id = db.pragma('application_id', { simple: true });
  const version = db.pragma('user_version', { simple: true }) as number;
  if (id === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_master').get()) return true;
  if (id !== APPLICATION_ID || version < 1) throw damaged(path);
  if (version > FORMAT_VERSION) {
    const message = `${path} has format ${version}, and this release reads ${FORMAT_VERSION}; upgrade the SDK`;
    throw new NexusError('SPOOL_VERSION_UNSUPPORTED', message);
  }
  return false;
}

/** SQLite's busy handler does not cover this switch, which processes that start together race for. */
function switchToWal(db: Sqlite.Database): void {
  const deadline = performance.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_RETRY_MS);
    }
  }
}

export interface OpenOptions {
  create: boolean;
  fsync: boolean;
}

export function openDatabase(path: string, { create, fsync }: OpenOptions): Sqlite.Database {
  if (create) createPrivately(path);
  const db = new Sqlite(path, { fileMustExist: true, timeout: LOCK_TIMEOUT_MS });
  try {
    const isEmpty = db.transaction(() => needsSchema(db, path))();
    if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(path);
    if (isEmpty) db.transaction(() => needsSchema(db, path) && db.exec(SCHEMA)).immediate();
    switchToWal(db);
    db.pragma('secure_delete = ON');
    // Otherwise deleting a batch copies its bodies to a temporary file.
    db.pragma('temp_store = MEMORY');
    db.pragma(`synchronous = ${fsync ? 'FULL' : 'NORMAL'}`);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Empties the WAL first, where delivered bodies could otherwise still be read. */
export function closeDatabase(db: Sqlite.Database): void {
  try {
    // A process that is still using the file will do it when it closes.
    db.pragma('busy_timeout = 0');
    db.pragma('wal_checkpoint(TRUNCATE)');
  } catch {
    // On a full disk the rows stay in the WAL, where the next opening finds them.
  }
  db.close();
}
